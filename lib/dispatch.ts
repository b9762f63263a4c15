// Runs a tool call. Whatever goes wrong becomes a result that tells the model what to do next.

import { isDeepStrictEqual } from "node:util";
import { InputError, isInterruption, messageOf } from "../engine/errors.js";
import { argumentProblems, readArguments } from "../engine/schema/arguments.js";
import { hideKeys, hideKeysInValue, knownKeys } from "../engine/secrets.js";
import { cutTo, valueText } from "../engine/text.js";
import { type TimeLimit, timeLimit, untilAborted } from "../engine/time-limit.js";
import type { Call, CallErrorKind, Hooks, Message, Progress, Tool, ToolCall, ToolContext } from "./types.js";

export const MAX_RESULT_CHARACTERS = 4000;

export const RETRYABLE = { retryable: true } as const;

/** What a call gets from the run that makes it. */
export interface Caller extends Pick<Hooks, "signal" | "onEvent"> {
  context?: unknown;
  isApproved?: boolean;
}

/**
 * Reads and runs one of a reply's `tool_calls`. It never throws.
 * A valid call to a tool that needs approval comes back pending, with neither result nor error.
 */
export function dispatch(request: ToolCall, tools: Tool[], earlier: Call[] = [], signal?: AbortSignal): Promise<Call> {
  return runCall(readCall(request, tools), tools, earlier, { signal }).then((call) => capped(call));
}

export async function runCall(call: Call, tools: Tool[], earlier: Call[], caller: Caller): Promise<Call> {
  const tool = tools.find(({ name }) => name === call.tool);
  const repeat = repeatAdvice(call, tool, earlier);
  if (repeat) return fail(call, "repeat_call", repeat);
  if (!tool) {
    const advice = tools.length > 0 ? `Use ${tools.map(({ name }) => name).join(", ")}.` : "Answer without tools.";
    return fail(call, "unknown_tool", `There is no tool "${call.tool}". ${advice}`);
  }
  return runTool(call, tool, caller);
}

/** A request as a call that has not run yet. */
export function readCall({ id, function: { name, arguments: text } }: ToolCall, tools: Tool[]): Call {
  const args = readArguments(text, tools.find((tool) => tool.name === name)?.parameters);
  return { id, tool: name, args, startMs: 0, ms: 0 };
}

/** Checks a call and runs it. Both are under the tool's time limit, because a zod refinement is the user's code too. */
export async function runTool(call: Call, tool: Tool, caller: Caller): Promise<Call> {
  const limit = timeLimit(tool.timeoutMs ?? Infinity, caller.signal);
  const started = performance.now();
  let isOver = false;
  const progress = (progress: Progress): void => {
    if (!isOver) caller.onEvent?.({ type: "tool_progress", call, progress: hideKeysInValue(progress) as Progress });
  };
  const context = { signal: limit.signal, context: caller.context, progress };

  async function check(): Promise<Call | { valid: unknown }> {
    const { success, data, error } = await tool.parameters.safeParseAsync(call.args);
    if (!success) return fail(call, "invalid_arguments", argumentProblems(call.args, tool.parameters, error));
    return caller.isApproved || !(await needsApproval(tool, data, context)) ? { valid: data } : call;
  }

  async function attempt(): Promise<Call> {
    // Until the tool begins, nothing has happened, so a retry is safe.
    const notBegun = (error: unknown): Call => failure(call, error, tool, limit, true);
    const checked = await untilAborted(check(), limit.signal).catch(notBegun);
    if (!("valid" in checked)) return checked;
    caller.onEvent?.({ type: "tool_start", call });
    if (limit.signal.aborted) return notBegun(limit.signal.reason);
    const running = untilAborted(execute(call, tool, checked.valid, context), limit.signal);
    return running.catch((error) => failure(call, error, tool, limit, isIdempotent(tool)));
  }

  const done = await attempt().finally(limit.clear);
  isOver = true;
  return { ...withoutKeys(done), ms: performance.now() - started };
}

function needsApproval(tool: Tool, args: unknown, context: ToolContext): boolean | undefined | Promise<boolean> {
  return typeof tool.needsApproval === "function" ? tool.needsApproval(args, context) : tool.needsApproval;
}

async function execute(call: Call, tool: Tool, args: unknown, context: ToolContext): Promise<Call> {
  const value = await tool.run(args, context);
  try {
    return { ...call, result: valueText(tool.toText?.(value) ?? value) || "(empty)", value };
  } catch (error) {
    const problem = `The tool ran, but its result could not be shown: ${messageOf(error)}`;
    return fail(call, "tool_failed", `${problem}\nTell the user.`);
  }
}

/** Whether a call can safely be made twice, or undefined when its tool gives no sign. */
export function isIdempotent({ idempotent, readOnly, needsApproval, repeatable }: Tool): boolean | undefined {
  return idempotent ?? readOnly ?? (needsApproval ? false : repeatable || undefined);
}

