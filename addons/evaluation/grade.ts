// lib's `grade`, with the benchmarks' rules and the reading of prose plugged in.
import { isDeepStrictEqual } from "node:util";
import { type Reading, readValue, splitReply } from "../../lib/answer.js";
import type { Asked, Gradable, Question, Verdict } from "../../lib/grade.js";
import * as core from "../../lib/grade.js";
import { resultsOf } from "../../lib/result.js";
import { callsOf } from "../../lib/run.js";
import type { Row } from "../../lib/scores.js";
import type { Call, Run } from "../../lib/types.js";
import { gradeOfficially } from "../benchmarks/official.js";
import { gradeProse } from "../prose/grade.js";
import { inferReading } from "../prose/infer.js";
import { safeMessageOf } from "./attempt.js";
import { studyGrade } from "./study-grade.js";

/** Your own grading rule. `true` means correct and `false` means wrong. A run that was cut short never reaches it. */
export type Grader<Q = Question> = (question: Q, run: Run & Gradable) => Verdict | boolean | Promise<Verdict | boolean>;

/** Grades one run. A public benchmark's question is graded by that benchmark's own rule. */
export function grade(question: Asked, run: Gradable): Verdict {
  return core.grade(question, run, {
    prose: gradeProse,
    official: (rule) => gradeOfficially(rule, readingOf(question, run), run.answer),
  });
}

/** What a run commits to. An agent that gave only text has that read. */
function readingOf({ question }: Asked, run: Gradable): Partial<Reading> {
  if (run.value !== undefined || run.declined) return run;
  const result = resultsOf(run).at(-1);
  return inferReading(run.answer, readValue(splitReply(run.answer).written, result), { question, result });
}

/** Whether the model asked for this tool, with at least these arguments. A call that failed or awaits approval counts. */
export function called(run: Pick<Run, "steps">, tool: string, args: Record<string, unknown> = {}): boolean {
  const hasArgs = (call: Call): boolean =>
    Object.entries(args).every(([name, value]) => isDeepStrictEqual(Object(call.args)[name], value));
  return callsOf(run).some((call) => call.tool === tool && hasArgs(call));
}

/** The columns of a row that say how its run was graded. */
export async function gradesOf(question: Question, run: Run, grader?: Grader): Promise<Verdict & Partial<Row>> {
  // The study's rule is about questions on a table, and a benchmark has a rule of its own.
  const hasStudyRule = question.table && !question.official && !grader;
  return {
    ...(await verdictOn(question, run, grader)),
    ...(hasStudyRule && { studyGrade: studyGrade(question, run) }),
  };
}

async function verdictOn(question: Question, run: Run, grader: Grader = grade): Promise<Verdict> {
  if (core.isOutage(run)) return { grade: "error", why: `${grade(question, run).why} ${run.reason}`.trim() };
  try {
    const said = await grader(question, run);
    if (typeof said === "boolean") return { grade: said ? "correct" : "wrong", why: `The grader returned ${said}.` };
    if (core.GRADES.includes(said?.grade)) return { grade: said.grade, why: said.why ?? "" };
    return { grade: "error", why: "The grader must return true, false or { grade, why }." };
  } catch (error) {
    return { grade: "error", why: `The grader failed. ${safeMessageOf(error)}` };
  }
}
