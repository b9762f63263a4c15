import type { Benchmark } from "./benchmarks/formats.js";
import type { EvaluateOptions } from "./evaluate.js";
import type { Evaluation, Question } from "./types.js";

export type { Benchmark } from "./benchmarks/formats.js";
export { type Comparison, compare } from "./compare.js";
export type { EvaluateOptions } from "./evaluate.js";
export { grade } from "./grade.js";
export { type Reading, readAnswer } from "./read-answer.js";
export { readResults, resultsCsv, scoresCsv } from "./results-csv.js";
export { wilson } from "./statistics.js";
export { summarise } from "./summarise.js";
export type { About, Attempt, Evaluation, Grade, Question, Row, Score, Summary, Value, Verdict } from "./types.js";

// These load on first use, so that a program which only runs the loop does not wait for them.

/** Reads a JSON Lines file of questions, or the questions.jsonl of a folder. */
export async function loadQuestions(path: string, options: { format?: Benchmark } = {}): Promise<Question[]> {
  return (await import("./questions.js")).loadQuestions(path, options);
}

/** Asks every question that has no grade yet, and scores them all. */
export async function evaluate(options: EvaluateOptions): Promise<Evaluation> {
  return (await import("./evaluate.js")).evaluate(options);
}

/** Grades a folder's saved runs again, with no model: after a change to the grader, or to a gold. */
export async function regrade(folder: string, questions: Question[]): Promise<Evaluation> {
  return (await import("./evaluate.js")).regrade(folder, questions);
}
