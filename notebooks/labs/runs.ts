// Makes the calls and runs that labs give to a reader's code, in the form that stage 2's loop returns.
import { basicTools } from "../../dist/course.js";
import type { Cell, QueryResult, Reply, ToolCall } from "../../dist/index.js";
import { dispatch, loadTable, resultMessage } from "../../dist/index.js";
import type { Call, Run } from "../support/types.js";
import { dataFile } from "./data-file.js";
import { ATTEMPTS, type Attempt } from "./untrained-calls.js";

export const FAILED_CALL: Call = {
  tool: "query_data",
  args: '{"sql":"SELECT sales FROM data"}',
  error: "tool_failed",
  text: "Error (tool_failed): No column sales.",
};

export function requestFor(name: string, args: string): ToolCall {
  return { id: "call_1", type: "function", function: { name, arguments: args } };
}

/** A made-up call that gave these rows. */
export function callGiving(rows: Cell[][], notes: string[] = []): Call {
  const columns = (rows[0] ?? [null]).map((_, index) => `column_${index + 1}`);
  const body = rows.length === 0 ? "no rows" : rows.map((row) => row.map(String).join(" | ")).join("\n");
  const text = [...notes.map((note) => `Note: ${note}`), body].join("\n");
  return { tool: "query_data", args: "{}", text, result: { columns, rows, notes } };
}

/** A run with one step for each list of calls, and then its answer. */
export function runOf(question: string, answer: string, callsByStep: Call[][]): Run {
  const replyOf = (content: string | null): Reply => ({
    message: { role: "assistant", content },
    usage: { inputTokens: 0, outputTokens: 0 },
    ms: 0,
  });
  const steps = callsByStep.map((calls) => ({ reply: replyOf(null), calls }));
  return { question, answer, stop: "answered", steps: [...steps, { reply: replyOf(answer), calls: [] }] };
}

/** The untrained model's attempts, each with its call run again on the sales table. */
export async function untrainedCalls(): Promise<(Attempt & { call: Required<Omit<Call, "error">> })[]> {
  const tools = basicTools(await loadTable(dataFile("branch_sales.csv"), { asIs: true }));
  return Promise.all(
    ATTEMPTS.map(async (attempt) => {
      const args = JSON.stringify(attempt.args);
      const done = await dispatch(requestFor(attempt.tool, args), tools);
      const { columns, rows, notes } = done.value as QueryResult;
      const text = resultMessage(done).content;
      return { ...attempt, call: { tool: attempt.tool, args, text, result: { columns, rows, notes } } };
    }),
  );
}
