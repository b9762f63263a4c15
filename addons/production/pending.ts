import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { isPending } from "../../lib/dispatch.js";
import { callsOf } from "../../lib/run.js";
import type { Call, Run } from "../../lib/types.js";
import { isLocked } from "../storage/lock.js";
import { loadRunIfPresent } from "./run-file.js";
import { approvalsFolder } from "./store.js";

export interface PendingAction {
  /** What `approve`, `reject` and `resume` take. */
  id: string;
  /**
   * `waiting`: for a decision. `running`: a live process is on it. `uncertain`: its process died in mid-action.
   * `unfinished`: it is settled, but the run was cut short before it answered. `resume` takes up the last two.
   */
  status: "waiting" | "running" | "uncertain" | "unfinished";
  tool: string;
  args: unknown;
  question: string;
  requestedAt: string;
  agent?: string;
  conversation?: string;
  context?: unknown;
}

export interface PendingOptions {
  store?: string;
  /** Gets the error for each file that cannot be read. By default, that is a process warning. */
  onUnreadable?(error: Error): void;
}

/** Every stored action that still needs someone, oldest first. A damaged file is reported, and hides no other. */
export async function pendingActions(options: PendingOptions = {}): Promise<PendingAction[]> {
  const { store, onUnreadable = (error) => process.emitWarning(error.message) } = options;
  const folder = approvalsFolder(store);
  const names = existsSync(folder) ? await readdir(folder) : [];
  const actions: PendingAction[] = [];
  for (const name of names.filter((file) => /^[0-9a-f]{16}\.json$/.test(file))) {
    const path = join(folder, name);
    const wasLocked = await isLocked(path);
    const run = await loadRunIfPresent(path).catch((error) => {
      if (error.kind === "newer_version") throw error;
      onUnreadable(error);
    });
    if (run && !isFinished(run)) actions.push(...actionsOf(run, wasLocked || (await isLocked(path)), store));
  }
  return actions.sort((a, b) => Date.parse(a.requestedAt) - Date.parse(b.requestedAt));
}

function actionsOf(run: Run, locked: boolean, store?: string): PendingAction[] {
  const { question, agent, conversation, context } = run;
  const statusOf = (call: Call, id: string): PendingAction["status"] => {
    if (isPending(call) && !existsSync(startedFile(id, store))) return "waiting";
    if (locked) return "running";
    return isPending(call) ? "uncertain" : "unfinished";
  };
  const actions = actionsIn(run);
  return (actions.some(isPending) ? actions.filter(isPending) : actions.slice(-1)).map((call) => {
    const { id, requestedAt } = call.approval as NonNullable<Call["approval"]>;
    return {
      id,
      status: statusOf(call, id),
      tool: call.tool,
      args: call.args,
      question,
      requestedAt,
      agent,
      conversation,
      context,
    };
  });
}

/** The calls that this run put up for a decision. One that repeats an earlier turn's action has that action's id. */
export function actionsIn(run: Run): Call[] {
  return callsOf(run).filter(({ approval }) => approval?.id.startsWith(`${run.id}-`));
}

/** After an outage, a deadline or a cancellation, there is still something to gain by going on. */
export function isFinished({ stop }: Pick<Run, "stop">): boolean {
  return stop === "answered" || stop === "max_steps" || stop === "budget";
}

/** Created just before an action runs, and only once. This file is what makes "at most once" hold. */
export function startedFile(id: string, store?: string): string {
  return join(approvalsFolder(store), `${id}.started`);
}
