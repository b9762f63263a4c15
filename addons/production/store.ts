import { AsyncLocalStorage } from "node:async_hooks";
import { createHash, randomBytes, randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isPending } from "../../lib/dispatch.js";
import { callsOf } from "../../lib/run.js";
import type { Run } from "../../lib/types.js";
import { remember } from "./memory.js";
import { saveRun } from "./run-file.js";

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

/** Stores a run that must outlive this process: a turn of a conversation, or one with actions to approve. */
export async function keep(run: Run, store?: string): Promise<void> {
  const calls = callsOf(run);
  const hasActions = calls.some((call) => call.approval || isPending(call));
  if (!hasActions && run.conversation === undefined) return;

  run.id ??= randomBytes(8).toString("hex");
  for (const [index, call] of calls.entries()) {
    if (isPending(call)) call.approval ??= { id: `${run.id}-${index + 1}`, requestedAt: new Date().toISOString() };
  }
  // Memory goes first: once the action is stored, another process may approve it and write a newer turn.
  try {
    await remember(run, conversationsFolder(store));
  } finally {
    // An action's result is kept even when the conversation cannot be written.
    if (hasActions) await saveRun(join(approvalsFolder(store), `${run.id}.json`), run);
  }
}
