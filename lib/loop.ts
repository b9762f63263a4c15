// The agent loop. Storage, approvals and tracing are not here: they plug in through `Hooks`.
import { textStream } from "../engine/text.js";
import { type TimeLimit, timeLimit, untilAborted } from "../engine/time-limit.js";
import { spentBudget } from "./budget.js";
import { capped, isPending, resultMessage, runCall } from "./dispatch.js";
import { addReply, addResults, callsOf, elapsedMs, endRun, isStuck, messagesFor } from "./run.js";
import { toolSchema } from "./tool.js";
import type { Agent, Call, Hooks, Message, ModelRequest, Reply, Run, Step, Stop } from "./types.js";
import { ModelError } from "./types.js";

/** A run that is under way, with all that its next step needs. */
export interface ActiveRun {
  agent: Agent;
  run: Run;
  hooks: Hooks;
  deadline: TimeLimit;
}

const LAST_CHANCE: Message = {
  role: "user",
  content: "No more tool calls. Answer now from what you have, or say that you can't.",
};

/** Works on a run until it stops. It does not throw for a limit, a cancellation or an outage: the run says why it stopped. */
export async function runLoop(agent: Agent, run: Run, hooks: Hooks = {}): Promise<Run> {
  const active = await begin(agent, run, hooks);
  return finish(active, loop(active));
}

/** Ask the model, run its calls, hand back the results, repeat. Returns why it stopped. */
export async function loop(active: ActiveRun): Promise<Stop> {
  const { run, hooks, deadline } = active;
  while (true) {
    // Every request costs something, so the limits come first.
    if (spentBudget(run)) return "budget";
    if (run.steps.length >= run.limits.maxSteps || isStuck(run.steps)) {
      await askModel(active, "none", [LAST_CHANCE]);
      return "max_steps";
    }

    // A reply that calls no tool is the answer.
    const step = await askModel(active, "auto");
    if (step.calls.length === 0) return "answered";

    // Each call gets one result. A mistake is a result too, which the model can correct.
    await runCalls(active, step);
    deadline.signal.throwIfAborted();

    // A call that needs approval has not run. A person decides, and the loop is entered again.
    if (step.calls.some(isPending)) return "needs_approval";
    await hooks.save?.(run);
  }
}

/** Sends one request, and adds the reply to the run. */
export async function askModel(
  { agent, run, hooks, deadline: { signal } }: ActiveRun,
  toolChoice: ModelRequest["toolChoice"],
  closing: Message[] = [],
): Promise<Step> {
  signal.throwIfAborted();
  const messages = [...messagesFor(agent, run), ...closing];
  const stream = hooks.stream ? textStream((text) => hooks.onEvent?.({ type: "text", text }), signal) : undefined;
  const request = { messages, tools: agent.tools.map(toolSchema), toolChoice, ...(stream && { onText: stream.write }) };

  const send = (): Promise<Reply> => untilAborted(agent.model.complete(request, signal), signal);
  const reply = await (hooks.aroundModel?.(request, send) ?? send()).finally(stream?.close);
  const step = addReply(run, reply, agent);
  stream?.writeIfEmpty(step.text);
  hooks.onEvent?.({ type: "model_call", step });
  return step;
}

/** Runs a step's calls together, then adds their results to the conversation in call order. */
export async function runCalls(active: ActiveRun, step: Step): Promise<void> {
  const { agent, run, hooks, deadline } = active;
  const caller = { signal: deadline.signal, context: run.context, onEvent: hooks.onEvent };
  const all = callsOf(run);
  const before = (call: Call): Call[] => all.slice(0, all.indexOf(call));
  step.calls = await Promise.all(
    step.calls.map((call) => settle(active, call, () => runCall(call, agent.tools, before(call), caller))),
  );
  addResults(run);
}

/** Does the work that gives one call its result, and reports the outcome. */
export async function settle({ run, hooks }: ActiveRun, call: Call, outcome: () => Promise<Call>): Promise<Call> {
  const work = async (): Promise<Call> => capped(await outcome(), run.limits.maxResultCharacters);
  const settled = { ...(await (hooks.aroundTool?.(call, work) ?? work())), startMs: elapsedMs(run) };
  if (!isPending(settled)) reportCall(hooks, settled);
  return settled;
}

/** Waits for the model to be ready, and only then starts the clock. */
export async function begin(agent: Agent, run: Run, hooks: Hooks): Promise<ActiveRun> {
  const { signal } = hooks;
  let { model } = agent;
  try {
    if (model.ready) await (signal ? untilAborted(model.ready(signal), signal) : model.ready());
  } catch (error) {
    // The first request will fail with this, and the run then stops as it does for any other failure.
    model = { ...model, complete: () => Promise.reject(error) };
  }
  return { agent: { ...agent, model }, run, hooks, deadline: timeLimit(run.limits.deadlineMs, signal) };
}

/** Waits for the loop to stop. However it stops, the run is completed, saved and returned. */
export async function finish({ agent, run, hooks, deadline }: ActiveRun, stopping: Promise<Stop>): Promise<Run> {
  const cause = await stopping.catch((error) => causeOf(error, deadline)).finally(deadline.clear);
  for (const cancelled of endRun(run, cause, agent)) reportCall(hooks, cancelled);
  await hooks.save?.(run);
  hooks.onEvent?.({ type: "stop", run });
  return run;
}

/** Turns the exception from a deadline, a cancellation or an outage into a reason to stop. Any other exception is a bug, so it is thrown again. */
function causeOf(error: unknown, deadline: TimeLimit): Stop | ModelError {
  if (deadline.signal.aborted) return deadline.expired() ? "deadline" : "aborted";
  if (error instanceof ModelError) return error;
  throw error;
}

function reportCall(hooks: Hooks, call: Call): void {
  hooks.onEvent?.({ type: "tool_call", call, size: resultMessage(call).content.length });
}
