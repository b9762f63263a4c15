import { type TimeLimit, timeLimit, untilAborted } from "./abort.js";
import { isPending, resultMessage } from "./call.js";
import { dispatch, readCall } from "./dispatch.js";
import { ModelError } from "./model-error.js";
import { callsOf, elapsedMs } from "./run.js";
import { endRun } from "./stop.js";
import { keep } from "./store.js";
import type { Trace } from "./tracing.js";
import type { Agent, Call, Event, Model, ModelRequest, Reply, Run, RunOptions, Stop, ToolCall } from "./types.js";

/** How a loop reaches the world. All of it is traced, and ends at the deadline or on cancellation. */
export interface Harness {
  signal: AbortSignal;
  /** `model.complete`. */
  complete(request: ModelRequest): Promise<Reply>;
  /** `dispatch` for all of a reply's calls at once. The results are in call order. */
  dispatchAll(requests: ToolCall[]): Promise<Call[]>;
  /** Times, traces and reports the work that settles one call. */
  settle(call: Call, work: () => Promise<Call>): Promise<Call>;
  emit(event: Event): void;
  save(): Promise<void>;
}

type Loop = (agent: Agent, run: Run, harness: Harness) => Promise<Stop>;

/** Where every 1.x copy of the OpenTelemetry API keeps the registered SDK. With none, tracing is not even loaded. */
const OPENTELEMETRY = Symbol.for("opentelemetry.js.api.1");
const UNTRACED: Trace = { model: (_request, ask) => ask(), tool: (_call, settle) => settle() };

/** Runs a loop under its deadline. However it stops, the run is completed, saved and returned. */
export async function supervise(loop: Loop, agent: Agent, run: Run, options: RunOptions): Promise<Run> {
  if (!(OPENTELEMETRY in globalThis)) return work(UNTRACED);
  const { traceRun } = await import("./tracing.js");
  return traceRun(agent, run, options.traceContent ?? false, work);

  async function work(trace: Trace): Promise<Run> {
    const model = await whenReady(agent.model, options.signal);
    const deadline = timeLimit(run.limits.deadlineMs, options.signal);
    const harness = harnessFor({ ...agent, model }, run, options, deadline.signal, trace);
    const stop = await loop(agent, run, harness)
      .catch((error) => stopFor(error, deadline))
      .finally(deadline.clear);
    for (const call of endRun(run, stop, agent)) harness.emit(callEvent(call));
    await harness.save();
    harness.emit({ type: "stop", run });
    return run;
  }
}

/** A model that cannot get ready says so at its first request, where the failure becomes a stop like any other. */
async function whenReady(model: Model, signal?: AbortSignal): Promise<Model> {
  try {
    if (model.ready) await (signal ? untilAborted(model.ready(signal), signal) : model.ready());
    return model;
  } catch (error) {
    return { ...model, complete: () => Promise.reject(error) };
  }
}

/** Names the stop behind an exception. Any other exception is a bug, and stays one. */
function stopFor(error: unknown, deadline: TimeLimit): Stop | ModelError {
  if (deadline.signal.aborted) return deadline.expired() ? "deadline" : "aborted";
  if (error instanceof ModelError) return error;
  throw error;
}

function harnessFor(agent: Agent, run: Run, options: RunOptions, signal: AbortSignal, trace: Trace): Harness {
  const emit = (event: Event): void => options.onEvent?.(event);

  async function settle(call: Call, work: () => Promise<Call>): Promise<Call> {
    const settled = { ...(await trace.tool(call, work)), startMs: elapsedMs(run) };
    if (!isPending(settled)) emit(callEvent(settled));
    return settled;
  }

  function dispatchAll(requests: ToolCall[]): Promise<Call[]> {
    const turn = requests.map((request) => readCall(request, agent.tools));
    const earlier = (index: number): Call[] => [...callsOf(run), ...turn.slice(0, index)];
    return Promise.all(
      requests.map((request, index) =>
        settle(turn[index] as Call, () => dispatch(request, agent.tools, earlier(index), signal)),
      ),
    );
  }

  async function save(): Promise<void> {
    await keep(run, options.store);
    await options.save?.(run);
  }

  async function complete(request: ModelRequest): Promise<Reply> {
    signal.throwIfAborted();
    return trace.model(request, () => untilAborted(agent.model.complete(request, signal), signal));
  }

  return { signal, complete, dispatchAll, settle, emit, save };
}

function callEvent(call: Call): Event {
  return { type: "tool_call", call, size: resultMessage(call).content.length };
}
