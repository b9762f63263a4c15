// From graded runs to scores: a row for each question, a summary of the rows, and a comparison of two runs.

import { InputError } from "../engine/errors.js";
import type { Attempt, Grade, Question, Verdict } from "./questions.js";
import type { Interval, Pairs } from "./statistics.js";
import { mcnemar, pairedInterval, wilson } from "./statistics.js";
import type { Call, Run, Usage } from "./types.js";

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
  /** Only in a file of scores alone, where it stands in for the questions' text. */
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
}

/** What is being scored. One folder of results holds one of these. */
export interface About {
  model: string;
  settings: Run["settings"];
  /** The agent's name and options. */
  agent: string;
}

export interface Evaluation {
  /** In the order of the questions. */
  rows: Row[];
  summary: Summary;
  /** Questions that have no row yet. */
  unasked: number;
  /** The SHA-256 hash of the questions' ids and wording. */
  questionsHash?: string;
  /** Set when it ended early: `aborted`, or the kind of the model's failure, such as `quota` or `auth`. */
  stopped?: { kind: string; reason: string; retryAfterMs?: number };
}

/** Flattens a graded run. Nothing here comes from the clock, so a replay gives the same row. */
export function toRow(question: Question, run: Attempt, verdict: Verdict, liveRevision: string): Row {
  const recordedAt = [...new Set(run.steps.flatMap((step) => step.recordedAt ?? []))];
  const replayed = run.steps.length > 0 && run.steps.every((step) => step.recordedAt !== undefined);
  return {
    id: question.id,
    category: question.category,
    question: question.question,
    gold: typeof question.answer === "string" ? question.answer : JSON.stringify(question.answer),
    answer: run.answer,
    ...verdict,
    stop: run.stop,
    steps: run.steps.length,
    calls: run.steps.flatMap((step) => step.calls.map(callText)).join("\n"),
    inputTokens: run.usage.inputTokens,
    outputTokens: run.usage.outputTokens,
    seconds: Math.round(run.steps.reduce((total, step) => total + step.ms, 0)) / 1000,
    model: run.model,
    replayed,
    revision: replayed ? recordedAt.join(" ") : liveRevision,
    warned: "warnings" in run && Array.isArray(run.warnings) && run.warnings.length > 0,
  };
}

function callText({ tool, args, error }: Call): string {
  return `${tool}(${JSON.stringify(args) ?? ""})${error ? ` -> ${error.kind}` : ""}`;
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
  return {
    total: rows.length,
    correct,
    wrong: count("wrong"),
    declined: count("declined"),
    errors: count("error"),
    accuracy: rows.length === 0 ? 0 : correct / rows.length,
    interval: wilson(correct, rows.length),
    ...(rows.every((row) => row.studyGrade) && { studyCorrect: rows.filter((r) => r.studyGrade === "correct").length }),
  };
}

export interface Comparison {
  a: Summary;
  b: Summary;
  /** The questions compared: those with no `error` on either side, since an outage says nothing about an agent. */
  paired: number;
  leftOut: number;
  pairs: Pairs;
  /** B's share of right answers minus A's, over the paired questions. */
  difference: number;
  interval: Interval;
  pValue: number;
}

/** Compares two runs of the same questions, question by question. */
export function compare(rowsA: Row[], rowsB: Row[]): Comparison {
  const graded = pairUp(rowsA, rowsB).filter((pair) => pair.every((row) => row.grade !== "error"));
  if (graded.length === 0) throw new InputError("nothing_to_compare", "No question has a grade in both runs.");

  const count = (rightA: boolean, rightB: boolean): number =>
    graded.filter(([a, b]) => (a.grade === "correct") === rightA && (b.grade === "correct") === rightB).length;
  const pairs = {
    both: count(true, true),
    onlyA: count(true, false),
    onlyB: count(false, true),
    neither: count(false, false),
  };
  return {
    a: summarise(rowsA),
    b: summarise(rowsB),
    paired: graded.length,
    leftOut: rowsA.length - graded.length,
    pairs,
    difference: (pairs.onlyB - pairs.onlyA) / graded.length,
    interval: pairedInterval(pairs),
    pValue: mcnemar(pairs),
  };
}

function pairUp(rowsA: Row[], rowsB: Row[]): [Row, Row][] {
  const refuse = (why: string): InputError =>
    new InputError("different_questions", `The two runs are not of the same questions: ${why}.`);
  if (rowsA.length !== rowsB.length) throw refuse(`one has ${rowsA.length} and the other ${rowsB.length}`);

  const unpaired = new Map(rowsB.map((row) => [row.id, row]));
  return rowsA.map((a) => {
    const b = unpaired.get(a.id);
    if (!b) throw refuse(`only the first has "${a.id}"`);
    // A file of scores alone has no wording to check.
    const worded = a.question !== "" && b.question !== "";
    if (worded && a.question !== b.question) throw refuse(`"${a.id}" is worded differently`);
    if (worded && a.gold !== b.gold) throw refuse(`"${a.id}" has different golds`);
    unpaired.delete(a.id);
    return [a, b];
  });
}
