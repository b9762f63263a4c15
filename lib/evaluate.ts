// The evaluation loop: ask each question, grade its run, and score the grades.
import pLimit from "p-limit";
import { type Gradable, grade, isOutage, type Posed, posed, type Question, type Verdict } from "./grade.js";
import { callsOf } from "./run.js";
import { type Row, type Summary, summarise } from "./scores.js";
import type { Call, Run } from "./types.js";

export interface EvaluationPlan {
  questions: Question[];
  solve(question: Posed): Promise<Run>;
  /** How many times to ask each question. */
  repeat?: number;
  concurrency?: number;
  /** Starts no more questions. Give `solve` the same signal to cancel those in flight. */
  signal?: AbortSignal;
  /** Called once a question is graded and saved. `done` counts the reused answers too. */
  onProgress?(progress: { row: Row; done: number; total: number }): void;
}

/** How other graders and a folder of results plug into `evaluate`. It works with none of them. */
export interface EvaluateHooks {
  /** Grades a run, and may fill in more of its row. */
  grade?(question: Question, run: Run): Promise<Verdict & Partial<Row>>;
  /** The run that an earlier evaluation saved. Its question is asked again only if that run met an outage. */
  savedRun?(trial: Trial): Run | undefined;
  saveRun?(trial: Trial, run: Run): Promise<void>;
  saveScores?(evaluation: Evaluation): Promise<void>;
  /** Whether this run's failure would meet the next question too. */
  shouldStop?(run: Run, failedBefore: boolean): boolean;
}

/** One asking of one question. `repeat` counts from 1, and is absent when each question is asked once. */
export interface Trial {
  question: Question;
  repeat?: number;
}

export interface Evaluation {
  /** In the order of the questions. */
  rows: Row[];
  summary: Summary;
  /** Runs that have no row yet. */
  unasked: number;
  /** How many answers were taken from an earlier evaluation in the same folder. */
  reused?: number;
  /** What is wrong with each saved run that could not be read. */
  damaged?: string[];
  /** The SHA-256 hash of the questions' ids and wording. */
  questionsHash?: string;
  /** Set when it ended early: `aborted`, or the kind of the model's failure, such as `quota` or `auth`. */
  stopped?: { kind: string; reason: string; retryAfterMs?: number };
}

const CANCELLED = { kind: "aborted", reason: "The evaluation was cancelled." };

export async function evaluate(plan: EvaluationPlan, hooks: EvaluateHooks = {}): Promise<Evaluation> {
  const { questions, solve, repeat = 1, concurrency = 1, signal, onProgress } = plan;
  const trials = trialsOf(questions, repeat);
  const rows = new Map<Trial, Row>();
  const [fresh, failed]: [Trial[], Trial[]] = [[], []];
  for (const trial of trials) {
    const run = hooks.savedRun?.(trial);
    if (run) rows.set(trial, await rowOf(trial, run, hooks));
    if (!run || isOutage(run)) (run ? failed : fresh).push(trial);
  }
  const reused = trials.length - fresh.length - failed.length;
  let done = reused;
  let stopped: Evaluation["stopped"];

  function scores(): Evaluation {
    const graded = trials.flatMap((trial) => rows.get(trial) ?? []);
    const unasked = trials.length - graded.length;
    return { rows: graded, summary: summarise(graded, repeat), unasked, reused, ...(stopped && { stopped }) };
  }

  async function ask(trial: Trial): Promise<void> {
    const run = signal?.aborted ? undefined : await solve(posed(trial.question));
    if (!run || run.stop === "aborted") {
      stopped ??= CANCELLED;
      return;
    }
    if (hooks.shouldStop?.(run, rows.has(trial)) && run.failure) stopped ??= { ...run.failure, reason: run.reason };
    await hooks.saveRun?.(trial, run);
    const row = await rowOf(trial, run, hooks);
    rows.set(trial, row);
    await hooks.saveScores?.(scores());
    onProgress?.({ row, done: ++done, total: trials.length });
  }

  await hooks.saveScores?.(scores());
  // After an exception no more questions start, but those in flight are still saved.
  const thrown: unknown[] = [];
  await pLimit(concurrency).map([...fresh, ...failed], async (trial) => {
    if (!stopped && thrown.length === 0) await ask(trial).catch((error) => thrown.push(error));
  });
  if (thrown.length > 0) throw thrown[0];
  return scores();
}

/** Every question once, then every question a second time, and so on. */
export function trialsOf(questions: Question[], repeat: number): Trial[] {
  const rounds = Array.from({ length: repeat }, (_, index) => (repeat > 1 ? { repeat: index + 1 } : {}));
  return rounds.flatMap((round) => questions.map((question) => ({ question, ...round })));
}

/** Grades a run and flattens it. Nothing here comes from the clock, so a replay gives the same row. */
async function rowOf({ question, repeat }: Trial, run: Run & Gradable, hooks: EvaluateHooks): Promise<Row> {
  return {
    id: question.id,
    ...(repeat && { repeat }),
    category: question.category,
    question: question.question,
    gold: typeof question.answer === "string" ? question.answer : JSON.stringify(question.answer),
    answer: run.answer,
    stop: run.stop,
    steps: run.steps.length,
    calls: callsOf(run).map(callText).join("\n"),
    inputTokens: run.usage.inputTokens,
    outputTokens: run.usage.outputTokens,
    seconds: Math.round(run.steps.reduce((total, step) => total + step.ms, 0)) / 1000,
    model: run.model,
    replayed: run.steps.length > 0 && run.steps.every((step) => step.recordedAt !== undefined),
    revision: "",
    warned: Array.isArray(run.warnings) && run.warnings.length > 0,
    ...(await (hooks.grade ?? grade)(question, run)),
  };
}

function callText({ tool, args, error }: Call): string {
  return `${tool}(${JSON.stringify(args) ?? ""})${error ? ` -> ${error.kind}` : ""}`;
}
