// node-llama-cpp has a downloader, but it retries a failing server 150 times and says nothing meanwhile.
import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Response } from "undici";
import { ModelError } from "../../../lib/types.js";
import type { OnStatus } from "../model.js";
import { readCredentials } from "../provider/credentials.js";
import { describeDuration } from "../provider/duration.js";
import { waitAsked } from "../provider/failure.js";
import { fieldsOf } from "../provider/json.js";
import type { RemoteFile } from "./catalogue.js";

/** The hub counts requests over five minutes, so five waits of a minute outlast its limit. */
const WAITS = { most: 5, usualMs: 60_000, longestMs: 300_000 };

/** Fetches a file, carrying on from an interrupted try. It gets its real name only once its checksum is right. */
export async function download(
  url: string,
  target: string,
  file: RemoteFile,
  onStatus: OnStatus,
  signal?: AbortSignal,
): Promise<void> {
  if (existsSync(target)) return;
  const partial = `${target}.part`;
  const held = statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  try {
    if (held < file.bytes) {
      const response = await request(url, held, onStatus, signal);
      await save(response, partial, held, (bytes) => onStatus("Downloading", bytes / file.bytes));
    }
  } catch (error) {
    signal?.throwIfAborted();
    // `fetch` says only "fetch failed", and keeps the reason in `cause`.
    const { message, code } = fieldsOf(fieldsOf(error).cause ?? error);
    throw new ModelError(
      "download_failed",
      `Could not download ${url} (${message || code}). Run again to carry on from where it stopped.`,
    );
  }
  if ((await sha256(partial)) !== file.sha256) {
    await rm(partial);
    throw new ModelError("download_failed", `${url} did not match its checksum and was deleted. Run again to retry.`);
  }
  await rename(partial, target);
}

/** Asks for the bytes after `held`, and waits out a rate limit. Unlike Node's own `fetch`, undici's can use a proxy. */
async function request(url: string, held: number, onStatus: OnStatus, signal?: AbortSignal): Promise<Response> {
  const { fetch, EnvHttpProxyAgent } = await import("undici");
  const { authorization } = readCredentials(url, process.env.HF_TOKEN?.trim());
  const headers = { ...(authorization && { authorization }), ...(held > 0 && { range: `bytes=${held}-` }) };
  const dispatcher = new EnvHttpProxyAgent();
  for (let waits = 0; ; waits++) {
    const response = await fetch(url, { headers, signal, dispatcher });
    if (response.ok) return response;
    await response.body?.cancel();
    const ms = waitAsked(response.headers) ?? WAITS.usualMs;
    if (response.status !== 429 || waits === WAITS.most || ms > WAITS.longestMs)
      throw new Error(`HTTP ${response.status}`);
    onStatus(`Waiting ${describeDuration(ms)} for the rate limit of ${new URL(url).host}.`);
    await sleep(ms, undefined, { signal });
  }
}

async function save(
  response: Response,
  path: string,
  held: number,
  onProgress: (bytes: number) => void,
): Promise<void> {
  // A server may ignore the range and send everything.
  const resumed = response.status === 206;
  let bytes = resumed ? held : 0;
  await pipeline(
    response.body as AsyncIterable<Uint8Array>,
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

export async function sha256(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}
