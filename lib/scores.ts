// From grades to a score, and how much a score on a few questions can tell you.
import type { Grade, Verdict } from "./grade.js";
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
  /** Each call as `tool(arguments)`, one a line, for a person to read. */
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

/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

/** Counts the grades, overall and by category. `repeat` is how many times each question is asked. */
export function summarise(
  rows: Row[],
  repeat = rows.reduce((most, row) => Math.max(most, row.repeat ?? 1), 1),
): Summary {
  const sum = (of: (row: Row) => number): number => rows.reduce((total, row) => total + of(row), 0);
  const categories = [...new Set(rows.map((row) => row.category))];
  return {
    ...score(rows),
    byCategory: Object.fromEntries(categories.map((name) => [name, score(rows.filter((r) => r.category === name))])),
    usage: { inputTokens: sum((row) => row.inputTokens), outputTokens: sum((row) => row.outputTokens) },
    seconds: Math.round(sum((row) => row.seconds * 1000)) / 1000,
    model: [...new Set(rows.map((row) => row.model))].join(", "),
    replayed: rows.filter((row) => row.replayed).length,
    ...passRates(rows, repeat),
  };
}

/** pass@k and pass^k, over the questions that have all their runs. */
function passRates(rows: Row[], repeat: number): Pick<Summary, "repeat" | "passAtK" | "passAllK"> {
  const byId = new Map<string, boolean[]>();
  for (const { id, grade } of rows) byId.set(id, [...(byId.get(id) ?? []), grade === "correct"]);
  const complete = [...byId.values()].filter((runs) => runs.length === repeat);
  const share = (passes: (runs: boolean[]) => boolean): number | undefined =>
    complete.length === 0 ? undefined : complete.filter(passes).length / complete.length;
  return { repeat, passAtK: share((runs) => runs.includes(true)), passAllK: share((runs) => !runs.includes(false)) };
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

const Z = 1.959963984540054;

/** Wilson's 95% interval for a share. Unlike "share ± 2 errors", it holds up for few questions and for scores near 0 or 1. */
export function wilson(successes: number, total: number): Interval {
  const centre = successes + Z ** 2 / 2;
  const spread = Z * Math.sqrt((successes * (total - successes)) / total + Z ** 2 / 4);
  return {
    low: successes === 0 ? 0 : (centre - spread) / (total + Z ** 2),
    high: successes === total ? 1 : (centre + spread) / (total + Z ** 2),
  };
}
