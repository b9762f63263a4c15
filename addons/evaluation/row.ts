// From a run to its graded row.
import { isDeepStrictEqual } from "node:util";
import type { Row } from "../../lib/evaluate.js";
import { type Attempt, GRADES, isOutage, type Question, type Verdict } from "../../lib/grade.js";
import { callsOf } from "../../lib/run.js";
import type { Call, Run } from "../../lib/types.js";
import { safeMessageOf } from "./attempt.js";
import { grade } from "./grade.js";
import { studyGrade } from "./study-grade.js";

/** Your own grading rule. `true` means correct and `false` means wrong. A run that was cut short never reaches it. */
export type Grader<Q = Question> = (question: Q, run: Attempt) => Verdict | boolean | Promise<Verdict | boolean>;

/** Whether the model asked for this tool, with at least these arguments. A call that failed or awaits approval counts. */
export function called(run: Pick<Run, "steps">, tool: string, args: Record<string, unknown> = {}): boolean {
  const hasArgs = (call: Call): boolean =>
    Object.entries(args).every(([name, value]) => isDeepStrictEqual(Object(call.args)[name], value));
  return callsOf(run).some((call) => call.tool === tool && hasArgs(call));
}

/** Grades a run and flattens it. Nothing here comes from the clock, so a replay gives the same row. */
export async function toRow(question: Question, run: Attempt, liveRevision: string, grader?: Grader): Promise<Row> {
  const recordedAt = [...new Set(run.steps.flatMap((step) => step.recordedAt ?? []))];
  const replayed = run.steps.length > 0 && run.steps.every((step) => step.recordedAt !== undefined);
  return {
    id: question.id,
    category: question.category,
    question: question.question,
    gold: typeof question.answer === "string" ? question.answer : JSON.stringify(question.answer),
    answer: run.answer,
    ...(await verdictOn(question, run, grader)),
    stop: run.stop,
    steps: run.steps.length,
    calls: callsOf(run).map(callText).join("\n"),
    inputTokens: run.usage.inputTokens,
    outputTokens: run.usage.outputTokens,
    seconds: Math.round(run.steps.reduce((total, step) => total + step.ms, 0)) / 1000,
    model: run.model,
    replayed,
    revision: replayed ? recordedAt.join(" ") : liveRevision,
    warned: "warnings" in run && Array.isArray(run.warnings) && run.warnings.length > 0,
    // The study's rule is about questions on a table, and a benchmark has a rule of its own.
    ...(question.table && !question.official && !grader && { studyGrade: studyGrade(question, run) }),
  };
}

async function verdictOn(question: Question, run: Attempt, grader: Grader = grade): Promise<Verdict> {
  if (isOutage(run)) return { grade: "error", why: `${grade(question, run).why} ${run.reason}`.trim() };
  try {
    const said = await grader(question, run);
    if (typeof said === "boolean") return { grade: said ? "correct" : "wrong", why: `The grader returned ${said}.` };
    if (GRADES.includes(said?.grade)) return { grade: said.grade, why: said.why ?? "" };
    return { grade: "error", why: "The grader must return true, false or { grade, why }." };
  } catch (error) {
    return { grade: "error", why: `The grader failed. ${safeMessageOf(error)}` };
  }
}

function callText({ tool, args, error }: Call): string {
  return `${tool}(${JSON.stringify(args) ?? ""})${error ? ` -> ${error.kind}` : ""}`;
}
