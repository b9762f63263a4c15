import { startOf } from "../../../engine/text.js";
import type { Message, ToolCall } from "../../../lib/types.js";
import { fieldsOf, isObject, parseJson, pick, textOf } from "./json.js";

/** What a model wants back during a chain of calls, under the name its server gave it. */
export const REASONING = ["reasoning", "reasoning_content"];
/** Signed records that must return untouched, however old. */
export const SIGNED = ["extra_content", "reasoning_details"];

const LONGEST_QUOTED_ARGUMENTS = 300;

export function callsOf(message: Message): ToolCall[] {
  return message.role === "assistant" ? ((message.tool_calls ?? []) as ToolCall[]) : [];
}

export function isAnswer(message: Message): boolean {
  return message.role === "assistant" && callsOf(message).length === 0;
}

/**
 * The history in the one form that every server takes: known fields only, and exactly one result after each call.
 * Reasoning from before the last answer is left out, unless `withOldReasoning` is set.
 */
export function wireMessages(messages: Message[], model: string, withOldReasoning = false): Message[] {
  const lastAnswer = withOldReasoning ? -1 : messages.findLastIndex(isAnswer);
  return messages.flatMap((message, index): Message[] => {
    if (message.role === "tool") return [];
    if (message.role !== "assistant") {
      const role = index === 0 ? message.role : "user";
      return [{ role, content: message.content, ...pick(message, ["name"]) } as Message];
    }
    const isOwn = fieldsOf(message).writtenBy === model;
    const echoed = isOwn ? pick(message, index > lastAnswer ? [...SIGNED, ...REASONING] : SIGNED) : {};
    const calls = callsOf(message);
    if (calls.length === 0) return message.content ? [{ role: "assistant", content: message.content, ...echoed }] : [];

    const results = resultsAfter(messages, index);
    const tool_calls = calls.map((call) => wireCall(call, isOwn));
    return [
      { role: "assistant", content: message.content ?? null, tool_calls, ...echoed },
      ...calls.map((call) => wireResult(call, results)),
    ];
  });
}

export function withoutReasoning(message: Message): Message {
  return Object.fromEntries(Object.entries(message).filter(([name]) => !REASONING.includes(name))) as Message;
}

/** DeepSeek wants the field on every reply, even one that it did not write. It may be empty. */
export function withReasoningField(message: Message): Message {
  return message.role === "assistant" ? ({ reasoning_content: "", ...message } as Message) : message;
}

/** Gemini wants its signature on every call, and has a stand-in for calls that it did not write. */
export function withSignatures(message: Message): Message {
  const calls = callsOf(message);
  if (calls.length === 0 || calls.some((call) => "extra_content" in call)) return message;
  const extra_content = { google: { thought_signature: "skip_thought_signature_validator" } };
  return { ...message, tool_calls: calls.map((call) => ({ ...call, extra_content })) } as Message;
}

/** The same story with no call in it, for a model that keeps calling tools because it sees that it did before. */
export function asPlainText(messages: Message[]): Message[] {
  const calls = new Map(messages.flatMap(callsOf).map((call) => [call.id, call.function]));
  return messages.flatMap((message): Message[] => {
    if (message.role !== "tool") return callsOf(message).length > 0 ? [] : [message];
    const call = calls.get(message.tool_call_id);
    return [{ role: "user", content: `Result of ${call?.name} ${call?.arguments}:\n${textOf(message.content)}` }];
  });
}

function resultsAfter(messages: Message[], index: number): Message[] {
  const end = messages.findIndex((message, at) => at > index && message.role !== "tool");
  return messages.slice(index + 1, end === -1 ? undefined : end);
}

/** Local servers parse past arguments, so one broken call would fail every later request. */
function hasValidArguments(call: ToolCall): boolean {
  return isObject(parseJson(call.function.arguments));
}

function wireCall(call: ToolCall, isOwn: boolean): ToolCall {
  const { name, arguments: text } = call.function;
  return {
    id: call.id,
    type: "function",
    function: { name, arguments: hasValidArguments(call) ? text : "{}" },
    ...(isOwn && pick(call, SIGNED)),
  };
}

function wireResult(call: ToolCall, results: Message[]): Message {
  const result = results.find((message) => message.role === "tool" && message.tool_call_id === call.id);
  const content = result?.role === "tool" ? result.content : "This call has no result.";
  if (hasValidArguments(call)) return { role: "tool", tool_call_id: call.id, content };
  const written = startOf(call.function.arguments, LONGEST_QUOTED_ARGUMENTS);
  return { role: "tool", tool_call_id: call.id, content: `${textOf(content)}\nYour arguments were: ${written}` };
}
