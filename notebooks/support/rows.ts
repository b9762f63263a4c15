// Turns the runs of stage 3's evaluation loop into the rows of a results file.
import { studyGrade } from "../../dist/addons/evaluation/study-grade.js";
import { codeRevision } from "../../dist/addons/storage/revision.js";
import type { Model, Row } from "../../dist/index.js";
import { libraryRun } from "./trace.js";
import type { Graded } from "./types.js";

export function rowsOf(model: Model, graded: Graded[]): Row[] {
  return graded.map((each) => rowOf(model, each));
}

function rowOf(model: Model, { question, run, grade }: Graded): Row {
  const replies = run.steps.map(({ reply }) => reply);
  const converted = libraryRun(model, run);
  const replayed = replies.length > 0 && replies.every(({ recordedAt }) => recordedAt !== undefined);
  const calls = run.steps.flatMap((step) => step.calls);
  return {
    id: question.id,
    category: question.category,
    question: question.question,
    gold: typeof question.answer === "string" ? question.answer : JSON.stringify(question.answer),
    answer: run.answer,
    grade,
    why: reasonFor(grade, question.answer === null),
    stop: run.stop,
    steps: run.steps.length,
    calls: calls.map(({ tool, args, error }) => `${tool}(${args})${error ? ` -> ${error}` : ""}`).join("\n"),
    ...converted.usage,
    seconds: Math.round(replies.reduce((total, { ms }) => total + ms, 0)) / 1000,
    model: model.name,
    replayed,
    revision: replayed ? [...new Set(replies.map(({ recordedAt }) => recordedAt))].join(" ") : codeRevision(),
    studyGrade: studyGrade(question, converted),
  };
}

function reasonFor(grade: Row["grade"], mustDecline: boolean): string {
  return {
    correct: mustDecline ? "It declined, and the table cannot answer this." : "It gives the gold.",
    wrong: mustDecline ? "It did not decline a question that the table cannot answer." : "It does not give the gold.",
    declined: "It declined an answerable question.",
    error: "The provider gave no reply.",
  }[grade];
}
