import { type Row, toRow } from "../../lib/evaluate.js";
import type { Attempt, Question } from "../../lib/questions.js";
import { grade } from "./grade.js";
import { studyGrade } from "./study-grade.js";

/** Grades a run by our rule and by the study's. A public benchmark's question has only that benchmark's rule. */
export function gradedRow(question: Question, run: Attempt, revision: string): Row {
  const row = toRow(question, run, grade(question, run), revision);
  return question.official ? row : { ...row, studyGrade: studyGrade(question, run) };
}
