import { InputError } from "../../engine/errors.js";
import type { Model } from "../../lib/types.js";
import type { EmbeddedOptions } from "./embedded/index.js";
import { hostedModel } from "./hosted.js";

export interface ModelChoice extends EmbeddedOptions {
  /** As `--model` takes it. By default Groq's gpt-oss-120b when GROQ_API_KEY is set, else the embedded model. */
  model?: string;
  /** Any OpenAI-compatible server, which `model` is then a name on. */
  baseURL?: string;
  /** Where keys are read from, beside the environment. By default `.env` in the working folder. */
  envFile?: string;
}

const NAMES =
  "embedded, embedded:base, embedded:360m, embedded:135m, a .gguf file, hf:OWNER/REPO, groq:NAME, openai:NAME or ollama:NAME";

/**
 * The model that a name stands for.
 *
 * @example
 * await chooseModel({ model: "ollama:qwen3" })
 */
export async function chooseModel({ model, baseURL, envFile, ...options }: ModelChoice = {}): Promise<Model> {
  await readEnvFile(envFile);
  const fetch = options.record && (await import("./recording-fetch.js")).recordingFetch(options.record);
  const hosted = { fetch, temperature: options.temperature, onStatus: options.onStatus };
  if (baseURL !== undefined) {
    if (!model) throw new InputError("bad_model", "--base-url needs --model, the model's name on that server.");
    return hostedModel({ baseURL, name: model, ...hosted });
  }

  const name = model ?? (process.env.GROQ_API_KEY?.trim() ? "groq:openai/gpt-oss-120b" : "embedded");
  const provider = (["groq", "openai", "ollama"] as const).find((prefix) =>
    name.toLowerCase().startsWith(`${prefix}:`),
  );
  if (provider) return hostedModel({ provider, name: name.slice(provider.length + 1), ...hosted });

  const weights = (await import("./embedded/weights.js")).findWeights(name);
  const advice = name.includes("/") ? `Say where it runs, as in groq:${name} or hf:${name}` : `Use ${NAMES}`;
  if (!weights) throw new InputError("bad_model", `Unknown model "${name}". ${advice}.`);
  return (await import("./embedded/index.js")).embeddedModel(weights, options);
}

/** Adds the variables of a .env file to the environment. Those that are already set stay. */
export async function readEnvFile(path = ".env"): Promise<void> {
  (await import("dotenv")).config({ path, quiet: true });
}
