import { Console } from "node:console";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../engine/errors.js";
import type { Table } from "../../engine/table/index.js";
import { compare, type Evaluation, type Row } from "../../lib/evaluate.js";
import type { Question } from "../../lib/grade.js";
import { type Analyst, stage3Analyst, stage4Analyst } from "../analyst/stages.js";
import { safeMessageOf } from "../evaluation/attempt.js";
import { readIdentity, sha256 } from "../evaluation/folder.js";
import {
  type Benchmark,
  type EvaluateOptions,
  evaluate,
  loadQuestions,
  readResults,
  regrade,
} from "../evaluation/index.js";
import { readText } from "../evaluation/read-text.js";
import { solver } from "../evaluation/solver.js";
import { chooseModel } from "../models/choose.js";
import { comparisonText, evaluationText, SIGNIFICANT } from "./eval-view.js";
import type { ModelFlags, OutputFlags, TableFlags } from "./flags.js";
import { analystFor } from "./open-analyst.js";
import { type CommandFailure, interruption, print, showStatus } from "./output.js";
import { readingOptions } from "./tables.js";

interface EvalFlags extends TableFlags, ModelFlags {
  out: string;
  stage: "3" | "4";
  agent?: string;
  format?: Benchmark;
  concurrency: number;
  repeat?: number;
  minScore?: number;
  regrade?: boolean;
}

type Subject = Omit<EvaluateOptions, "questions">;

export async function evalCommand(path: string, flags: EvalFlags): Promise<void> {
  // What your agent prints must not get into the JSON.
  if (flags.json) globalThis.console = new Console(process.stderr);
  const questions = await loadQuestions(path, { format: flags.format });
  const own = flags.agent === undefined ? undefined : await loadAgent(flags.agent);
  const evaluation = flags.regrade ? await regrade(flags.out, questions, own) : await run(questions, flags, own);
  const { summary, unasked, reused, damaged } = evaluation;
  print(
    flags,
    { ...summary, unasked, reused, damaged },
    () => `${evaluationText(evaluation)}\n\nSaved in ${flags.out}`,
    earlyStop(evaluation) ?? belowMinimum(evaluation, flags.minScore),
  );
}

async function run(questions: Question[], flags: EvalFlags, own?: Subject): Promise<Evaluation> {
  const { out, repeat, concurrency } = flags;
  const signal = interruption();
  return evaluate({
    ...{ questions, out, repeat, concurrency, signal, onStatus: showStatus },
    ...(own ?? (await analystSubject(questions, flags, signal))),
    onProgress: ({ row, done, total }) => showStatus(`[${done}/${total}] ${row.id}: ${row.grade}`),
  });
}

/** A module is known by its text, so that a folder never mixes answers from before and after an edit. */
async function loadAgent(file: string): Promise<Subject> {
  const agent = `module with the hash ${sha256(await readText(file)).slice(0, 12)}`;
  const loaded = await import(pathToFileURL(resolve(file)).href).catch((error) => {
    throw new InputError("bad_agent", `${file} cannot be loaded. ${safeMessageOf(error)}`);
  });
  const { default: solve, grade, instructions, about } = loaded;
  if (typeof solve !== "function") {
    throw new InputError("bad_agent", `${file} needs a default export: a function from a question to text or a run.`);
  }
  return { solve, grade, instructions, about: { model: "", settings: {}, agent, ...about } };
}

async function analystSubject(questions: Question[], flags: EvalFlags, signal: AbortSignal): Promise<Subject> {
  const bare = questions.find(({ table }) => !table);
  if (bare) throw new InputError("bad_questions", `Question ${bare.id} has no "table". Add one, or give --agent FILE.`);
  // A folder that was started at the provider's default temperature is finished at it too.
  const saved = await readIdentity(flags.out);
  const temperature = saved && saved.settings.temperature === undefined ? undefined : 0;
  const model = await chooseModel({ model: flags.model, baseURL: flags.baseUrl, temperature, onStatus: showStatus });

  const isNaive = flags.stage === "3";
  const reading = { ...readingOptions(flags), asIs: isNaive || undefined };
  const makeAnalyst = (table: Table): Analyst =>
    analystFor(model, table, flags, isNaive ? stage3Analyst : stage4Analyst);
  const { maxSteps, maxTokens, maxCost, minConfidence } = flags;
  const options = JSON.stringify({ ...reading, maxSteps, maxTokens, maxCost, minConfidence });
  return {
    solve: solver(makeAnalyst, reading, signal),
    about: { model: model.name, settings: model.settings, agent: `stage ${flags.stage} ${options}` },
    // The embedded model answers one request at a time, and waiting in line would use up a question's deadline.
    ...(model.provider === "embedded" && { concurrency: 1 }),
  };
}

/** An evaluation that was cut short, or that never heard from the model, is a failure with a way to go on. */
function earlyStop({ stopped, rows }: Evaluation): CommandFailure | undefined {
  const isSilent = rows.length > 0 && rows.every(({ grade }) => grade === "error");
  if (!stopped)
    return isSilent ? { kind: "model_error", message: `No question was answered. ${rows[0]?.why}` } : undefined;
  const command = process.argv
    .slice(2)
    .map((word) => word.replace(/\/\/[^/]*@|(?<=^.*:\/\/.*)\?.*/g, (secret) => (secret.startsWith("//") ? "//" : "")));
  const quoted = command.map((word) => (/^[\w./:=,\\-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return { kind: stopped.kind, message: `${stopped.reason} To resume: plainloop ${quoted.join(" ")}` };
}

/** Errors and unasked questions count as not correct, so an unfinished evaluation cannot pass on its easy part. */
function belowMinimum({ summary: { correct, total }, unasked }: Evaluation, least = 0): CommandFailure | undefined {
  if (correct / (total + unasked) >= least) return undefined;
  return {
    kind: "below_min_score",
    message: `The score is ${correct}/${total + unasked}, below the minimum of ${least}.`,
  };
}

export async function compareCommand(
  a: string,
  b: string,
  flags: OutputFlags & { failOnDrop?: boolean },
): Promise<void> {
  const [rowsA, rowsB] = [await readResults(a), await readResults(b)];
  const comparison = compare(rowsA, rowsB);
  print(flags, comparison, () => comparisonText(comparison, a, b), flags.failOnDrop ? drop(rowsA, rowsB) : undefined);
}

/** Here B's errors count as wrong, or an agent that crashes on most questions would pass. */
function drop(rowsA: Row[], rowsB: Row[]): CommandFailure | undefined {
  const strictB = rowsB.map((row): Row => (row.grade === "error" ? { ...row, grade: "wrong" } : row));
  const { difference, pValue, pairs } = compare(rowsA, strictB);
  if (difference >= 0 || pValue >= SIGNIFICANT) return undefined;
  const message = `B is significantly worse than A. Counting its errors, it lost ${pairs.onlyA} questions and gained ${pairs.onlyB}.`;
  return { kind: "significant_drop", message };
}
