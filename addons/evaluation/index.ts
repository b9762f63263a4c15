import type { Evaluation } from "../../lib/evaluate.js";
import type { Question } from "../../lib/grade.js";
import type { Benchmark } from "../benchmarks/formats.js";
import type { EvaluateOptions, QuestionInput } from "./evaluate.js";

export {
  type Comparison,
  compare,
  type Evaluation,
  type Row,
  type Score,
  type Summary,
} from "../../lib/evaluate.js";
export type { Attempt, Gold, Grade, Question, Verdict } from "../../lib/grade.js";
export type { Interval, Pairs } from "../../lib/statistics.js";
export type { Benchmark } from "../benchmarks/formats.js";
export type { EvaluateOptions, QuestionInput } from "./evaluate.js";
export type { About } from "./folder.js";
export { grade } from "./grade.js";
export { readResults, scoresCsv } from "./results-csv.js";
export { called, type Grader } from "./row.js";
export { type Solver, solver } from "./solver.js";

// These load on first use, so that a program which only runs the loop does not wait for them.

/** Reads a JSON Lines file of questions, or the questions.jsonl of a folder. */
export async function loadQuestions(path: string, options: { format?: Benchmark } = {}): Promise<Question[]> {
  return (await import("./questions.js")).loadQuestions(path, options);
}

/** Asks every question that has no grade yet, and scores them all. */
export async function evaluate<Q extends QuestionInput = Question>(options: EvaluateOptions<Q>): Promise<Evaluation> {
  return (await import("./evaluate.js")).evaluate(options);
}

/** Grades a folder's saved runs again, with no model: after a change to the grader, or to a gold. */
export async function regrade<Q extends QuestionInput = Question>(
  folder: string,
  questions: Q[],
  options: Pick<EvaluateOptions<Q>, "grade"> = {},
): Promise<Evaluation> {
  return (await import("./evaluate.js")).regrade(folder, questions, options);
}
