// The flags that choose the notebooks' model, for `npm start` and `npm run lab`.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { folderName, NOTEBOOK_MODEL } from "../../addons/course/settings.js";
import { InputError } from "../../engine/errors.js";

export interface ModelFlags {
  live?: boolean;
  model?: string;
  baseUrl?: string;
}

export function addModelFlags(command: Command): Command {
  return command
    .option("--live", "ask the embedded model instead of replaying its replies")
    .option("--model <name>", "ask this model, such as groq:openai/gpt-oss-120b")
    .option("--base-url <url>", "ask this OpenAI-compatible server (with --model)");
}

/** The folder in `parent` for a live run's results. Undefined if the flags ask for no live model. */
export function liveFolder(parent: string, { live, model, baseUrl }: ModelFlags): string | undefined {
  if (baseUrl !== undefined && !model) throw new InputError("bad_flag", "--base-url needs --model NAME.");
  if (model?.trim() === "") throw new InputError("bad_flag", "--model needs a name.");
  return live || model ? join(parent, folderName(model ?? NOTEBOOK_MODEL)) : undefined;
}

/** Each variable is set or cleared, so that one left in the shell cannot send results over the published ones. */
export function kernelEnv({ live, model, baseUrl }: ModelFlags, results: string | undefined): NodeJS.ProcessEnv {
  return {
    PLAINLOOP_LIVE: live ? "1" : undefined,
    // The kernel runs in the notebook's folder, not in the one where the path was typed.
    PLAINLOOP_MODEL: model?.endsWith(".gguf") && existsSync(model) ? resolve(model) : model,
    PLAINLOOP_BASE_URL: baseUrl,
    PLAINLOOP_RESULTS: results,
    PLAINLOOP_RECORD: undefined,
    PLAINLOOP_REPLAY: undefined,
  };
}
