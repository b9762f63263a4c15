import type { Reply } from "../../../lib/types.js";
import type { Fields } from "./json.js";

export interface Completion extends Omit<Reply, "ms"> {
  /** Set when the time to report is not the time this request took. */
  ms?: number;
  /** The model ran out of output tokens. */
  cutOff?: boolean;
  /** Further fields for the response's body. */
  fields?: Fields;
}

/** A reply as a chat-completions server would send it. */
export function completionBody(model: string, { message, usage, cutOff, confidence, fields }: Completion): Fields {
  const finish_reason = cutOff ? "length" : message.tool_calls ? "tool_calls" : "stop";
  const { inputTokens: prompt_tokens, outputTokens: completion_tokens } = usage;
  return {
    object: "chat.completion",
    model,
    choices: [{ index: 0, message: { ...message, confidence }, finish_reason }],
    usage: { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens },
    ...fields,
  };
}
