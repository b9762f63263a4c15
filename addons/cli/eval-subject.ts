// What `eval` scores: a module of your own, or the analyst.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../engine/errors.js";
import { stage3Analyst, stage4Analyst } from "../../lib/analyst.js";
import type { Question } from "../../lib/grade.js";
import { safeMessageOf } from "../evaluation/attempt.js";
import { contained } from "../evaluation/contain.js";
import { sha256 } from "../evaluation/folder.js";
import { type EvaluateOptions, solver } from "../evaluation/index.js";
import { readText } from "../evaluation/read-text.js";
import { chooseModel } from "../models/choose.js";
import { ROOT } from "../storage/revision.js";
import { type ModelFlags, type TableFlags, withFlags } from "./flags.js";
import { showStatus } from "./output.js";
import { readingOptions } from "./tables.js";

export type Subject = Omit<EvaluateOptions, "questions">;

export interface AnalystFlags extends TableFlags, ModelFlags {
  stage: "3" | "4";
}

/** A module is known by its text, so that a folder never mixes answers from before and after an edit. */
export async function ownSubject(file: string, deadlineSeconds = 600): Promise<Subject> {
  const agent = `module with the hash ${sha256(await readText(file)).slice(0, 12)}`;
  const deadlineMs = deadlineSeconds * 1000;
  const loaded = await contained(() => load(resolve(file)), Math.max(deadlineMs, 600_000)).catch((error) => {
    throw new InputError("bad_agent", `${file} cannot be loaded. ${safeMessageOf(error)}`);
  });
  const { default: solve, grade, instructions, about } = loaded;
  if (typeof solve !== "function") {
    throw new InputError("bad_agent", `${file} needs a default export: a function from a question to text or a run.`);
  }
  return { solve, grade, instructions, deadlineMs, about: { model: "", settings: {}, agent, ...about } };
}

async function load(path: string): Promise<Partial<Subject> & { default?: Subject["solve"] }> {
  if (!/\.[cm]?ts$/.test(path)) return import(pathToFileURL(path).href);
  const { createJiti } = await import("jiti");
  return createJiti(path, { fsCache: false, tsconfigPaths: true }).import(path);
}

export async function analystSubject(
  questions: Question[],
  flags: AnalystFlags,
  signal: AbortSignal,
): Promise<Subject> {
  const bare = questions.find(({ table }) => !table);
  if (bare) throw new InputError("bad_questions", `Question ${bare.id} has no "table". Add one, or give --agent FILE.`);
  const model = await chooseModel({ model: flags.model, baseURL: flags.baseUrl, temperature: 0, onStatus: showStatus });

  const isNaive = flags.stage === "3";
  const reading = { ...readingOptions(flags), asIs: isNaive || undefined };
  const stage = isNaive ? stage3Analyst : stage4Analyst;
  const { maxSteps, maxTokens, maxCost, minConfidence, instructions, deadline, price } = flags;
  const options = JSON.stringify({ ...reading, maxSteps, maxTokens, maxCost, minConfidence });
  // The published weights are pinned by this code. A server or a model file can change under the same name.
  const isPinned = model.provider === "embedded" && /^embedded(:\w+)?$/i.test(flags.model ?? "embedded");
  return {
    solve: solver((table) => withFlags(stage(model, table), flags), reading, signal),
    about: { model: model.name, settings: model.settings, agent: `stage ${flags.stage} ${options}` },
    fingerprint: isPinned ? sha256(JSON.stringify([ownCode(), instructions, deadline, price])) : undefined,
    // The embedded model answers one request at a time, and waiting in line would use up a question's deadline.
    ...(model.provider === "embedded" && { concurrency: 1 }),
  };
}

/** The text of the code that is running. A revision would not do, as a build can be older than its checkout. */
function ownCode(): string[] {
  return (import.meta.url.endsWith(".ts") ? ["lib", "engine", "addons"] : ["dist"]).flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /\.[jt]s$/.test(name))
      .sort()
      .map((name) => readFileSync(join(ROOT, folder, name), "utf8")),
  );
}
