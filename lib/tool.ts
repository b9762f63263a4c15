// One tool: how it is defined, how a model is told of it, and how it is run.

import { InputError, isInterruption, messageOf } from "../engine/errors.js";
import { argumentProblems } from "../engine/schema/arguments.js";
import { wireParameters } from "../engine/schema/json-schema.js";
import { type JsonSchema, zodType } from "../engine/schema/plain-schema.js";
import { hideKeys, hideKeysInValue, knownKeys } from "../engine/secrets.js";
import { valueText } from "../engine/text.js";
import { type TimeLimit, timeLimit, untilAborted } from "../engine/time-limit.js";
import type { Call, CallErrorKind, Hooks, Progress, Tool, ToolContext, ToolSchema } from "./types.js";

export const RETRYABLE = { retryable: true } as const;

/** What a call gets from the run that makes it. */
export interface Caller extends Pick<Hooks, "signal" | "onEvent"> {
  context?: unknown;
  isApproved?: boolean;
}

export interface ToolDefinition<Args, Value> extends Omit<Tool<Args, Value>, "parameters"> {
  parameters: Tool<Args>["parameters"] | JsonSchema;
}

/**
 * Defines a tool. Its schema, in zod or as plain JSON Schema, describes the arguments to the model and validates them.
 *
 * @example
 * defineTool({ name: "add", description: "Adds.", parameters: z.object({ a: z.number(), b: z.number() }), run: ({ a, b }) => a + b })
 */
export function defineTool<Args, Value>(tool: ToolDefinition<Args, Value>): Tool<Args, Value> {
  if (!/^[\w-]{1,64}$/.test(tool.name)) throw badTool(tool, "its name must be 1 to 64 letters, digits, _ or -.");
  if (tool.timeoutMs !== undefined && !(tool.timeoutMs > 0)) throw badTool(tool, "timeoutMs must be above 0.");
  try {
    const parameters = zodType(tool.parameters);
    const defined = (parameters === tool.parameters ? tool : { ...tool, parameters }) as Tool<Args, Value>;
    if (wireParameters(parameters).type === "object") return defined;
  } catch (error) {
    throw badTool(tool, `a model can only send JSON. ${messageOf(error)}.`);
  }
  throw badTool(tool, 'its parameters must be a z.object(), or a JSON Schema with the type "object".');
}

/** A tool as a request lists it. */
export function toolSchema({ name, description, parameters }: Tool): ToolSchema {
  return { type: "function", function: { name, description, parameters: wireParameters(parameters) } };
}

function badTool({ name }: { name: string }, problem: string): InputError {
  return new InputError("bad_tool", `Tool "${name}": ${problem}`);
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
  const advice = "Do not retry. Unless this shows that nothing was done, tell the user.";
  return fail(call, "tool_failed", `${messageOf(error)}\n${advice}`);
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

export function fail(call: Call, kind: CallErrorKind, message: string, more: Partial<Call["error"]> = {}): Call {
  return { ...call, error: { kind, message, ...more } };
}
