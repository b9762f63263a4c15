import { AsyncLocalStorage } from "node:async_hooks";
import { createHash, randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** Shared by every copy of this module: the command is a bundle, and the agent that it evaluates imports the package. */
const shared = globalThis as Record<symbol, AsyncLocalStorage<string> | undefined>;
const SCRATCH = Symbol.for("plainloop.scratchStore");

/** Within `work`, every store, even a named one, is an empty temporary folder that is removed afterwards. */
export async function withScratchStore<T>(work: () => T | Promise<T>): Promise<T> {
  const folder = join(tmpdir(), `plainloop-${randomUUID()}`);
  shared[SCRATCH] ??= new AsyncLocalStorage();
  try {
    return await shared[SCRATCH].run(folder, work);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function folderOf(store = ".plainloop"): string {
  const scratch = shared[SCRATCH]?.getStore();
  return scratch ? join(scratch, createHash("sha256").update(resolve(store)).digest("hex")) : store;
}

export function approvalsFolder(store?: string): string {
  return join(folderOf(store), "approvals");
}

export function conversationsFolder(store?: string): string {
  return join(folderOf(store), "conversations");
}

/** Where a run with actions is kept until it has finished. */
export function actionsFile(runId: string, store?: string): string {
  return join(approvalsFolder(store), `${runId}.json`);
}
