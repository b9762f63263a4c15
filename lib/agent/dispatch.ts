import { isDeepStrictEqual } from "node:util";
import { untilAborted } from "./abort.js";
import type { Call, CallErrorKind, Message, Tool, ToolCall } from "./types.js";

export const MAX_RESULT_CHARACTERS = 4000;

/** Runs one call. It never throws: a model's mistake becomes a result that says what to do next. */
export async function dispatch(request: ToolCall, tools: Tool[], earlier: Call[], signal: AbortSignal): Promise<Call> {
  const { name, arguments: text } = request.function;
  const call: Call = { id: request.id, tool: name, args: parseJson(text), ms: 0 };

  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool)
    return fail(call, "unknown_tool", `There is no tool "${name}". Use ${tools.map((t) => t.name).join(", ")}.`);

  const parsed = tool.parameters.safeParse(call.args);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "arguments"}: ${message}`);
    return fail(call, "invalid_arguments", problems.join("; "));
  }

  if (earlier.some((other) => other.tool === name && isDeepStrictEqual(other.args, call.args))) {
    return fail(call, "repeat_call", "You already made this exact call. Use its result, or try something different.");
  }

  return tool.needsApproval ? call : execute(call, tool, parsed.data, signal);
}

export async function execute(call: Call, tool: Tool, args: unknown, runSignal: AbortSignal): Promise<Call> {
  const signal = tool.timeoutMs ? AbortSignal.any([runSignal, AbortSignal.timeout(tool.timeoutMs)]) : runSignal;
  const started = performance.now();
  try {
    const value = await untilAborted(tool.run(args, { signal }), signal);
    const text = tool.toText?.(value) ?? (typeof value === "string" ? value : JSON.stringify(value ?? null));
    return { ...call, result: cap(text), value, ms: performance.now() - started };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return fail({ ...call, ms: performance.now() - started }, "tool_failed", message);
  }
}

/** What the model reads about a call. */
export function resultMessage({ id, result, error }: Call): Message & { content: string } {
  return {
    role: "tool",
    tool_call_id: id,
    content: error ? `Error (${error.kind}): ${error.message}` : (result ?? ""),
  };
}

export function isPending(call: Call): boolean {
  return call.result === undefined && call.error === undefined;
}

function fail(call: Call, kind: CallErrorKind, message: string): Call {
  return { ...call, error: { kind, message: cap(message) } };
}

function cap(text: string): string {
  if (text.length <= MAX_RESULT_CHARACTERS) return text;
  const notice = `\n[Cut: the whole result has ${text.length} characters. Ask for less.]`;
  return text.slice(0, MAX_RESULT_CHARACTERS - notice.length) + notice;
}

/** Text that is not JSON stays text, which validation then rejects by name. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
