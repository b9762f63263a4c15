// `npm run reproduce`: scores the study's three sets, and prints the study, our published run and this run side by side.
import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { Command } from "commander";
import { interruption, reportFailure, showStatus } from "../addons/cli/output.js";
import { chartPng } from "../addons/display/index.js";
import { recorder } from "../addons/models/recording.js";
import { ROOT } from "../addons/storage/revision.js";
import { InputError, messageOf } from "../engine/errors.js";
import { oneLine } from "../engine/text.js";
import { chooseModel, type Evaluation, evaluate, type Model, solver } from "../index.js";
import { withNpmFlags } from "./npm-flags.js";
import { estimateText } from "./reproduce/estimate.js";
import { writeStudyPage } from "./reproduce/page.js";
import { type Outcome, reportChart, reportText, summaryOf } from "./reproduce/report.js";
import { loadSets, type StudySet } from "./reproduce/sets.js";

interface Flags {
  model?: string;
  baseUrl?: string;
  out: string;
  resume?: boolean;
}

async function reproduce(flags: Flags): Promise<void> {
  const isReplay = flags.model === undefined && flags.baseUrl === undefined;
  const model = await (isReplay ? replayedModel() : liveModel(flags));
  const name = isReplay ? "replayed-study" : `reproduce-${model.name.replace(/[^\w.]+/g, "-")}`;
  const folder = resolve(flags.out, name);
  const sets = await loadSets();
  if (isReplay) {
    console.log(`Replaying the recorded replies of ${model.name}. This spends no tokens and takes under a minute.`);
    console.log("To ask a model live, add: -- --model groq:openai/gpt-oss-120b");
    // Only the model's replies are replayed. The tools and the grader run again, so nothing saved is reused.
    for (const { file } of sets) await rm(join(folder, file), { recursive: true, force: true });
  } else if (existsSync(folder) && !flags.resume) {
    const advice = "If the model has not changed, go on with --resume. To start again, add --out DIR.";
    throw new InputError("mixed_results", `${shown(folder)} holds an earlier run. ${advice}`);
  } else {
    console.log(`Asking ${oneLine(model.name)}, live.\n${await estimateText(sets, model, folder)}`);
  }

  const signal = interruption();
  const outcomes: Outcome[] = [];
  let stopped: Evaluation["stopped"];
  for (const set of sets) {
    const evaluation = stopped ? undefined : await runSet(set, model, folder, { signal, isQuiet: isReplay });
    stopped ??= evaluation?.stopped;
    outcomes.push({ set, evaluation });
  }

  const { total, errors } = summaryOf(outcomes);
  if (total > errors) {
    console.log(`\n${reportText(outcomes)}\n\nEvery answer is saved in ${shown(folder)}.`);
    console.log(`To read them with their traces, open ${shown(await writeStudyPage(folder, outcomes))}.`);
  }
  if (stopped)
    throw new InputError(stopped.kind, isReplay ? stopped.reason : `${stopped.reason} To go on, add --resume.`);
  await saveChart(join(folder, "chart.png"), outcomes);
  const failed = outcomes.flatMap(({ evaluation }) => evaluation?.rows ?? []).find(({ grade }) => grade === "error");
  if (failed) throw new InputError("model_error", `Not every question was answered. ${failed.id}: ${failed.why}`);
}

/** It never asks a model and never writes a recording, whatever keys are set. */
function replayedModel(): Promise<Model> {
  const record = recorder({ path: join(ROOT, "results", "recordings.jsonl"), replayOnly: true });
  return chooseModel({ model: "embedded", record, mayDownload: false, temperature: 0 });
}

function liveModel({ model, baseUrl }: Flags): Promise<Model> {
  return chooseModel({ model, baseURL: baseUrl, envFile: join(ROOT, ".env"), temperature: 0, onStatus: showStatus });
}

async function runSet(
  { name, file, questions, analyst }: StudySet,
  model: Model,
  folder: string,
  { signal, isQuiet }: { signal: AbortSignal; isQuiet: boolean },
): Promise<Evaluation> {
  const say = (status: string): void => void (isQuiet || showStatus(`${name}: ${status}`));
  const evaluation = await evaluate({
    questions,
    solve: solver((table) => analyst(model, table), {}, signal),
    about: { model: model.name, settings: model.settings, agent: "ask" },
    out: join(folder, file),
    resume: true,
    signal,
    onStatus: say,
    onProgress: ({ row, done, total }) => say(`[${done}/${total}] ${row.id}: ${row.grade}`),
  }).catch((error) => {
    if (error?.kind !== "mixed_results") throw error;
    throw new InputError(error.kind, `${error.message} To use a new folder, add --out DIR.`);
  });
  for (const note of evaluation.damaged ?? []) say(note);
  return evaluation;
}

/** The scores stand without their chart, which needs a font that a bare server may lack. */
async function saveChart(path: string, outcomes: Outcome[]): Promise<void> {
  try {
    await writeFile(path, await chartPng(reportChart(outcomes)));
    console.log(`The chart is ${shown(path)}.`);
  } catch (error) {
    console.log(`No chart was drawn. ${oneLine(messageOf(error))}`);
  }
}

function shown(path: string): string {
  return relative(".", path).startsWith("..") ? path : relative(".", path);
}

const program = new Command("npm run reproduce --")
  .description("Scores the study's three question sets. With no flag, the published model's replies are replayed.")
  .option("--model <name>", "ask this model live, such as groq:openai/gpt-oss-120b, ollama:NAME or embedded")
  .option("--base-url <url>", "any OpenAI-compatible server (with --model); its key, if any, in PLAINLOOP_API_KEY")
  .option("--out <dir>", "where to make the run's folder", relative(".", join(ROOT, "results", "live")))
  .option("--resume", "go on with a live run, and reuse its answers")
  .action(reproduce);

try {
  await program.parseAsync(withNpmFlags(program), { from: "user" });
} catch (error) {
  reportFailure(error, false);
}
