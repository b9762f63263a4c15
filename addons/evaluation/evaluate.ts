import pLimit from "p-limit";
import { InputError } from "../../engine/errors.js";
import { counted } from "../../engine/text.js";
import type { Evaluation, Row } from "../../lib/evaluate.js";
import type { Attempt, Question } from "../../lib/grade.js";
import { isOutage } from "../../lib/grade.js";
import { codeRevision } from "../storage/revision.js";
import { attempt, EXCEPTION } from "./attempt.js";
import { type About, checkSame, claimFolder, hashesOf, readIdentity, saveRun, saveScores, sha256 } from "./folder.js";
import { hitPassingOutage, stopRule, withRetries } from "./retry.js";
import type { Grader } from "./row.js";
import type { Solver } from "./solver.js";
import { gradeTrial, loadTrials, scored, type Trial } from "./trials.js";

/** A question as you may write it in code, where the table and the category are optional. */
export type QuestionInput = Omit<Question, "table" | "category"> & Partial<Question>;

export interface EvaluateOptions<Q extends QuestionInput = Question> {
  questions: Q[];
  /** Gives the answer's text, or a whole run. If it throws, that question is graded `error`. */
  solve(question: Q): Attempt | string | Promise<Attempt | string>;
  about: About;
  /** Replaces the built-in grader. */
  grade?: Grader<Q>;
  /** The agent's instructions. Answers that were saved under other instructions are refused. `solver` gives its own. */
  instructions?: string | ((question: Q) => string | Promise<string>);
  /** How many times to ask each question. By default once, or as often as the folder did before. */
  repeat?: number;
  /** A folder to save in and resume from. Without it, nothing is written. */
  out?: string;
  concurrency?: number;
  /** Starts no more questions. Give `solve` the same signal to cancel those in flight. */
  signal?: AbortSignal;
  /** Called once a question is graded and saved. `done` counts the reused answers too. */
  onProgress?(progress: { row: Row; done: number; total: number }): void;
  /** Told how many answers are reused, and of each wait before a question is asked again. */
  onStatus?(status: string): void;
}

const CANCELLED = { kind: "aborted", reason: "The evaluation was cancelled." };

export async function evaluate<Q extends QuestionInput>(given: EvaluateOptions<Q>): Promise<Evaluation> {
  const options = { ...given, questions: given.questions.map(withDefaults) } as EvaluateOptions;
  const { questions, solve, about, grade, out, concurrency = 1, signal, onProgress, onStatus } = options;
  checkCount("Concurrency", concurrency);
  checkCount("Repeat", options.repeat ?? 1);

  const identity = out ? { ...about, hashes: await hashesOf(questions), ownGrader: grade && true } : undefined;
  const savedRepeat = out && identity ? await claimFolder(out, identity) : undefined;
  const all = await loadTrials(questions, options.repeat ?? savedRepeat ?? 1, out);
  const reused = await reuse(all.trials, options);
  if (reused > 0) onStatus?.(`Reusing ${counted(reused, "saved answer")} of ${all.trials.length}.`);

  // One write at a time, or older scores could land on top of newer ones.
  const oneAtATime = pLimit(1);
  const save = async (): Promise<unknown> =>
    out && identity && oneAtATime(() => saveScores(out, identity, scored(all)));
  const revision = codeRevision();
  const shouldStop = stopRule();
  let done = reused;
  let stopped: Evaluation["stopped"];

  async function ask(trial: Trial): Promise<void> {
    const { question, repeat } = trial;
    const known = { question: question.question, model: about.model, settings: about.settings };
    const run = await withRetries(() => attempt(() => solve(question), known), options);
    if (run.stop === "aborted" || (signal?.aborted && (hitPassingOutage(run) || run.failure?.kind === EXCEPTION))) {
      stopped ??= CANCELLED;
      return;
    }
    if (shouldStop(run, trial.run !== undefined) && run.failure) stopped ??= { ...run.failure, reason: run.reason };
    const instructionsHash = out && !isOutage(run) ? await hashOfInstructions(question, options) : undefined;
    const saved = { ...run, id: question.id, repeat, revision, instructionsHash };
    if (out) await saveRun(out, saved);
    const row = await gradeTrial(trial, saved, grade);
    await save();
    onProgress?.({ row, done: ++done, total: all.trials.length });
  }

  await save();
  const waiting = [...all.trials.filter(({ run }) => !run), ...all.trials.filter(({ run }) => run && isOutage(run))];
  await forEach(waiting, concurrency, async (trial) => {
    if (signal?.aborted) stopped ??= CANCELLED;
    if (!stopped) await ask(trial);
  });
  return { ...scored(all), reused, ...(stopped && { stopped }) };
}

export async function regrade<Q extends QuestionInput>(
  folder: string,
  given: Q[],
  { grade }: Pick<EvaluateOptions<Q>, "grade"> = {},
): Promise<Evaluation> {
  const saved = await readIdentity(folder);
  if (!saved) throw new InputError("missing_file", `${folder} holds no evaluation to regrade.`);
  const questions = given.map(withDefaults);
  const { model, settings, agent, repeat = 1 } = saved;
  const identity = { model, settings, agent, hashes: await hashesOf(questions), ownGrader: grade && true };
  checkSame(folder, { ...saved, hashes: { ...saved.hashes, golds: identity.hashes.golds } }, identity);
  const all = await loadTrials(questions, repeat, folder);
  for (const trial of all.trials) if (trial.run) await gradeTrial(trial, trial.run, grade as Grader | undefined);
  await saveScores(folder, identity, scored(all));
  return scored(all);
}

/** Grades the saved runs, and counts those that need not be asked again. */
async function reuse(trials: Trial[], options: EvaluateOptions): Promise<number> {
  for (const { question, run } of trials) {
    const now = run && !isOutage(run) && (await hashOfInstructions(question, options));
    // A run that was saved with no hash still holds the instructions themselves.
    if (now && now !== (run.instructionsHash ?? sha256(run.instructions ?? ""))) {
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
  const text = typeof instructions === "function" ? await instructions(question) : instructions;
  return text === undefined ? undefined : sha256(text);
}

function withDefaults(question: QuestionInput): Question {
  const { table = "", category = "uncategorised" } = question;
  return question.table && question.category ? (question as Question) : { ...question, table, category };
}

function checkCount(name: string, count: number): void {
  if (Number.isInteger(count) && count >= 1) return;
  throw new InputError("bad_option", `${name} must be a whole number from 1 up, not ${count}.`);
}

/** Works on several items at once. After an exception it starts no more, but lets those in flight finish. */
async function forEach<Item>(items: Item[], concurrency: number, work: (item: Item) => Promise<void>): Promise<void> {
  const queue = items.values();
  const thrown: unknown[] = [];
  const worker = async (): Promise<void> => {
    for (const item of queue) if (thrown.length === 0) await work(item).catch((error) => thrown.push(error));
  };
  await Promise.all(items.slice(0, concurrency).map(worker));
  if (thrown.length > 0) throw thrown[0];
}
