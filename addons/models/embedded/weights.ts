import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import envPaths from "env-paths";
import { InputError } from "../../../engine/errors.js";
import { ROOT } from "../../storage/revision.js";
import type { OnStatus } from "../model.js";
import { CHECKPOINTS, type Checkpoint, checkpointName } from "./catalogue.js";
import { download } from "./download.js";
import { importRuntime } from "./runtime.js";

/** A LoRA adapter: a small file of trained changes, which is loaded beside a model's weights. */
export interface Adapter {
  path: string;
  /** The start of the file's SHA-256. */
  hash: string;
  minConfidence?: number;
}

const COURSE_ADAPTER = join(ROOT, "training", "adapter.gguf");

/** Chosen on the validation set: see notes/model-card.md. */
const COURSE_MIN_CONFIDENCE = 0.3;

export interface Weights {
  /** With an adapter it ends in the adapter's hash, which every recording and score then carries. */
  name: string;
  adapter?: Adapter;
  /** The user chose the file, so neither its name nor the course's limits say anything about it. */
  isOwn?: boolean;
  /** The size of the download in words, where it is known beforehand. */
  size?: string;
  isHere(): Promise<boolean>;
  /** The GGUF file, fetched first if need be. */
  path(onStatus: OnStatus, signal?: AbortSignal): Promise<string>;
}

export function cacheFolder(): string {
  return process.env.PLAINLOOP_CACHE || envPaths("plainloop", { suffix: "" }).cache;
}

/** The weights behind a name from the catalogue, a `.gguf` path or a hub name. Undefined for any other name. */
export function findWeights(name: string): Weights | undefined {
  const isTrained = name.toLowerCase() === "embedded";
  const checkpoint = CHECKPOINTS.get(isTrained ? "embedded:base" : name.toLowerCase());
  if (checkpoint && isTrained) return withAdapter(published(checkpoint), COURSE_ADAPTER, COURSE_MIN_CONFIDENCE);
  if (checkpoint) return published(checkpoint);
  if (name.startsWith("hf:")) return onHub(name);
  if (/\.gguf$/i.test(name)) return onDisk(name);
  // Hosted models have names such as openai/gpt-oss-120b too, so without `hf:` the name must point to a GGUF file.
  return /^[\w.-]+\/[\w.-]+(:\w+)?$/.test(name) && /gguf|:(I?Q|B?F)\d/i.test(name) ? onHub(`hf:${name}`) : undefined;
}

export function withAdapter(weights: Weights, path: string, minConfidence?: number): Weights {
  const hash = createHash("sha256").update(readFileSync(path)).digest("hex").slice(0, 8);
  return { ...weights, name: `${weights.name}+${hash}`, adapter: { path, hash, minConfidence } };
}

function published(checkpoint: Checkpoint): Weights {
  const { repository, revision, files } = checkpoint;
  const name = checkpointName(checkpoint);
  const target = join(cacheFolder(), `${name}-${revision.slice(0, 7)}.gguf`);
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  const size = total < 1e9 ? `${Math.round(total / 1e6)} MB` : `${(total / 1e9).toFixed(1)} GB`;
  return {
    name,
    size,
    isHere: async () => existsSync(target),
    async path(onStatus, signal) {
      if (existsSync(target)) return target;
      const folder = join(cacheFolder(), `download-${revision}`);
      await mkdir(folder, { recursive: true });
      onStatus(`First use: downloading ${repository} (${size}) into ${cacheFolder()}`);
      let done = 0;
      for (const file of files) {
        const url = `${process.env.HF_ENDPOINT || "https://huggingface.co"}/${repository}/resolve/${revision}/${file.name}`;
        const ofAllFiles: OnStatus = (status, share) => onStatus(status, share && (done + share * file.bytes) / total);
        await download(url, join(folder, file.name), file, ofAllFiles, signal);
        done += file.bytes;
      }
      const { convert } = await import("./convert.js");
      const partial = join(folder, `${process.pid}.gguf`);
      await convert(folder, partial, (fraction) => {
        signal?.throwIfAborted();
        onStatus("Converting", fraction);
      });
      await rename(partial, target);
      await rm(folder, { recursive: true });
      return target;
    },
  };
}

function onDisk(path: string): Weights {
  if (!existsSync(path)) throw new InputError("file_not_found", `There is no model file ${path}.`);
  return {
    name: basename(path).replace(/\.gguf$/i, ""),
    isOwn: true,
    isHere: async () => true,
    path: async () => path,
  };
}

function onHub(uri: string): Weights {
  const resolve = async (options: { download?: false; signal?: AbortSignal; onStatus?: OnStatus }): Promise<string> => {
    const { resolveModelFile } = await importRuntime();
    return resolveModelFile(uri, {
      directory: cacheFolder(),
      cli: false,
      download: options.download,
      signal: options.signal,
      onProgress: ({ downloadedSize, totalSize }) =>
        options.onStatus?.(`Downloading ${uri} (${Math.round(totalSize / 1e6)} MB)`, downloadedSize / totalSize),
    });
  };
  return {
    name: uri,
    isOwn: true,
    isHere: () => resolve({ download: false }).then(Boolean, () => false),
    path: (onStatus, signal) => resolve({ onStatus, signal }),
  };
}
