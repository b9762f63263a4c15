import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { isPending } from "../../lib/dispatch.js";
import { callsOf } from "../../lib/run.js";
import type { Run } from "../../lib/types.js";
import { remember } from "./memory.js";
import { saveRun } from "./run-file.js";

export const DEFAULT_STORE = ".plainloop";

export function approvalsFolder(store: string = DEFAULT_STORE): string {
  return join(store, "approvals");
}

/** Stores a run that must outlive this process: a turn of a conversation, or one with actions to approve. */
export async function keep(run: Run, store: string = DEFAULT_STORE): Promise<void> {
  const calls = callsOf(run);
  const hasActions = calls.some((call) => call.approval || isPending(call));
  if (!hasActions && run.conversation === undefined) return;

  run.id ??= randomBytes(8).toString("hex");
  for (const [index, call] of calls.entries()) {
    if (isPending(call)) call.approval ??= { id: `${run.id}-${index + 1}`, requestedAt: new Date().toISOString() };
  }
  // Memory goes first: once the action is stored, another process may approve it and write a newer turn.
  try {
    await remember(run, store);
  } finally {
    // An action's result is kept even when the conversation cannot be written.
    if (hasActions) await saveRun(join(approvalsFolder(store), `${run.id}.json`), run);
  }
}
