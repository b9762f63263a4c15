import { InputError } from "../../engine/errors.js";
import type { Model } from "../../lib/types.js";
import { createModel, type Endpoint, type Fetch, type OnStatus } from "./model.js";
import { ollamaAddress, ollamaWindow } from "./ollama.js";

export interface HostedSpec {
  provider?: "groq" | "openai" | "ollama";
  /** The model's name at the provider, such as `openai/gpt-oss-120b`. */
  name: string;
  /** Any OpenAI-compatible server. It gets `apiKey` or PLAINLOOP_API_KEY, never a provider's own key. */
  baseURL?: string;
  apiKey?: string;
  /** Sends the requests, in place of the global `fetch`. */
  fetch?: Fetch;
  /** Use 0 for scored runs. A provider that refuses it is not sent it again. By default, the provider's own. */
  temperature?: number;
  /** Told when requests wait for a rate limit, and for how long. */
  onStatus?: OnStatus;
}

interface Provider {
  baseURL(): string;
  keyVariable?: string;
  settings(name: string): Model["settings"];
  quirks?(name: string): Pick<Endpoint, "window" | "ignoresToolChoice">;
}

const PROVIDERS: Record<NonNullable<HostedSpec["provider"]>, Provider> = {
  groq: {
    baseURL: () => "https://api.groq.com/openai/v1",
    keyVariable: "GROQ_API_KEY",
    // The free plan counts reasoning and the output cap against its 8,000 tokens a minute.
    settings: (name) => ({ max_completion_tokens: 1024, ...(name.includes("gpt-oss") && { reasoning_effort: "low" }) }),
  },
  openai: { baseURL: () => "https://api.openai.com/v1", keyVariable: "OPENAI_API_KEY", settings: () => ({}) },
  ollama: {
    baseURL: ollamaAddress,
    // Ollama ignores max_completion_tokens, and reads a missing temperature as 1.
    // Its models think unless told not to, which would use up the output cap. gpt-oss can only think less.
    settings: (name) => ({
      max_tokens: 1024,
      temperature: 0,
      reasoning_effort: name.includes("gpt-oss") ? "low" : "none",
    }),
    quirks: (name) => ({ ignoresToolChoice: true, window: ollamaWindow(name) }),
  },
};

export const PROVIDER_NAMES = Object.keys(PROVIDERS) as (keyof typeof PROVIDERS)[];

/**
 * A model on a provider's servers, or on any server that speaks Chat Completions.
 *
 * @example
 * hostedModel({ provider: "groq", name: "openai/gpt-oss-120b" })
 * hostedModel({ baseURL: "http://127.0.0.1:8080/v1", name: "qwen3" })
 */
export function hostedModel({ provider, name, baseURL, apiKey, fetch, temperature, onStatus }: HostedSpec): Model {
  const known = provider && PROVIDERS[provider];
  const address = baseURL ?? known?.baseURL();
  if (address === undefined) throw new InputError("bad_model", `Give a provider or a base URL for "${name}".`);
  if (!name) throw new InputError("bad_model", "Give the model's name, as in groq:openai/gpt-oss-120b.");

  const keyVariable = baseURL === undefined ? known?.keyVariable : "PLAINLOOP_API_KEY";
  const key = (apiKey ?? (keyVariable && process.env[keyVariable]))?.trim() || undefined;
  if (!key && keyVariable && baseURL === undefined) {
    throw new InputError(
      "missing_key",
      `Set ${keyVariable}, in the environment or in .env, to use ${provider}:${name}.`,
    );
  }

  return createModel({
    name: provider ? `${provider}:${name}` : name,
    provider: provider ?? "openai-compatible",
    id: name,
    settings: { ...known?.settings(name), ...(temperature !== undefined && { temperature }) },
    baseURL: address,
    apiKey: key,
    fetch,
    onStatus,
    ...known?.quirks?.(name),
  });
}
