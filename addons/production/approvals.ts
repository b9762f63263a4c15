import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../engine/errors.js";
import { wouldBeRounded } from "../../engine/schema/arguments.js";
import { limitsOf } from "../../lib/budget.js";
import { isPending } from "../../lib/dispatch.js";
import type { ActiveRun } from "../../lib/loop.js";
import { begin, finish, loop, settle } from "../../lib/loop.js";
import { addResults, prepare, UNFINISHED } from "../../lib/run.js";
import { fail, runTool, uncertain } from "../../lib/tool.js";
import type { Agent, Call, Run, Stop, Tool, ToolCall } from "../../lib/types.js";
import { createOnce, makePrivateFolder } from "../storage/files.js";
import { withLock } from "../storage/lock.js";
import { historyOf, readConversation } from "./memory.js";
import { actionsIn, isFinished, startedFile } from "./pending.js";
import type { RunOptions } from "./run-agent.js";
import { withHooks } from "./run-agent.js";
import { loadRunIfPresent } from "./run-file.js";
import { actionsFile, conversationsFolder } from "./store.js";

export type ResumeOptions = Omit<RunOptions, "history" | "context">;

/** Settles a waiting call. */
type Decision = (call: Call, active: ActiveRun) => Promise<Call>;

/**
 * Runs a pending action, at most once, and goes on with its run when no other action is waiting.
 *
 * @example
 * const [action] = await pendingActions();
 * const run = await approve(agent, action.id);
 */
export function approve(agent: Agent, id: string, options: ResumeOptions = {}): Promise<Run> {
  return reopen(agent, id, options, async (call, active) => {
    if (active.deadline.signal.aborted) return call;
    const first = await createOnce(startedFile(id, options.store), new Date().toISOString());
    return first ? runApproved(call, active) : uncertain(call);
  });
}

/** Refuses a pending action. The model reads the refusal, with `reason` if there is one, as the call's result. */
export function reject(agent: Agent, id: string, options: ResumeOptions & { reason?: string } = {}): Promise<Run> {
  const why = options.reason ? ` Reason: ${options.reason}` : "";
  return reopen(agent, id, options, async (call) =>
    fail(call, "rejected", `A person refused this, so it was not done. Tell the user.${why}`),
  );
}

/** Goes on with a run that a crash or an outage cut short after a decision. It decides nothing and runs no action. */
export function resume(agent: Agent, id: string, options: ResumeOptions = {}): Promise<Run> {
  return reopen(agent, id, options);
}

async function reopen(given: Agent, id: string, options: ResumeOptions, decision?: Decision): Promise<Run> {
  const runId = /^([0-9a-f]{16})-\d+$/.exec(id)?.[1];
  if (!runId) throw unknownAction(id);
  const path = actionsFile(runId, options.store);

  async function settleAndGoOn(active: ActiveRun): Promise<Stop> {
    const { run, hooks } = active;
    const calls = run.steps.at(-1)?.calls ?? [];
    for (const [index, call] of calls.entries()) {
      if (!isPending(call) || !call.approval) continue;
      // We hold the lock, so whoever started this action is gone.
      if (existsSync(startedFile(call.approval.id, options.store)))
        calls[index] = await settle(active, call, async () => uncertain(call));
      else if (decision && call.approval.id === id)
        calls[index] = await settle(active, call, () => decision(call, active));
    }
    addResults(run);
    if (calls.some(isPending)) return "needs_approval";
    await hooks.save?.(run);
    return loop(active);
  }

  const work = async (): Promise<Run> => {
    const stored = (await loadRunIfPresent(path)) ?? (await loadRunIfPresent(archived(path)));
    const call = stored && actionsIn(stored).find(({ approval }) => approval?.id === id);
    if (!stored || !call) throw unknownAction(id);
    if (decision && !isPending(call)) throw new InputError("already_decided", `Action ${id} ${outcomeOf(call)}.`);
    if (isFinished(stored)) return stored;
    const { agent } = prepare(given, stored.question, historyOf(stored));
    checkAgent(agent, stored, call);
    // A damaged conversation is refused now, while the action can still wait.
    if (stored.conversation !== undefined)
      await readConversation(stored.conversation, conversationsFolder(options.store));

    const { failure: _earlierOutage, ...rest } = stored;
    const run: Run = { ...rest, ...UNFINISHED, limits: limitsOf(agent) };
    await withHooks(agent, run, options, async (hooks) => {
      const active = await begin(agent, run, hooks);
      return finish(active, settleAndGoOn(active));
    });
    if (isFinished(run)) await archive(path);
    return run;
  };
  return withLock(path, work, options.signal);
}

function runApproved(stored: Call, { agent, run, hooks, deadline }: ActiveRun): Promise<Call> {
  const tool = toolFor(stored, agent);
  // An earlier release stored a long id rounded. The model's own text shows that, and then fails validation.
  const requests = run.messages.findLast((message) => message.role === "assistant")?.tool_calls as ToolCall[];
  const text = requests[run.steps.at(-1)?.calls.indexOf(stored) ?? -1]?.function.arguments ?? "";
  const call = wouldBeRounded(text, tool.parameters) ? { ...stored, args: text } : stored;
  return runTool(call, tool, {
    signal: deadline.signal,
    context: run.context,
    onEvent: hooks.onEvent,
    isApproved: true,
  });
}

/** Checked before anything is decided, so that the action stays pending for the right agent. */
function checkAgent(agent: Agent, run: Run, call: Call): void {
  toolFor(call, agent);
  if (run.agent !== undefined && run.agent !== agent.name)
    throw new InputError("wrong_agent", `This run belongs to the agent "${run.agent}".`);
  if (run.model !== agent.model.name)
    throw new InputError("wrong_agent", `This run began on ${run.model}, and cannot go on with ${agent.model.name}.`);
}

function toolFor(call: Call, agent: Agent): Tool {
  const tool = agent.tools.find(({ name }) => name === call.tool);
  if (!tool) throw new InputError("wrong_agent", `This action needs an agent with the tool ${call.tool}.`);
  return tool;
}

/** Finished runs move aside, so that listing what is pending stays quick. */
async function archive(path: string): Promise<void> {
  await makePrivateFolder(dirname(archived(path)));
  await rename(path, archived(path));
}

function archived(path: string): string {
  return join(dirname(path), "done", basename(path));
}

function outcomeOf({ error }: Call): string {
  if (error?.kind === "rejected") return "was already rejected";
  return `was already approved${error ? `, and ended as ${error.kind}` : " and done"}`;
}

function unknownAction(id: string): InputError {
  return new InputError("unknown_action", `There is no stored action with the id ${JSON.stringify(id)}.`);
}
