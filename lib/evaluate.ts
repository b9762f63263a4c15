// From grades to scores: a summary of the rows, and a comparison of two evaluations.

import { InputError } from "../engine/errors.js";
import type { Grade, Verdict } from "./grade.js";
import type { Interval, Pairs } from "./statistics.js";
import { mcnemar, pairedInterval, wilson } from "./statistics.js";
import type { Usage } from "./types.js";

/** One question's outcome: a line of the results CSV. */
export interface Row extends Verdict, Usage {
  id: string;
  category: string;
  question: string;
  gold: string;
  answer: string;
  stop: string;
  steps: number;
  /** Each call as `tool(arguments)`, one a line. */
  calls: string;
  /** The model's time alone, which a replay keeps. */
  seconds: number;
  model: string;
  replayed: boolean;
  /** The code that asked the model. */
  revision: string;
  /** Whether the agent warned that its answer may be wrong. Older files do not say. */
  warned?: boolean;
  /** The grade under the study's own rule. Absent where another grader is used. */
  studyGrade?: Grade;
  /** Which run of the question this is, from 1, when each question is asked several times. */
  repeat?: number;
  /** Set in a file that leaves out the questions' text, to show which questions it is about. */
  questionsHash?: string;
}

export interface Score {
  total: number;
  correct: number;
  wrong: number;
  /** Declines of answerable questions. A right decline is `correct`. */
  declined: number;
  errors: number;
  /** `correct / total`, from 0 to 1. */
  accuracy: number;
  interval: Interval;
  /** How many are correct under the study's rule, when every row has that grade. */
  studyCorrect?: number;
}

export interface Summary extends Score {
  byCategory: Record<string, Score>;
  usage: Usage;
  seconds: number;
  model: string;
  /** How many of the questions were answered from recordings. */
  replayed: number;
  /** The share of questions with at least one correct run (pass@k). */
  passAtK?: number;
  /** The share of questions whose runs are all correct (pass^k). */
  passAllK?: number;
  /** k: how many times each question is asked. */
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

/** Counts the grades, overall and by category, each score with its interval. */
export function summarise(rows: Row[]): Summary {
  const sum = (of: (row: Row) => number): number => rows.reduce((total, row) => total + of(row), 0);
  const categories = [...new Set(rows.map((row) => row.category))];
  return {
    ...score(rows),
    byCategory: Object.fromEntries(categories.map((name) => [name, score(rows.filter((r) => r.category === name))])),
    usage: { inputTokens: sum((row) => row.inputTokens), outputTokens: sum((row) => row.outputTokens) },
    seconds: Math.round(sum((row) => row.seconds * 1000)) / 1000,
    model: [...new Set(rows.map((row) => row.model))].join(", "),
    replayed: rows.filter((row) => row.replayed).length,
  };
}

function score(rows: Row[]): Score {
  const count = (grade: Grade): number => rows.filter((row) => row.grade === grade).length;
  const correct = count("correct");
  // Runs of one question are not independent, so the interval counts each question once.
  const questions = new Set(rows.map((row) => (row.repeat ? row.id : row))).size;
  return {
    total: rows.length,
    correct,
    wrong: count("wrong"),
    declined: count("declined"),
    errors: count("error"),
    accuracy: rows.length === 0 ? 0 : correct / rows.length,
    interval: wilson(correct && (correct * questions) / rows.length, questions),
    ...(rows.every((row) => row.studyGrade) && { studyCorrect: rows.filter((r) => r.studyGrade === "correct").length }),
  };
}

export interface Comparison {
  a: Summary;
  b: Summary;
  /** The questions compared: those with no `error` on either side, since an outage says nothing about an agent. */
  paired: number;
  leftOut: number;
  /** The questions that only one of the two runs has. */
  unshared: number;
  pairs: Pairs;
  /** B's share of right answers minus A's, over the paired questions. */
  difference: number;
  interval: Interval;
  pValue: number;
}

/** Compares two runs on the questions that they share. A repeated question is right if most of its shared runs are. */
export function compare(rowsA: Row[], rowsB: Row[]): Comparison {
  const shared = pairUp(rowsA, rowsB);
  const pairs = { both: 0, onlyA: 0, onlyB: 0, neither: 0 };
  for (const runs of shared) {
    const graded = runs.filter(({ a, b }) => a.grade !== "error" && b.grade !== "error");
    const isRight = (side: "a" | "b"): boolean =>
      graded.filter((run) => run[side].grade === "correct").length > graded.length / 2;
    if (isRight("a")) pairs[isRight("b") ? "both" : "onlyA"]++;
    else if (graded.length > 0) pairs[isRight("b") ? "onlyB" : "neither"]++;
  }
  const paired = pairs.both + pairs.onlyA + pairs.onlyB + pairs.neither;
  if (paired === 0) throw new InputError("nothing_to_compare", "No question has a grade in both runs.");
  return {
    a: summarise(rowsA),
    b: summarise(rowsB),
    paired,
    leftOut: shared.length - paired,
    unshared: new Set([...rowsA, ...rowsB].map((row) => row.id)).size - shared.length,
    pairs,
    difference: (pairs.onlyB - pairs.onlyA) / paired,
    interval: pairedInterval(pairs),
    pValue: mcnemar(pairs),
  };
}

/** For each question that both sides have, its runs side by side. */
function pairUp(rowsA: Row[], rowsB: Row[]): { a: Row; b: Row }[][] {
  const refuse = (why: string): InputError =>
    new InputError("different_questions", `The two runs are not of the same questions: ${why}.`);
  const key = ({ id, repeat = 1 }: Row): string => `${repeat} ${id}`;
  const inB = new Map(rowsB.map((row) => [key(row), row]));
  const byId = new Map<string, { a: Row; b: Row }[]>();
  for (const a of rowsA) {
    const b = inB.get(key(a));
    if (!b) continue;
    // A file of scores alone has no wording to check.
    const worded = a.question !== "" && b.question !== "";
    if (worded && a.question !== b.question) throw refuse(`"${a.id}" is worded differently`);
    if (worded && a.gold !== b.gold) throw refuse(`"${a.id}" has different golds`);
    byId.set(a.id, [...(byId.get(a.id) ?? []), { a, b }]);
  }
  if (byId.size === 0) throw refuse("they have no id in common");
  return [...byId.values()];
}
