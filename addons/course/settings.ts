// What `npm start` and `npm run lab` tell a kernel.
import { basename, join } from "node:path";
import { ROOT } from "../storage/revision.js";

// Read once, before any .env file is: a model that is named there is for the command line, not for the notebooks.
const { CI, ...env } = process.env;

export const SETTINGS = {
  /** The model from `--model`. */
  model: env.PLAINLOOP_MODEL || undefined,
  baseURL: env.PLAINLOOP_BASE_URL || undefined,
  isLive: Boolean(env.PLAINLOOP_LIVE),
  /** Set by `npm run record`. */
  isRecording: Boolean(env.PLAINLOOP_RECORD),
  /** Set by a plain `npm start`. */
  isReplay: Boolean(env.PLAINLOOP_REPLAY),
  /** No request may reach a model unless a flag asks for one. */
  isCi: CI === "true",
  /** The folder of a live run. */
  results: env.PLAINLOOP_RESULTS || undefined,
};

/** Under `npm start`, a check that fails stops its notebook. In a reader's hands, it only says what is wrong. */
export const IS_STRICT = SETTINGS.isReplay || SETTINGS.isRecording;

export const NOTEBOOK_MODEL = "embedded";
export const BASE_MODEL = "embedded:base";

export const PUBLISHED = join(ROOT, "results");

/** Where a reader's own results go. */
export function ownFolder(model: string): string {
  return SETTINGS.results ?? join(ROOT, "my_results", folderName(model));
}

/** `groq:openai/gpt-oss-120b` becomes `groq-openai-gpt-oss-120b`; a model file goes by its name alone. */
export function folderName(model: string): string {
  const name = model.endsWith(".gguf") ? basename(model) : model;
  return name.replace(/[^\w.]+/g, "-").replace(/^[.-]+|[.-]+$/g, "") || "model";
}
