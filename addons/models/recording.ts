import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { ModelError } from "../../lib/types.js";
import { parseStored, readIfPresent, writeAtomically } from "../storage/files.js";
import { codeRevision } from "../storage/revision.js";

/** One line of a recordings file. */
interface Entry {
  version: 1;
  /** A hash of all that the model saw, and of its source. */
  key: string;
  revision: string;
  ms: number;
  reply: unknown;
}

type Entries = Map<string, Entry>;

export interface Taken<T> {
  reply: T;
  ms: number;
  /** Set when the reply was replayed: the revision that recorded it. */
  recordedAt?: string;
}

/**
 * Gives the recorded reply to a request, or else asks `live` and records what it says.
 * `source` tells apart the servers, or the files, that one model name can stand for.
 */
export type Recorder = <T>(request: unknown, live: () => Promise<T>, source?: string) => Promise<Taken<T>>;

export interface RecordingFiles {
  /** Replies are replayed from this file, and new ones are added to it. */
  path: string;
  /** A second file to replay from, which is never written. */
  alsoFrom?: string;
  /** Copies each reply that is replayed from `alsoFrom` into `path`, which then holds all that a run needs. */
  collect?: boolean;
  /** Fail rather than ask the model. */
  replayOnly?: boolean;
}

export function recorder({ path, alsoFrom, collect, replayOnly }: RecordingFiles): Recorder {
  let loading: Promise<[Entries, Entries]> | undefined;
  const oneAtATime = pLimit(1);

  function append(entry: Entry, own: Entries): Promise<void> {
    own.set(entry.key, entry);
    return oneAtATime(async () =>
      writeAtomically(path, `${(await readIfPresent(path)) ?? ""}${JSON.stringify(entry)}\n`),
    );
  }

  return async <T>(request: unknown, live: () => Promise<T>, source?: string): Promise<Taken<T>> => {
    loading ??= Promise.all([readEntries(path), readEntries(alsoFrom)]);
    const [own, others] = await loading;
    const find = (key: string): Entry | undefined =>
      collect ? (own.get(key) ?? others.get(key)) : (others.get(key) ?? own.get(key));
    const key = keyOf(source === undefined ? request : [source, request]);
    // An older recording names no source, so it must not stand in for a model that could be asked.
    const found = find(key) ?? (replayOnly ? find(keyOf(request)) : undefined);
    if (found && collect && !own.has(found.key)) await append(found, own);
    if (found) return { reply: found.reply as T, ms: found.ms, recordedAt: found.revision };
    if (replayOnly) {
      throw new ModelError(
        "not_recorded",
        "This request has no recording: a prompt, tool or table changed. Re-record with `npm run record`.",
      );
    }

    const started = performance.now();
    const reply = await live();
    const ms = Math.round(performance.now() - started);
    await append({ version: 1, key, revision: codeRevision(), ms, reply }, own);
    return { reply, ms };
  };
}

function keyOf(request: unknown): string {
  return createHash("sha256").update(JSON.stringify(request)).digest("hex").slice(0, 32);
}

async function readEntries(path: string | undefined): Promise<Entries> {
  if (path === undefined) return new Map();
  const lines = (await readIfPresent(path))?.split("\n").filter((line) => line.trim()) ?? [];
  return new Map(lines.map((line) => parseStored<Entry>(line, path, "recording")).map((entry) => [entry.key, entry]));
}
