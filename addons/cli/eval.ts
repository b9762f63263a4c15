import { Console } from "node:console";
import { basename, dirname } from "node:path";
import type { Evaluation } from "../../lib/evaluate.js";
import type { Question } from "../../lib/grade.js";
import type { Row } from "../../lib/scores.js";
import { compare, SIGNIFICANT } from "../evaluation/compare.js";
import { readIdentity } from "../evaluation/folder.js";
import { type Benchmark, evaluate, loadQuestions, readResults, regrade } from "../evaluation/index.js";
import { RESULTS_FILE } from "../evaluation/results-csv.js";
import { exitWithVerdict } from "./eval-exit.js";
import { type AnalystFlags, analystSubject, ownSubject, type Subject } from "./eval-subject.js";
import { comparisonText, evaluationText } from "./eval-view.js";
import type { OutputFlags } from "./flags.js";
import { type CommandFailure, interruption, print, showStatus } from "./output.js";

interface EvalFlags extends AnalystFlags {
  out: string;
  agent?: string;
  format?: Benchmark;
  concurrency: number;
  repeat?: number;
  minScore?: number;
  resume?: boolean;
  regrade?: boolean;
}

export function evalCommand(path: string, flags: EvalFlags): Promise<void> {
  // What your agent prints must not get into the JSON.
  if (flags.json) globalThis.console = new Console(process.stderr);
  return exitWithVerdict(flags.json ?? false, () => score(path, flags));
}

async function score(path: string, flags: EvalFlags): Promise<void> {
  const questions = await loadQuestions(path, { format: flags.format });
  const own = flags.agent === undefined ? undefined : await ownSubject(flags.agent, flags.deadline);
  const evaluation = flags.regrade
    ? await regrade(flags.out, questions, { ...own, onStatus: showStatus })
    : await run(questions, flags, own);
  const { summary, unasked, reused, damaged } = evaluation;
  print(
    flags,
    { ...summary, unasked, reused, damaged },
    () => `${evaluationText(evaluation)}\n\nSaved in ${flags.out}`,
    earlyStop(evaluation) ?? belowMinimum(evaluation, flags.minScore),
  );
}

async function run(questions: Question[], flags: EvalFlags, own?: Subject): Promise<Evaluation> {
  const { out, repeat, concurrency, resume } = flags;
  const signal = interruption();
  return evaluate({
    ...{ questions, out, repeat, concurrency, resume, signal, onStatus: showStatus },
    ...(own ?? (await analystSubject(questions, flags, signal))),
    onProgress: ({ row, done, total }) => showStatus(`[${done}/${total}] ${row.id}: ${row.grade}`),
  });
}

/** An evaluation that was cut short, or that never heard from the model, is a failure with a way to go on. */
function earlyStop({ stopped, rows }: Evaluation): CommandFailure | undefined {
  const isSilent = rows.length > 0 && rows.every(({ grade }) => grade === "error");
  if (!stopped)
    return isSilent ? { kind: "model_error", message: `No question was answered. ${rows[0]?.why}` } : undefined;
  const command = process.argv
    .slice(2)
    .filter((word) => !/^--(no-)?resume$/.test(word))
    .map((word) => word.replace(/\/\/[^/]*@|(?<=^.*:\/\/.*)\?.*/g, (secret) => (secret.startsWith("//") ? "//" : "")));
  const quoted = command.map((word) => (/^[\w./:=,\\-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return { kind: stopped.kind, message: `${stopped.reason} To resume: plainloop ${quoted.join(" ")} --resume` };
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
  const failure = flags.failOnDrop ? (drop(rowsA, rowsB) ?? (await unfinished(b))) : undefined;
  print(flags, comparison, () => comparisonText(comparison, a, b), failure);
}

/** Only shared questions are compared, so an evaluation that ended early would pass on those that it reached. */
async function unfinished(path: string): Promise<CommandFailure | undefined> {
  const { unasked } = (await readIdentity(basename(path) === RESULTS_FILE ? dirname(path) : path)) ?? {};
  return unasked
    ? { kind: "unfinished_evaluation", message: `B is unfinished. Not asked yet: ${unasked}.` }
    : undefined;
}

/** Here B's errors count as wrong, or an agent that crashes on most questions would pass. */
function drop(rowsA: Row[], rowsB: Row[]): CommandFailure | undefined {
  const strictB = rowsB.map((row): Row => (row.grade === "error" ? { ...row, grade: "wrong" } : row));
  const { difference, pValue, pairs } = compare(rowsA, strictB);
  if (difference >= 0 || pValue >= SIGNIFICANT) return undefined;
  const message = `B is significantly worse than A. Counting its errors, it lost ${pairs.onlyA} questions and gained ${pairs.onlyB}.`;
  return { kind: "significant_drop", message };
}
