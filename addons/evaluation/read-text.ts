import { readFile } from "node:fs/promises";
import { InputError } from "../../engine/errors.js";

/** A UTF-8 file's text, without its byte-order mark. */
export async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    if (code === "ENOENT") throw new InputError("missing_file", `There is no file at ${path}.`);
    throw new InputError("bad_file", `${path} cannot be read as a file (${code}).`);
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError("bad_file", `${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}
