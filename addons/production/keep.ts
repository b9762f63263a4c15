import { randomBytes } from "node:crypto";
import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { fail, isPending, isSameCall } from "../../lib/dispatch.js";
import { addResults, callsOf } from "../../lib/run.js";
import type { Call, Run } from "../../lib/types.js";
import { PRIVATE_FOLDER } from "../storage/files.js";
import { withLock } from "../storage/lock.js";
import { fileNameOf, readConversation, remember } from "./memory.js";
import { actionsIn, isFinished } from "./pending.js";
import { loadRunIfPresent, saveRun } from "./run-file.js";
import { actionsFile, approvalsFolder, conversationsFolder } from "./store.js";

const ASKED_BEFORE = "An earlier turn already put this exact action up for approval. See that turn for its outcome.";

/** Stores a run that must outlive this process: a turn of a conversation, or one with actions to approve. */
export async function keep(run: Run, store?: string): Promise<void> {
  const { conversation } = run;
  const calls = callsOf(run);
  if (conversation === undefined && !calls.some((call) => call.approval || isPending(call))) return;
  // Earlier releases left these folders, and the files in them, open to every user.
  for (const folder of [approvalsFolder(store), conversationsFolder(store)])
    await chmod(folder, PRIVATE_FOLDER).catch(() => {});
  if (conversation === undefined || !calls.some(isNewAction)) return write(run, store);

  // One at a time, so that two turns which ask together cannot miss each other.
  await withLock(join(approvalsFolder(store), fileNameOf(conversation)), async () => {
    joinWaiting(run, await waitingIn(conversation, store));
    await write(run, store);
  });
}

function isNewAction(call: Call): boolean {
  return isPending(call) && !call.approval;
}

/** The actions of a conversation that have no outcome yet. A damaged file holds none that could be approved. */
async function waitingIn(conversation: string, store?: string): Promise<Call[]> {
  const { turns } = await readConversation(conversation, conversationsFolder(store));
  const open = turns.filter((turn) => !isFinished(turn));
  const runs = await Promise.all(open.map(({ run }) => loadRunIfPresent(actionsFile(run, store)).catch(() => {})));
  return runs.flatMap((run) => (run ? callsOf(run).filter(isPending) : []));
}

/** A call for an action that waits already is not put up again: it points to the one that waits. */
function joinWaiting(run: Run, waiting: Call[]): void {
  const calls = run.steps.at(-1)?.calls ?? [];
  for (const [index, call] of calls.entries()) {
    const first = isNewAction(call) && waiting.find((other) => isSameCall(other, call));
    if (first) calls[index] = { ...fail(call, "repeat_call", ASKED_BEFORE), approval: first.approval };
  }
  addResults(run);
}

async function write(run: Run, store?: string): Promise<void> {
  run.id ??= randomBytes(8).toString("hex");
  for (const [index, call] of callsOf(run).entries()) {
    if (isNewAction(call)) call.approval = { id: `${run.id}-${index + 1}`, requestedAt: new Date().toISOString() };
  }
  // Memory goes first: once the action is stored, another process may approve it and write a newer turn.
  try {
    await remember(run, conversationsFolder(store));
  } finally {
    // An action's result is kept even when the conversation cannot be written.
    if (actionsIn(run).length > 0) await saveRun(actionsFile(run.id, store), run);
  }
}
