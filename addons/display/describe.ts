// One description of a run. The terminal, a notebook and a report each lay it out, and none reads the run itself.

import type { QueryResult } from "../../engine/table/types.js";
import { counted } from "../../engine/text.js";
import { type Answer, isTable } from "../../lib/answer.js";
import { isQueryResult, resultsOf } from "../../lib/result.js";
import { elapsedMs } from "../../lib/run.js";
import type { Call, Run, Step } from "../../lib/types.js";
import { countedForPeople, dollars, duration, sourceText, tokens } from "./format.js";
import type { ShownResult } from "./result-text.js";

export interface CallDescription {
  /** The call as `tool(arguments)`. */
  request: string;
  outcome: "result" | "error" | "waits";
  /** What the model read, or which approval the call waits for. */
  text: string;
  errorKind?: string;
  time: string;
  /** What a table tool ran and found, and how many rows it used. */
  query?: { result: QueryResult; used: string; isAnswer: boolean };
}

export interface StepDescription {
  spent: string;
  repairs: string;
  /** Empty when the reply is the run's answer, word for word. */
  text: string;
  calls: CallDescription[];
}

export interface RunDescription {
  question: string;
  /** The question as the model got it, if that is different. */
  prompt?: string;
  steps: StepDescription[];
  answer: string;
  /** The answer without its table. */
  prose: string;
  table?: ShownResult;
  /** The analyst withheld its result, which must then not be shown as if it were the answer. */
  isUnsure: boolean;
  notes: { label: "Warning" | "Note"; text: string }[];
  stop: string;
  reason: string;
  /** Which model replied, and whether that was live. */
  source: string;
  /** The part of the run's time that a replay repeats exactly. */
  modelTime: string;
  totals: string;
}

export function describeRun(run: Run & Partial<Answer>): RunDescription {
  const { question, answer, value, steps, stop, reason, usage, cost } = run;
  // An agent of the user's own may use these fields for something else.
  const table = isTable(value) && Array.isArray(value.columns) ? value : undefined;
  const behindTable = table && resultsOf(run).at(-1);
  const prompt = run.messages.findLast(({ role }) => role === "user")?.content;
  return {
    question,
    prompt: typeof prompt === "string" && prompt !== question ? prompt : undefined,
    steps: steps.map((step) => describeStep(step, step === steps.at(-1) && step.text === answer, behindTable)),
    answer,
    prose: (behindTable && run.prose) ?? answer,
    table: table && { ...table, total: behindTable?.total },
    isUnsure: run.unsure === true,
    notes: texts(run.notes).map((text) => ({ label: texts(run.warnings).includes(text) ? "Warning" : "Note", text })),
    stop,
    reason,
    source: sourceText(run.model, steps.filter((step) => step.recordedAt !== undefined).length, steps.length),
    modelTime: `${(steps.reduce((sum, { ms }) => sum + ms, 0) / 1000).toFixed(1)} s`,
    totals: [countedForPeople(steps.length, "step"), duration(elapsedMs(run)), tokens(usage), dollars(cost)].join(", "),
  };
}

function describeStep(step: Step, isAnswer: boolean, behindTable?: QueryResult): StepDescription {
  return {
    spent: `${duration(step.ms)}, ${tokens(step.usage)}`,
    repairs: step.repairs?.join(", ") ?? "",
    text: isAnswer ? "" : step.text,
    calls: step.calls.map((call) => describeCall(call, behindTable)),
  };
}

function describeCall({ tool, args, result, value, error, approval, ms }: Call, behind?: QueryResult): CallDescription {
  // Arguments that are not an object are shown as the model wrote them.
  const request = `${tool}(${typeof args === "string" ? args : (JSON.stringify(args) ?? "")})`;
  const call = { request, time: duration(ms) };
  if (error) return { ...call, outcome: "error", text: error.message, errorKind: error.kind };
  if (result === undefined)
    return { ...call, outcome: "waits", text: `for approval${approval ? ` as ${approval.id}` : ""}` };
  const query = isQueryResult(value) ? { result: value, used: usedText(value), isAnswer: value === behind } : undefined;
  return { ...call, outcome: "result", text: result, query };
}

function usedText({ used }: QueryResult): string {
  if (used.uncounted) return "";
  return `${counted(used.rows, "row")} used${used.skipped > 0 ? `, ${used.skipped} skipped for a missing value` : ""}`;
}

function texts(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
}
