import { createHash } from "node:crypto";
import { ModelError } from "../agent/model-error.js";
import { codeRevision } from "../revision.js";
import { parseStored, readIfPresent, writeAtomically } from "../stored.js";

/** One line of a recordings file. */
interface Entry {
  version: 1;
  /** A hash of all that the model saw. */
  key: string;
  revision: string;
  ms: number;
  reply: unknown;
}

export interface Taken<T> {
  reply: T;
  ms: number;
  /** Set when the reply was replayed: the revision that recorded it. */
  recordedAt?: string;
}

/** Gives the recorded reply to a request, or else asks `live` and records what it says. */
export type Recorder = <T>(request: unknown, live: () => Promise<T>) => Promise<Taken<T>>;

export interface RecordingFiles {
  /** Replies are replayed from this file, and new ones are added to it. */
  path: string;
  /** Further files to replay from, never written. */
  alsoFrom?: string[];
  /** Fail rather than ask the model. */
  replayOnly?: boolean;
}

export function recorder({ path, alsoFrom = [], replayOnly }: RecordingFiles): Recorder {
  let loading: Promise<Map<string, Entry>> | undefined;
  let writing = Promise.resolve();

  return async <T>(request: unknown, live: () => Promise<T>): Promise<Taken<T>> => {
    loading ??= readEntries([path, ...alsoFrom]);
    const entries = await loading;
    const key = createHash("sha256").update(JSON.stringify(request)).digest("hex").slice(0, 32);
    const found = entries.get(key);
    if (found) return { reply: found.reply as T, ms: found.ms, recordedAt: found.revision };
    if (replayOnly) {
      throw new ModelError(
        "not_recorded",
        "This request has no recording: a prompt, tool or table changed. Re-record with `npm run record`.",
      );
    }

    const started = performance.now();
    const reply = await live();
    const entry: Entry = {
      version: 1,
      key,
      revision: codeRevision(),
      ms: Math.round(performance.now() - started),
      reply,
    };
    entries.set(key, entry);
    const append = async (): Promise<void> =>
      writeAtomically(path, `${(await readIfPresent(path)) ?? ""}${JSON.stringify(entry)}\n`);
    writing = writing.then(append, append);
    await writing;
    return { reply, ms: entry.ms };
  };
}

async function readEntries(paths: string[]): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  for (const path of paths) {
    const lines = (await readIfPresent(path))?.split("\n").filter((line) => line.trim()) ?? [];
    for (const entry of lines.map((line) => parseStored<Entry>(line, path, "recording"))) entries.set(entry.key, entry);
  }
  return entries;
}
