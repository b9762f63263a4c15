import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { chmod, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { basename, join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";
import { makePrivateFolder, PRIVATE_FILE, readStored, writeStored } from "../../storage/files.js";
import { cacheFolder } from "./weights.js";

/** Reading this many tokens takes several times longer than saving or loading a state. */
const WORTH_TOKENS = 120;

/** A state takes about 200 kB a token, so only the most recently used are kept. */
const KEPT = 8;

interface Index {
  version: 1;
  /** Tells apart two model files with the same name, the two layouts of a state, and adapters. */
  weights?: string;
  tokens: Token[];
}

interface SavedPrefixes {
  /** Loads the saved state that shares most with these tokens, if it beats the one in memory. */
  restoreBest(tokens: Token[]): Promise<void>;
  saveIfCostly(freshTokens: number): Promise<void>;
}

/** Keeps evaluated prompts on disk, so that the next process need not read the instructions and the table's summary again. */
export function savedPrefixes(sequence: LlamaContextSequence, modelPath: string, adapterHash = ""): SavedPrefixes {
  const folder = join(cacheFolder(), "prefixes", basename(modelPath));
  const { size, mtimeMs } = statSync(modelPath);
  const weights = `${size}-${mtimeMs}-${sequence.context.flashAttention}${adapterHash}`;

  async function newestFirst(): Promise<string[]> {
    await makePrivateFolder(folder);
    // An earlier version may have left the folder, and the prompts in it, open to others.
    await chmod(folder, 0o700);
    const paths = (await readdir(folder)).filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
    const dated = await Promise.all(paths.map(async (path) => ({ path, used: (await stat(path)).mtimeMs })));
    return dated.sort((a, b) => b.used - a.used).map(({ path }) => path);
  }

  async function restoreBest(tokens: Token[]): Promise<void> {
    let best = { path: "", length: sharedLength(tokens, sequence.contextTokens) + WORTH_TOKENS / 6 };
    if (best.length >= tokens.length) return;
    for (const path of await newestFirst()) {
      const index = await readStored<Index>(path, "prefix");
      const length = index?.weights === weights ? sharedLength(tokens, index.tokens) : 0;
      if (length > best.length) best = { path, length };
    }
    if (!best.path) return;
    await sequence.loadStateFromFile(`${best.path}.state`, { acceptRisk: true });
    await utimes(best.path, new Date(), new Date());
  }

  async function saveIfCostly(freshTokens: number): Promise<void> {
    if (freshTokens < WORTH_TOKENS) return;
    for (const old of (await newestFirst()).slice(KEPT - 1)) await Promise.all([rm(old), rm(`${old}.state`)]);
    const index: Index = { version: 1, weights, tokens: sequence.contextTokens };
    const path = join(folder, `${createHash("sha256").update(JSON.stringify(index)).digest("hex").slice(0, 16)}.json`);
    const partial = join(folder, `${process.pid}.part`);
    await sequence.saveStateToFile(partial);
    await chmod(partial, PRIVATE_FILE);
    await rename(partial, `${path}.state`);
    await writeStored(path, index);
  }

  // A full disk or a damaged file costs time, never an answer.
  return {
    restoreBest: (tokens) => restoreBest(tokens).catch(() => sequence.clearHistory()),
    saveIfCostly: (freshTokens) => saveIfCostly(freshTokens).catch(() => {}),
  };
}

function sharedLength(a: Token[], b: Token[]): number {
  const parting = a.findIndex((token, i) => token !== b[i]);
  return parting === -1 ? a.length : parting;
}
