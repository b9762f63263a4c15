import { existsSync } from "node:fs";
import pLimit from "p-limit";
import { InputError } from "../../engine/errors.js";
import { counted } from "../../engine/text.js";
import type { Evaluation, Row } from "../../lib/evaluate.js";
import type { Attempt, Posed, Question } from "../../lib/grade.js";
import { isOutage, posed } from "../../lib/grade.js";
import { saveRun } from "../production/run-file.js";
import { codeRevision } from "../storage/revision.js";
import { attempt, EXCEPTION } from "./attempt.js";
import { contained } from "./contain.js";
import { type About, checkSame, hashesOf, readIdentity, runPath, saveScores, sha256, withFolder } from "./folder.js";
import { openTrials } from "./resume.js";
import type { Grader } from "./row.js";
import type { Solver } from "./solver.js";
import { stopRule } from "./stop.js";
import { gradeTrial, loadTrials, scored, type Trial, type Trials } from "./trials.js";

/** A question as you may write it in code, where the table and the category are optional. */
export type QuestionInput = Omit<Question, "table" | "category"> & Partial<Question>;

export interface EvaluateOptions<Q extends QuestionInput = Question> {
  questions: Q[];
  /** Gives the answer's text, or a whole run. If it throws or never settles, that question is graded `error`. */
  solve(question: Posed<Q>): Attempt | string | Promise<Attempt | string>;
  about: About;
  /** Replaces the built-in grader. */
  grade?: Grader<Q>;
  /** The agent's instructions. Answers that were saved under other instructions are refused. `solver` gives its own. */
  instructions?: string | { method(question: Posed<Q>): string | Promise<string> }["method"];
  /** How many times to ask each question. By default once, or as often as the folder did before. */
  repeat?: number;
  /** A folder to save in. Without it, nothing is written. */
  out?: string;
  /** With true, the folder's answers are reused. With false, they are set aside, even if their evaluation is unfinished. */
  resume?: boolean;
  /** A hash of all that the answers depend on, both code and model. Answers saved with the same one need no `resume`. */
  fingerprint?: string;
  /** How long `solve`, and your own grader, may take on one question. By default there is no limit. */
  deadlineMs?: number;
  concurrency?: number;
  /** Starts no more questions. Give `solve` the same signal to cancel those in flight. */
  signal?: AbortSignal;
  /** Called once a question is graded and saved. `done` counts the reused answers too. */
  onProgress?(progress: { row: Row; done: number; total: number }): void;
  /** Told what becomes of the folder's answers, and of a wait for another process. */
  onStatus?(status: string): void;
}

const CANCELLED = { kind: "aborted", reason: "The evaluation was cancelled." };

/** Asks the questions, grades the answers and scores them. */
export async function evaluate<Q extends QuestionInput = Question>(given: EvaluateOptions<Q>): Promise<Evaluation> {
  const questions = given.questions.map(withDefaults);
  const options = { ...given, questions, grade: graderOf(given) } as EvaluateOptions;
  const { about, grade, out, repeat = 1, concurrency = 1, deadlineMs = 1 } = options;
  checkCount("Concurrency", concurrency);
  checkCount("Repeat", repeat);
  checkCount("The deadline", Math.ceil(deadlineMs));
  if (!out) return askAll(await loadTrials(questions, repeat), options, async () => {});

  const identity = { ...about, hashes: await hashesOf(questions), ownGrader: grade && true };
  return withFolder(out, options, async () => {
    const all = await openTrials(out, identity, options);
    // One write at a time, or older scores could land on top of newer ones.
    const oneAtATime = pLimit(1);
    return askAll(all, options, () => oneAtATime(() => saveScores(out, identity, scored(all))));
  });
}

