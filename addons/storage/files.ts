import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../../engine/errors.js";

/** Stored files hold a user's data, so only that user may read them. */
export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** A folder that exists already keeps its mode. */
export async function makePrivateFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: PRIVATE_FOLDER });
}

/** Writes a private file whole or not at all, so that a crash never leaves half of one. */
export async function writeAtomically(path: string, text: string): Promise<void> {
  const { default: write } = await import("write-file-atomic");
  await makePrivateFolder(dirname(path));
  await write(path, text, { mode: PRIVATE_FILE });
}

/** Creates a file unless it exists. Of any number of processes that try, the file system lets exactly one succeed. */
export async function createOnce(path: string, text: string): Promise<boolean> {
  try {
    await writeFile(path, text, { flag: "wx", flush: true, mode: PRIVATE_FILE });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

export function writeStored(path: string, value: { version: number }): Promise<void> {
  return writeAtomically(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Reads a stored file, or gives undefined when there is none. `what` names the format in messages. */
export async function readStored<T extends { version: number }>(path: string, what: string): Promise<T | undefined> {
  const text = await readIfPresent(path);
  return text === undefined ? undefined : parseStored<T>(text, path, what);
}

export async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, "utf8");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    if (code === "EISDIR") throw new InputError("bad_file", `${path} is a folder, not a file.`);
    throw error;
  }
}

/** Every stored format is at version 1. One written by a later plainloop is refused, never guessed at. */
export function parseStored<T extends { version: number }>(text: string, path: string, what: string): T {
  let value: T | null;
  try {
    value = JSON.parse(text);
  } catch {
    throw new InputError("bad_file", `${path} is not a ${what}: it is not valid JSON.`);
  }
  if (typeof value?.version !== "number")
    throw new InputError("bad_file", `${path} is not a ${what}: it has no version.`);
  if (value.version !== 1) {
    throw new InputError(
      "newer_version",
      `${path} is a ${what} of version ${value.version}; this plainloop reads version 1.`,
    );
  }
  return value;
}
