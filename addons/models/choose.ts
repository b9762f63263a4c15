import { resolve } from "node:path";
import { InputError } from "../../engine/errors.js";
import type { Model } from "../../lib/types.js";
import type { EmbeddedOptions } from "./embedded/index.js";
import { hostedModel, PROVIDER_NAMES } from "./hosted.js";

export interface ModelChoice extends EmbeddedOptions {
  /** As `--model` takes it. By default Groq's gpt-oss-120b when GROQ_API_KEY is set, else the embedded model. */
  model?: string;
  /** Any OpenAI-compatible server, which `model` is then a name on. */
  baseURL?: string;
  /** Where keys are read from, beside the environment. By default `.env` in the working folder. */
  envFile?: string;
}

const HOSTED_NAMES = PROVIDER_NAMES.map((provider) => `${provider}:NAME`).join(", ");
const NAMES = `embedded, embedded:base, embedded:360m, embedded:135m, ${HOSTED_NAMES}, hf:OWNER/REPO or a .gguf file`;

const GOES_TO_GROQ =
  "GROQ_API_KEY is set, so your questions, a table's summary and query results go to Groq (api.groq.com). To keep them on this computer, use --model embedded.";

/** For each .env file, the variables that were taken from it. */
const takenFrom = new Map<string, [name: string, value: string][]>();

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
  // Nobody asked for a hosted model, and the key may have been set for another program.
  if (model === undefined && name !== "embedded") (options.onStatus ?? console.warn)(GOES_TO_GROQ);
  const provider = PROVIDER_NAMES.find((prefix) => name.toLowerCase().startsWith(`${prefix}:`));
  if (provider) return hostedModel({ provider, name: name.slice(provider.length + 1), ...hosted });

  const weights = (await import("./embedded/weights.js")).findWeights(name);
  const advice = name.includes("/") ? `Say where it runs, as in groq:${name} or hf:${name}` : `Use ${NAMES}`;
  if (!weights) throw new InputError("bad_model", `Unknown model "${name}". ${advice}.`);
  return (await import("./embedded/index.js")).embeddedModel(weights, options);
}

/** Brings the environment up to date with a .env file. A variable that was set in another way stays. */
export async function readEnvFile(path = ".env"): Promise<void> {
  const { parsed = {} } = (await import("dotenv")).config({ path, quiet: true, processEnv: {} });
  const { env } = process;
  for (const [name, value] of takenFrom.get(resolve(path)) ?? []) if (env[name] === value) delete env[name];
  const taken = Object.entries(parsed).filter(([name]) => env[name] === undefined);
  Object.assign(env, Object.fromEntries(taken));
  takenFrom.set(resolve(path), taken);
}