/** Asks the trials that have no answer yet: first the new ones, then those that failed before. */
async function askAll(all: Trials, options: EvaluateOptions, save: () => Promise<void>): Promise<Evaluation> {
  const { solve, about, grade, out, fingerprint, deadlineMs, concurrency = 1, signal, onProgress, onStatus } = options;
  const reused = await reuse(all.trials, options);
  if (reused > 0) onStatus?.(`Reusing ${counted(reused, "saved answer")} of ${all.trials.length}.`);
  const revision = codeRevision();
  const shouldStop = stopRule();
  let done = reused;
  let stopped: Evaluation["stopped"];

  async function ask(trial: Trial): Promise<void> {
    const { question, repeat } = trial;
    const known = { question: question.question, model: about.model, settings: about.settings };
    const run = await attempt(() => contained(() => solve(posed(question)), deadlineMs), known);
    if (run.stop === "aborted" || (signal?.aborted && run.failure?.kind === EXCEPTION)) {
      stopped ??= CANCELLED;
      return;
    }
    if (shouldStop(run, trial.run !== undefined) && run.failure) stopped ??= { ...run.failure, reason: run.reason };
    const instructionsHash = out && !isOutage(run) ? await hashOfInstructions(question, options) : undefined;
    const saved = { ...run, id: question.id, repeat, revision, instructionsHash, fingerprint };
    if (out) await saveRun(runPath(out, question.id, repeat), saved);
    const row = await gradeTrial(trial, saved, grade);
    await save();
    onProgress?.({ row, done: ++done, total: all.trials.length });
  }

  await save();
  const waiting = [...all.trials.filter(({ run }) => !run), ...all.trials.filter(({ run }) => run && isOutage(run))];
  // After an exception no more questions start, but those in flight are saved before the folder is let go.
  const thrown: unknown[] = [];
  await pLimit(concurrency).map(waiting, async (trial) => {
    if (signal?.aborted) stopped ??= CANCELLED;
    if (!stopped && thrown.length === 0) await ask(trial).catch((error) => thrown.push(error));
  });
  if (thrown.length > 0) throw thrown[0];
  return { ...scored(all), reused, ...(stopped && { stopped }) };
}

/** Grades a folder's saved runs again, with no model: after a change to the grader, or to a gold. */
export async function regrade<Q extends QuestionInput = Question>(
  folder: string,
  given: Q[],
  options: Pick<EvaluateOptions<Q>, "grade" | "deadlineMs" | "onStatus"> = {},
): Promise<Evaluation> {
  const missing = new InputError("missing_file", `${folder} holds no evaluation to regrade.`);
  if (!existsSync(folder)) throw missing;
  const questions = given.map(withDefaults);
  const grade = graderOf(options);
  return withFolder(folder, options, async () => {
    const saved = await readIdentity(folder);
    if (!saved) throw missing;
    const { model, settings, agent, repeat = 1 } = saved;
    const identity = { model, settings, agent, hashes: await hashesOf(questions), ownGrader: grade && true };
    checkSame(folder, { ...saved, hashes: { ...saved.hashes, golds: identity.hashes.golds } }, identity);
    const all = await loadTrials(questions, repeat, folder);
    for (const trial of all.trials) if (trial.run) await gradeTrial(trial, trial.run, grade);
    await saveScores(folder, identity, scored(all));
    return scored(all);
  });
}

/** Grades the saved runs, and counts those that need not be asked again. */
async function reuse(trials: Trial[], options: EvaluateOptions): Promise<number> {
  for (const { question, run } of trials) {
    const now = run && !isOutage(run) && (await hashOfInstructions(question, options));
    if (now && now !== run.instructionsHash) {
      throw new InputError(
        "mixed_results",
        `The agent's instructions have changed since ${options.out} was written, by an edit or by an upgrade of plainloop. Use a new folder to score it as it is now. The saved answers can still be regraded (--regrade), shown and compared.`,
      );
    }
  }
  for (const trial of trials) if (trial.run) await gradeTrial(trial, trial.run, options.grade);
  return trials.filter(({ run }) => run && !isOutage(run)).length;
}

async function hashOfInstructions(question: Question, options: EvaluateOptions): Promise<string | undefined> {
  const instructions = options.instructions ?? (options.solve as Solver).instructions;
  const text = typeof instructions === "function" ? await instructions(posed(question)) : instructions;
  return text === undefined ? undefined : sha256(text);
}

function graderOf<Q>({ grade, deadlineMs }: { grade?: Grader<Q>; deadlineMs?: number }): Grader | undefined {
  return grade && ((question, run) => contained(() => grade(question as Q, run), deadlineMs));
}

function withDefaults(question: QuestionInput): Question {
  const { table = "", category = "uncategorised" } = question;
  return question.table && question.category ? (question as Question) : { ...question, table, category };
}

function checkCount(name: string, count: number): void {
  if (Number.isInteger(count) && count >= 1) return;
  throw new InputError("bad_option", `${name} must be a whole number from 1 up, not ${count}.`);
}
