import type OpenAI from "openai";
import type { Reply } from "../../lib/types.js";
import { ModelError } from "../../lib/types.js";
import { type Fetch, RECORDED_AT, RECORDED_MS } from "./model.js";

export type ChatRequest = OpenAI.ChatCompletionCreateParamsNonStreaming;

export interface Completion extends Omit<Reply, "ms"> {
  /** Set when the time to report is not the time this request took. */
  ms?: number;
  /** The model ran out of output tokens. */
  cutOff?: boolean;
}

/** No request is sent here: the address only satisfies the client. */
export const IN_PROCESS_URL = "http://in-process.invalid/v1";

/** A `fetch` that plays a chat-completions server, so that the real `openai` client can talk to a function. */
export function inProcess(answer: (request: ChatRequest, signal?: AbortSignal) => Promise<Completion>): Fetch {
  return async (_url, init) => {
    const request: ChatRequest = JSON.parse(String(init?.body));
    try {
      return completionResponse(request.model, await answer(request, init?.signal ?? undefined));
    } catch (error) {
      init?.signal?.throwIfAborted();
      return errorResponse(error);
    }
  };
}

function completionResponse(model: string, { message, usage, ms, recordedAt, cutOff }: Completion): Response {
  const finish_reason = cutOff ? "length" : message.tool_calls ? "tool_calls" : "stop";
  const { inputTokens: prompt_tokens, outputTokens: completion_tokens } = usage;
  const headers = new Headers();
  if (ms !== undefined) headers.set(RECORDED_MS, String(ms));
  if (recordedAt !== undefined) headers.set(RECORDED_AT, recordedAt);
  return Response.json(
    {
      object: "chat.completion",
      model,
      choices: [{ index: 0, message, finish_reason }],
      usage: { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens },
    },
    { headers },
  );
}

/** Thrown from a `fetch`, an error would look like a lost connection and be retried. As a 400 it keeps its words. */
function errorResponse(error: unknown): Response {
  const code = error instanceof ModelError ? error.kind : "model_failed";
  const message = error instanceof Error ? error.message : String(error);
  return Response.json({ error: { type: "in_process", code, message } }, { status: 400 });
}
