// Runs a tool call. Whatever goes wrong becomes a result that tells the model what to do next.

import { isDeepStrictEqual } from "node:util";
import { InputError, messageOf } from "../engine/errors.js";
import { argumentProblems, readArguments } from "../engine/schema/arguments.js";
import { cutTo, valueText } from "../engine/text.js";
import { timeLimit, untilAborted } from "../engine/time-limit.js";
import type { Call, CallErrorKind, Message, Tool, ToolCall, ToolContext } from "./types.js";

export const MAX_RESULT_CHARACTERS = 4000;

export const RETRYABLE = { retryable: true } as const;

/**
 * Reads and runs one of a reply's `tool_calls`. It never throws.
 * A valid call to a tool that needs approval comes back pending, with neither result nor error.
 */
export function dispatch(request: ToolCall, tools: Tool[], earlier: Call[] = [], signal?: AbortSignal): Promise<Call> {
  return runCall(readCall(request, tools), tools, earlier, { signal }).then((call) => capped(call));
}

export async function runCall(call: Call, tools: Tool[], earlier: Call[], given: Partial<ToolContext>): Promise<Call> {
  const tool = tools.find(({ name }) => name === call.tool);
  const repeat = repeatAdvice(call, tool, earlier);
  if (repeat) return fail(call, "repeat_call", repeat);
  if (!tool) {
    const advice = tools.length > 0 ? `Use ${tools.map(({ name }) => name).join(", ")}.` : "Answer without tools.";
    return fail(call, "unknown_tool", `There is no tool "${call.tool}". ${advice}`);
  }
  return withValidArguments(call, tool, given, async (args, context) => {
    const waits =
      typeof tool.needsApproval === "function" ? await tool.needsApproval(args, context) : tool.needsApproval;
    return waits ? call : execute(call, tool, args, context);
  });
}

/** A request as a call that has not run yet. */
export function readCall({ id, function: { name, arguments: text } }: ToolCall, tools: Tool[]): Call {
  const args = readArguments(text, tools.find((tool) => tool.name === name)?.parameters);
  return { id, tool: name, args, startMs: 0, ms: 0 };
}

/** Validation runs under the tool's time limit and error handling, because a zod refinement is the user's code too. */
export async function withValidArguments(
  call: Call,
  tool: Tool,
  given: Partial<ToolContext>,
  next: (args: unknown, context: ToolContext) => Promise<Call>,
): Promise<Call> {
  const { signal, expired, clear } = timeLimit(tool.timeoutMs ?? Infinity, given.signal);
  const started = performance.now();
  const attempt = async (): Promise<Call> => {
    const parsed = await tool.parameters.safeParseAsync(call.args);
    if (parsed.success) return next(parsed.data, { ...given, signal });
    return fail(call, "invalid_arguments", argumentProblems(call.args, tool.parameters, parsed.error));
  };
  const done = await untilAborted(attempt(), signal).catch((error) => {
    if (expired())
      return fail(call, "timed_out", `No result in ${tool.timeoutMs} ms. Retry once or ask for less.`, RETRYABLE);
    if (signal.aborted) return fail(call, "cancelled", "The run stopped first. Call again if you need it.", RETRYABLE);
    // An InputError is about the arguments, so the same call would fail again. Any other fault may be temporary.
    return fail(call, "tool_failed", messageOf(error), error instanceof InputError ? { code: error.kind } : RETRYABLE);
  });
  clear();
  return { ...done, ms: performance.now() - started };
}

export async function execute(call: Call, tool: Tool, args: unknown, context: ToolContext): Promise<Call> {
  context.signal.throwIfAborted();
  const value = await tool.run(args, context);
  try {
    return { ...call, result: valueText(tool.toText?.(value) ?? value) || "(empty)", value };
  } catch (error) {
    return fail(
      call,
      "tool_failed",
      `The tool ran, but its result could not be shown: ${messageOf(error)}\nTell the user.`,
    );
  }
}

/** What to tell a model that makes a call again, or undefined if the call is worth running. */
function repeatAdvice(call: Call, tool: Tool | undefined, earlier: Call[]): string | undefined {
  const isSame = (other: Call): boolean => other.tool === call.tool && isDeepStrictEqual(other.args, call.args);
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

function mayHaveActed({ error, approval }: Call): boolean {
  return !error || (approval !== undefined && error.kind !== "rejected");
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
