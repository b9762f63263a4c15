import type { Call, CallErrorKind, Message } from "./types.js";

export const MAX_RESULT_CHARACTERS = 4000;

/** What the model reads about a call. */
export function resultMessage({ id, result, error }: Call): Message & { content: string } {
  const content = error ? errorPrefix(error.kind) + error.message : (result ?? "Not done yet: it awaits approval.");
  return { role: "tool", tool_call_id: id, content };
}

export function isPending(call: Call): boolean {
  return call.result === undefined && call.error === undefined;
}

export function succeed(call: Call, text: string, value: unknown): Call {
  return { ...call, result: cap(text || "(empty)", MAX_RESULT_CHARACTERS), value };
}

export function fail(call: Call, kind: CallErrorKind, text: string, retryable = false): Call {
  const message = cap(text, MAX_RESULT_CHARACTERS - errorPrefix(kind).length);
  return { ...call, error: { kind, message, ...(retryable && { retryable }) } };
}

/** For an action that began and was never seen to end. */
export function uncertain(call: Call): Call {
  return fail(call, "uncertain", "It was interrupted and may or may not have happened. Do not retry. Tell the user.");
}

/** Anything can be thrown, even a value that cannot be made into a string. */
export function messageOf(error: unknown): string {
  try {
    const message = (error as Error | undefined)?.message;
    return typeof message === "string" && message !== "" ? message : String(error);
  } catch {
    return "Unknown error";
  }
}

function errorPrefix(kind: CallErrorKind): string {
  return `Error (${kind}): `;
}

function cap(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const notice = `\n[Cut: the whole result has ${text.length} characters. Ask for less.]`;
  // Half of a surrogate pair is not valid text, and providers refuse it.
  return text.slice(0, limit - notice.length).replace(/[\ud800-\udbff]$/, "") + notice;
}
