import type { Attributes } from "@opentelemetry/api";
import type { Message, ModelRequest, Reply, ToolCall } from "../../lib/types.js";

export function inputContent({ messages, tools }: ModelRequest): Attributes {
  return {
    "gen_ai.input.messages": JSON.stringify(messages.map(inParts)),
    "gen_ai.tool.definitions": JSON.stringify(tools.map(({ type, function: tool }) => ({ type, ...tool }))),
  };
}

export function outputContent({ message }: Reply, finishReason: string): Attributes {
  return { "gen_ai.output.messages": JSON.stringify([{ ...inParts(message), finish_reason: finishReason }]) };
}

/** The GenAI conventions write a message as a role and a list of typed parts. */
function inParts(message: Message): { role: string; parts: object[] } {
  const { role, content } = message;
  if (role === "tool")
    return { role, parts: [{ type: "tool_call_response", id: message.tool_call_id, response: content }] };
  const calls = (role === "assistant" ? (message.tool_calls ?? []) : []) as ToolCall[];
  return {
    role,
    parts: [
      ...(content ? [{ type: "text", content }] : []),
      ...calls.map(({ id, function: call }) => ({ type: "tool_call", id, ...call })),
    ],
  };
}
