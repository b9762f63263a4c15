import { InputError, messageOf } from "../../engine/errors.js";
import { runLoop } from "../../lib/loop.js";
import { prepare } from "../../lib/run.js";
import type { Agent, Hooks, Message, Run } from "../../lib/types.js";
import { keep } from "./keep.js";
import { type MemoryOptions, recall } from "./memory.js";

export interface RunOptions extends Pick<Hooks, "signal" | "onEvent" | "stream" | "save"> {
  /** Earlier turns of the conversation. */
  history?: Message[];
  /** Plain JSON that each tool receives beside its `signal`. It is stored with the run, so it survives an approval. */
  context?: unknown;
  /** The folder for pending approvals and conversations. By default, `.plainloop`. */
  store?: string;
  /** Puts messages, arguments, results and error text on OpenTelemetry spans. */
  traceContent?: boolean;
}

/** Where every 1.x copy of the OpenTelemetry API keeps the registered SDK. With none, tracing is not even loaded. */
const OPENTELEMETRY = Symbol.for("opentelemetry.js.api.1");

/**
 * Answers one question. It does not throw for a limit, a cancellation or an outage: the run comes back, with `stop` and `reason`.
 *
 * @example
 * const { answer, stop } = await runAgent({ model, instructions: "Be brief.", tools: [add] }, "What is 2 + 3?");
 */
export async function runAgent(given: Agent, question: string, options: RunOptions = {}): Promise<Run> {
  const { agent, run } = prepare(given, question, options.history);
  return withHooks(agent, run, options, (hooks) => runLoop(agent, run, hooks));
}

/**
 * Answers a question as the next turn of a stored conversation. Any text will do as its id.
 *
 * @example
 * await converse(agent, "ticket 41", "Where is order A-1001?");
 * await converse(agent, "ticket 41", "And what did it cost?");
 */
export async function converse(
  given: Agent,
  conversation: string,
  question: string,
  options: Omit<RunOptions, "history"> & MemoryOptions = {},
): Promise<Run> {
  const { agent, run } = prepare(given, question, await recall(conversation, options));
  run.conversation = conversation;
  return withHooks(agent, run, options, (hooks) => runLoop(agent, run, hooks));
}

/** Gives `work` the hooks that store a run and, if an SDK is registered, trace it. */
export async function withHooks(
  agent: Agent,
  run: Run,
  options: RunOptions,
  work: (hooks: Hooks) => Promise<Run>,
): Promise<Run> {
  // A run that goes on after an approval keeps the context that it began with.
  if (options.context !== undefined && run.steps.length === 0) run.context = storable(options.context);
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

/** A context that storing would change is refused at the start, and not found damaged after an approval. */
function storable(context: unknown): unknown {
  try {
    JSON.stringify(context, function (this: Record<string, unknown>, key, value) {
      const item = this[key] ?? "";
      const isData = [Object, Array, String, Boolean, undefined].includes(item.constructor as never);
      if (isData || Number.isFinite(item)) return value;
      throw new Error(`${key ? `"${key}"` : "It"} is not.`);
    });
    return context;
  } catch (error) {
    throw new InputError("bad_context", `A run's context is stored, so it must be plain JSON. ${messageOf(error)}`);
  }
}
