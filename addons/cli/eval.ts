import type { Table } from "../../engine/table/index.js";
import type { Evaluation } from "../../lib/evaluate.js";
import { compare } from "../../lib/evaluate.js";
import type { Question } from "../../lib/questions.js";
import { type Analyst, stage3Analyst, stage4Analyst } from "../analyst/stages.js";
import { type Benchmark, evaluate, loadQuestions, readResults, regrade } from "../evaluation/index.js";
import { solver } from "../evaluation/solver.js";
import { comparisonText, summaryText } from "./eval-view.js";
import type { ModelFlags, OutputFlags, TableFlags } from "./flags.js";
import { analystFor } from "./open-analyst.js";
import { openModel } from "./open-model.js";
import { type CommandFailure, interruption, print, showStatus } from "./output.js";
import { readingOptions } from "./tables.js";

interface EvalFlags extends TableFlags, ModelFlags {
  out: string;
  stage: "3" | "4";
  format?: Benchmark;
  concurrency: number;
  regrade?: boolean;
}

export async function evalCommand(path: string, flags: EvalFlags): Promise<void> {
  const questions = await loadQuestions(path, { format: flags.format });
  const evaluation = flags.regrade ? await regrade(flags.out, questions) : await run(questions, flags);
  const { summary, unasked } = evaluation;
  print(
    flags,
    { ...summary, unasked },
    () => (summary.total > 0 ? `${summaryText(summary)}\n\nSaved in ${flags.out}` : ""),
    earlyStop(evaluation),
  );
}

async function run(questions: Question[], flags: EvalFlags): Promise<Evaluation> {
  const model = await openModel(flags);
  const isNaive = flags.stage === "3";
  const reading = { ...readingOptions(flags), asIs: isNaive || undefined };
  const makeAnalyst = (table: Table): Analyst =>
    analystFor(model, table, flags, isNaive ? stage3Analyst : stage4Analyst);
  const options = JSON.stringify({
    ...reading,
    maxSteps: flags.maxSteps,
    maxTokens: flags.maxTokens,
    maxCost: flags.maxCost,
    coach: flags.coach,
  });
  const signal = interruption();
  return evaluate({
    questions,
    solve: solver(makeAnalyst, reading, signal),
    about: { model: model.name, settings: model.settings, agent: `stage ${flags.stage} ${options}` },
    out: flags.out,
    // The embedded model answers one request at a time, and waiting in line would use up a question's deadline.
    concurrency: model.provider === "embedded" ? 1 : flags.concurrency,
    signal,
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
    .map((word) => word.replace(/\/\/[^/]*@|(?<=^.*:\/\/.*)\?.*/g, (secret) => (secret.startsWith("//") ? "//" : "")));
  const quoted = command.map((word) => (/^[\w./:=,\\-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return { kind: stopped.kind, message: `${stopped.reason} To resume: plainloop ${quoted.join(" ")}` };
}

export async function compareCommand(a: string, b: string, flags: OutputFlags): Promise<void> {
  const comparison = compare(await readResults(a), await readResults(b));
  print(flags, comparison, () => comparisonText(comparison, a, b));
}
