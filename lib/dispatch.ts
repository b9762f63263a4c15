// Finds the tool for a call. Whatever goes wrong becomes a result that tells the model what to do next.

import { isDeepStrictEqual } from "node:util";
import { readArguments } from "../engine/schema/arguments.js";
import { cutTo } from "../engine/text.js";
import { type Caller, fail, isIdempotent, runTool } from "./tool.js";
import type { Call, Message, Tool, ToolCall } from "./types.js";

export const MAX_RESULT_CHARACTERS = 4000;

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
