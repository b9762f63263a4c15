// The published runs on the dev set. The library's agent replays them, so a reader's edits to theirs cannot break a lab.
import type { Call, QueryResult, Question, Step } from "../../dist/index.js";
import { ask, grade, loadQuestions, loadTable } from "../../dist/index.js";
import type { Call as OwnCall, Step as OwnStep, Run } from "../02_native_tools.js";
import { libraryAnalyst } from "../support/library.js";
import { inData, recordedModel } from "../support/recorded.js";

export interface DevRun {
  question: Question;
  /** In the form that stage 2's loop returns. */
  run: Run;
  isRight: boolean;
}

export async function publishedDevRuns(): Promise<DevRun[]> {
  const table = await loadTable(inData("branch_sales.csv"), { asIs: true });
  const analyst = libraryAnalyst(await recordedModel(), table);
  const runs: DevRun[] = [];
  for (const question of await loadQuestions(inData("dev.jsonl"))) {
    const asked = await ask(analyst, question.question);
    if (asked.failure) throw new Error(asked.reason);
    const { stop, steps } = asked;
    const run = { question: question.question, answer: steps.at(-1)?.text ?? "", stop, steps: steps.map(ownStep) };
    runs.push({ question, run, isRight: grade(question, asked).grade === "correct" });
  }
  return runs;
}

function ownStep({ text, usage, ms, calls }: Step): OwnStep {
  return { reply: { message: { role: "assistant", content: text }, usage, ms }, calls: calls.map(ownCall) };
}

function ownCall({ tool, args, result, error, value }: Call): OwnCall {
  const call = { tool, args: JSON.stringify(args), text: result ?? error?.message ?? "", error: error?.kind };
  if (typeof value !== "object") return call;
  const { columns, rows, notes } = value as QueryResult;
  return { ...call, result: { columns, rows, notes } };
}
