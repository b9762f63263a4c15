import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { ModelError } from "../../../lib/types.js";
import type { RemoteFile } from "./catalogue.js";

/** Fetches a file, carrying on from an interrupted try. It gets its real name only once its checksum is right. */
export async function download(
  url: string,
  target: string,
  file: RemoteFile,
  onProgress: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  if (existsSync(target)) return;
  const partial = `${target}.part`;
  const held = statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  try {
    if (held < file.bytes) await fetchRest(url, partial, held, onProgress, signal);
  } catch (error) {
    signal?.throwIfAborted();
    const cause = (error as Error).message;
    throw new ModelError(
      "download_failed",
      `Could not download ${url} (${cause}). Run again to carry on from where it stopped.`,
    );
  }
  if ((await sha256(partial)) !== file.sha256) {
    await rm(partial);
    throw new ModelError("download_failed", `${url} did not match its checksum and was deleted. Run again to retry.`);
  }
  await rename(partial, target);
}

async function fetchRest(
  url: string,
  path: string,
  held: number,
  onProgress: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const response = await fetch(url, { headers: held > 0 ? { range: `bytes=${held}-` } : {}, signal });
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  // A server may ignore the range and send everything.
  const resumed = response.status === 206;
  let bytes = resumed ? held : 0;
  await pipeline(
    response.body,
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        bytes += chunk.length;
        onProgress(bytes);
        yield chunk;
      }
    },
    createWriteStream(path, { flags: resumed ? "a" : "w" }),
  );
}

async function sha256(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}
