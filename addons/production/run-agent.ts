import { runLoop } from "../../lib/loop.js";
import { newRun } from "../../lib/run.js";
import type { Agent, Hooks, Message, Run } from "../../lib/types.js";
import { keep } from "./store.js";

export interface RunOptions extends Pick<Hooks, "signal" | "onEvent" | "stream" | "save"> {
  /** Earlier turns of the conversation. */
  history?: Message[];
  /** The folder for pending approvals and conversations. By default, `.plainloop`. */
  store?: string;
  /** Puts messages, arguments, results and error text on OpenTelemetry spans. */
  traceContent?: boolean;
}

/** Where every 1.x copy of the OpenTelemetry API keeps the registered SDK. With none, tracing is not even loaded. */
const OPENTELEMETRY = Symbol.for("opentelemetry.js.api.1");

/**
 * Answers one question. A limit, a cancellation or an outage is no exception: the run comes back, with `stop` and `reason`.
 *
 * @example
 * const { answer, stop } = await runAgent({ model, instructions: "Be brief.", tools: [add] }, "What is 2 + 3?");
 */
export async function runAgent(agent: Agent, question: string, options: RunOptions = {}): Promise<Run> {
  const run = newRun(agent, question, options.history);
  return withHooks(agent, run, options, (hooks) => runLoop(agent, run, hooks));
}

/** Gives `work` the hooks that store a run and, if an SDK is registered, trace it. */
export async function withHooks(
  agent: Agent,
  run: Run,
  options: RunOptions,
  work: (hooks: Hooks) => Promise<Run>,
): Promise<Run> {
  const hooks: Hooks = {
    signal: options.signal,
    stream: options.stream,
    onEvent: (event) => options.onEvent?.(event),
    async save() {
      await keep(run, options.store);
      await options.save?.(run);
    },
  };
  if (!(OPENTELEMETRY in globalThis)) return work(hooks);
  const { traceRun } = await import("./tracing.js");
  return traceRun(agent, run, options.traceContent ?? false, (spans) => work({ ...hooks, ...spans }));
}
