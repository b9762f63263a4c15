// lib's `evaluate`, with a folder of results plugged in, and made safe for an agent and a grader of your own.
import { existsSync } from "node:fs";
import pLimit from "p-limit";
import { InputError } from "../../engine/errors.js";
import { counted } from "../../engine/text.js";
import type { EvaluateHooks, Evaluation } from "../../lib/evaluate.js";
import * as core from "../../lib/evaluate.js";
import { isOutage, type Posed, posed, type Question } from "../../lib/grade.js";
import type { Run } from "../../lib/types.js";
import { saveRun } from "../production/run-file.js";
import { codeRevision } from "../storage/revision.js";
import { attempt } from "./attempt.js";
import { contained } from "./contain.js";
import type { About, Identity, SavedRun, SavedRuns } from "./folder.js";
import {
  checkSame,
  hashesOf,
  questionsHash,
  readIdentity,
  readRuns,
  runPath,
  saveScores,
  sha256,
  trialKey,
  withFolder,
} from "./folder.js";
import { type Grader, gradesOf } from "./grade.js";
import { openRuns } from "./resume.js";
import type { Solver } from "./solver.js";
import { stopRule } from "./stop.js";

/** A question as you may write it in code, where the table and the category are optional. */
export type QuestionInput = Omit<Question, "table" | "category"> & Partial<Question>;

export interface EvaluateOptions<Q extends QuestionInput = Question>
  extends Omit<core.EvaluationPlan, "questions" | "solve"> {
  questions: Q[];
  /** Gives the answer's text, or a whole run. If it throws or never settles, that question is graded `error`. */
  solve(question: Posed<Q>): Run | string | Promise<Run | string>;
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
  /** Told what becomes of the folder's answers, and of a wait for another process. */
  onStatus?(status: string): void;
}

/** Asks the questions, grades the answers and scores them. */
export async function evaluate<Q extends QuestionInput = Question>(given: EvaluateOptions<Q>): Promise<Evaluation> {
  const questions = given.questions.map(withDefaults);
  const options = { ...given, questions, grade: graderOf(given) } as EvaluateOptions;
  const { about, grade, out, repeat = 1, concurrency = 1, deadlineMs = 1, signal, fingerprint, onStatus } = options;
  checkCount("Concurrency", concurrency);
  checkCount("Repeat", repeat);
  checkCount("The deadline", Math.ceil(deadlineMs));

  const revision = codeRevision();
  const solve = (question: Posed): Promise<Run> => {
    const known = { question: question.question, model: about.model, settings: about.settings };
    return attempt(() => contained(() => options.solve(question), options.deadlineMs), known, signal);
  };
  const hooks = { ...grading(grade, revision), shouldStop: stopRule() };
  if (!out) return described(await core.evaluate({ ...options, solve }, hooks), questions);

  const identity = { ...about, hashes: await hashesOf(questions), ownGrader: grade && true };
  return withFolder(out, options, async () => {
    const saved = await openRuns(out, identity, options);
    const reused = await checkInstructions(saved, options);
    if (reused > 0) onStatus?.(`Reusing ${counted(reused, "saved answer")} of ${questions.length * saved.repeat}.`);

    const keepRun: EvaluateHooks["saveRun"] = async ({ question, repeat }, run) => {
      const instructionsHash = isOutage(run) ? undefined : await hashOfInstructions(question, options);
      const stamped: SavedRun = { ...run, id: question.id, repeat, revision, instructionsHash, fingerprint };
      await saveRun(runPath(out, question.id, repeat), stamped);
    };
    const inFolder = { ...hooks, ...storing(out, identity, saved), saveRun: keepRun };
    return described(await core.evaluate({ ...options, solve, repeat: saved.repeat }, inFolder), questions, saved);
  });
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
    const before = await readIdentity(folder);
    if (!before) throw missing;
    const { model, settings, agent, repeat = 1 } = before;
    const identity = { model, settings, agent, hashes: await hashesOf(questions), ownGrader: grade && true };
    checkSame(folder, { ...before, hashes: { ...before.hashes, golds: identity.hashes.golds } }, identity);
    const saved = await readRuns(questions, repeat, folder);
    // A signal that has already fired lets no question start.
    const plan = { questions, repeat, signal: AbortSignal.abort(), solve: () => Promise.reject() };
    const hooks = { ...grading(grade), ...storing(folder, identity, saved) };
    const { rows, summary, unasked } = await core.evaluate(plan, hooks);
    return described({ rows, summary, unasked }, questions, saved);
  });
}

/** Grades a run, and names the code that asked the model: for a replay or a saved run, that is earlier code. */
function grading(grader?: Grader, liveRevision = ""): EvaluateHooks {
  return {
    async grade(question, run: Run & Partial<SavedRun>) {
      const recordedAt = run.steps.map((step) => step.recordedAt);
      const isReplay = recordedAt.length > 0 && !recordedAt.includes(undefined);
      const revision = isReplay ? [...new Set(recordedAt)].join(" ") : (run.revision ?? liveRevision);
      return { ...(await gradesOf(question, run, grader)), revision };
    },
  };
}

function storing(folder: string, identity: Identity, { runs }: SavedRuns): EvaluateHooks {
  // One write at a time, or older scores could land on top of newer ones.
  const oneAtATime = pLimit(1);
  return {
    savedRun: ({ question: { id }, repeat }) => runs.get(trialKey({ id, repeat })),
    saveScores: (evaluation) => oneAtATime(() => saveScores(folder, identity, evaluation)),
  };
}

function described(evaluation: Evaluation, questions: Question[], saved?: SavedRuns): Evaluation {
  return { ...evaluation, damaged: saved?.damaged ?? [], questionsHash: questionsHash(questions) };
}

/** Refuses answers that were given under other instructions, and counts the rest. */
async function checkInstructions({ runs }: SavedRuns, options: EvaluateOptions): Promise<number> {
  const answers = [...runs.values()].filter((run) => !isOutage(run));
  for (const question of options.questions) {
    const hashes = answers.flatMap(({ id, instructionsHash }) => (id === question.id ? [instructionsHash] : []));
    const now = hashes.length > 0 && (await hashOfInstructions(question, options));
    if (now && hashes.some((hash) => hash !== now)) {
      throw new InputError(
        "mixed_results",
        `The agent's instructions have changed since ${options.out} was written, by an edit or by an upgrade of plainloop. Use a new folder to score it as it is now. The saved answers can still be regraded (--regrade), shown and compared.`,
      );
    }
  }
  return answers.length;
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
