import { type Asked, gradeAnswer, isOutage, type Said } from "../../lib/grade.js";
import type { Verdict } from "../../lib/questions.js";
import { gradeOfficially } from "../benchmarks/official.js";

/** Grades one run. A public benchmark's question is graded by that benchmark's own rule. */
export function grade(question: Asked, run: Said): Verdict {
  return question.official && !isOutage(run) ? gradeOfficially(question.official, run) : gradeAnswer(question, run);
}
