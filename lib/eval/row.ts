import type { Call } from "../agent/types.js";
import { grade } from "./grade.js";
import type { Attempt, Question, Row } from "./types.js";

/** Grades a run and flattens it. Nothing here comes from the clock, so a replay gives the same row. */
export function toRow(question: Question, run: Attempt, liveRevision: string): Row {
  const recordedAt = [...new Set(run.steps.flatMap((step) => step.recordedAt ?? []))];
  const replayed = run.steps.length > 0 && run.steps.every((step) => step.recordedAt !== undefined);
  return {
    id: question.id,
    category: question.category,
    question: question.question,
    gold: typeof question.answer === "string" ? question.answer : JSON.stringify(question.answer),
    answer: run.answer,
    ...grade(question, run),
    stop: run.stop,
    steps: run.steps.length,
    calls: run.steps.flatMap((step) => step.calls.map(callText)).join("\n"),
    inputTokens: run.usage.inputTokens,
    outputTokens: run.usage.outputTokens,
    seconds: Math.round(run.steps.reduce((total, step) => total + step.ms, 0)) / 1000,
    model: run.model,
    replayed,
    revision: replayed ? recordedAt.join(" ") : liveRevision,
  };
}

function callText({ tool, args, error }: Call): string {
  return `${tool}(${JSON.stringify(args) ?? ""})${error ? ` -> ${error.kind}` : ""}`;
}