/** What to tell the model when a call throws, times out or is cancelled. */
function failure(call: Call, error: unknown, tool: Tool, limit: TimeLimit, isSafe: boolean | undefined): Call {
  const late = limit.expired() ? `No result in ${tool.timeoutMs} ms.` : undefined;
  if (!isSafe && limit.signal.aborted) return uncertain(call, late);
  if (!isSafe && isInterruption(error)) return uncertain(call, messageOf(error));
  if (late) return fail(call, "timed_out", `${late} Retry once or ask for less.`, RETRYABLE);
  if (limit.signal.aborted)
    return fail(call, "cancelled", "The run stopped first. Call again if you need it.", RETRYABLE);
  // An InputError is about the arguments, so the same call would fail again. Any other fault may be temporary.
  if (error instanceof InputError) return fail(call, "tool_failed", error.message, { code: error.kind });
  if (isSafe !== false) return fail(call, "tool_failed", messageOf(error), RETRYABLE);
  return fail(call, "tool_failed", `${messageOf(error)}\nIt may have had some effect. Do not retry. Tell the user.`);
}

/** For an action that began and was never seen to end. */
export function uncertain(call: Call, cause?: string): Call {
  const advice = "It was interrupted and may or may not have happened. Do not retry. Tell the user.";
  return fail(call, "uncertain", cause ? `${cause}\n${advice}` : advice);
}

/** An HTTP client's error often quotes the request, key and all. */
function withoutKeys(call: Call): Call {
  const { result, value, error } = call;
  const keys = knownKeys();
  if (error) return { ...call, error: { ...error, message: hideKeys(error.message, keys) } };
  return result === undefined ? call : { ...call, result: hideKeys(result, keys), value: hideKeysInValue(value, keys) };
}

/** What to tell a model that makes a call again, or undefined if the call is worth running. */
function repeatAdvice(call: Call, tool: Tool | undefined, earlier: Call[]): string | undefined {
  const isSame = (other: Call): boolean => isSameCall(other, call);
  if (earlier.some((other) => isSame(other) && hasUnknownEffect(other)) && !(tool && isIdempotent(tool)))
    return "You already made this exact call, and it may have taken effect. Tell the user.";
  // After another call has run, this one may give a new result. A call that needs approval is never allowed twice.
  const isAction = tool?.needsApproval === true || earlier.some((other) => other.approval && isSame(other));
  const lastChange = isAction ? -1 : earlier.findLastIndex((other) => mayHaveActed(other) && !isSame(other));
  const [first, second] = earlier.filter((other, index) => (index > lastChange || isPending(other)) && isSame(other));
  if (tool?.repeatable && first?.error?.kind !== "invalid_arguments") return undefined;
  if (!first || (first.error?.retryable && !second)) return undefined;
  return first.error && (!second || second.error)
    ? "You already made this exact call, and it failed. Change it, or say that you can't answer."
    : "You already made this exact call. Use its result, or try something different.";
}

export function isSameCall(a: Call, b: Call): boolean {
  return a.tool === b.tool && isDeepStrictEqual(a.args, b.args);
}

function mayHaveActed(call: Call): boolean {
  return !call.error || hasUnknownEffect(call) || (call.approval !== undefined && call.error.kind !== "rejected");
}

function hasUnknownEffect({ error }: Call): boolean {
  return error?.kind === "uncertain" || (error?.kind === "tool_failed" && !error.retryable && !error.code);
}

/** What the model reads about a call. */
export function resultMessage({ id, result, error }: Call): Message & { content: string } {
  const content = error ? errorText(error) : (result ?? "Not done yet: it awaits approval.");
  return { role: "tool", tool_call_id: id, content };
}

export function isPending(call: Call): boolean {
  return call.result === undefined && call.error === undefined;
}

export function fail(call: Call, kind: CallErrorKind, message: string, more: Partial<Call["error"]> = {}): Call {
  return { ...call, error: { kind, message, ...more } };
}

/** One long result could fill the model's context, so the text that it reads has a limit. */
export function capped(call: Call, limit = MAX_RESULT_CHARACTERS): Call {
  const { result, error } = call;
  if (!error) return result === undefined ? call : { ...call, result: cutTo(result, limit) };
  const room = limit - errorText({ ...error, message: "" }).length;
  return { ...call, error: { ...error, message: cutTo(error.message, room) } };
}

/** An unexpected exception's message does not say what to do next, so we add that. */
function errorText({ kind, message, retryable }: NonNullable<Call["error"]>): string {
  const advice = kind === "tool_failed" && retryable ? "\nRetry once, or try another way." : "";
  return `Error (${kind}): ${message}${advice}`;
}
