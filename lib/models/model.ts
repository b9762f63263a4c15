import OpenAI from "openai";
import { ModelError } from "../agent/model-error.js";
import type { Model, ToolCall } from "../agent/types.js";

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** Where a model is, and how to ask it. */
export interface Endpoint extends Pick<Model, "name" | "provider" | "id" | "settings"> {
  baseURL: string;
  apiKey?: string;
  /** Answers requests in place of the network. */
  fetch?: Fetch;
}

/** Response headers with which a replayed reply says how long it first took, and which code recorded it. */
export const RECORDED_MS = "x-plainloop-recorded-ms";
export const RECORDED_AT = "x-plainloop-recorded-at";

export function createModel({ baseURL, apiKey, fetch, ...identity }: Endpoint): Model {
  const client = new OpenAI({ baseURL, apiKey: apiKey ?? "none", fetch });
  return {
    ...identity,
    client,
    async complete({ messages, tools, toolChoice }, signal) {
      const started = performance.now();
      const toolFields = tools.length > 0 ? { tools, tool_choice: toolChoice } : {};
      const { data, response } = await client.chat.completions
        .create({ model: identity.id, ...identity.settings, messages, ...toolFields }, { signal })
        .withResponse()
        .catch((error: Error) => {
          throw error.cause instanceof ModelError ? error.cause : new ModelError("unreachable", error.message);
        });
      const { content = null, tool_calls } = data.choices[0]?.message ?? {};
      return {
        message: {
          role: "assistant",
          content,
          ...(tool_calls?.length ? { tool_calls: tool_calls as ToolCall[] } : {}),
        },
        usage: { inputTokens: data.usage?.prompt_tokens ?? 0, outputTokens: data.usage?.completion_tokens ?? 0 },
        ms: Number(response.headers.get(RECORDED_MS) ?? performance.now() - started),
        recordedAt: response.headers.get(RECORDED_AT) ?? undefined,
      };
    },
  };
}
