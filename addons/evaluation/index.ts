export {
  type Comparison,
  compare,
  type Evaluation,
  type Row,
  type Score,
  type Summary,
} from "../../lib/evaluate.js";
export type { Attempt, Gold, Grade, Posed, Question, Verdict } from "../../lib/grade.js";
export type { Interval, Pairs } from "../../lib/statistics.js";
export type { Benchmark } from "../benchmarks/formats.js";
export { type EvaluateOptions, evaluate, type QuestionInput, regrade } from "./evaluate.js";
export type { About } from "./folder.js";
export { grade } from "./grade.js";
export { loadQuestions } from "./questions.js";
export { readResults, scoresCsv } from "./results-csv.js";
export { called, type Grader } from "./row.js";
export { type Solver, solver } from "./solver.js";
