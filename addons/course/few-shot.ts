// The prompt that the notebooks write for the base model, in the library's types, so that the two can be compared.
import { quoteName, quoteValue } from "../../engine/sql/index.js";
import { type Column, distinctValues, type NamedValue, type Table, valuesIn } from "../../engine/table/index.js";
import { limitsFor, valuesText } from "../../lib/analyst.js";
import { clip, isQueryResult } from "../../lib/result.js";
import { describeTable, shownName } from "../../lib/summary.js";
import type { Agent, Message, Tool } from "../../lib/types.js";
import { EXAMPLES } from "./examples.js";

const INSTRUCTIONS = `You answer questions about a table. Get every figure from a tool.
End with one line: "Final answer: " and then a bare number, name or ISO date; yes or no; a JSON list; table, when the last query's result is the answer; or cannot answer, when the table does not record what is asked.`;

/** The analyst with stage 2's prompt and its limit of four steps. With `checks`, its tools also make stage 4's check. */
export function fewShot(analyst: Agent & { table: Table }, { checks = false } = {}): Agent {
  const { table } = analyst;
  const prompt: Agent["prompt"] = (agent, question) => {
    const values = valuesIn(table, question);
    const names = agent.tools.map(({ name }) => name);
    const usable = EXAMPLES.filter(({ calls = [] }) => calls.every(({ tool }) => names.includes(tool)));
    const about = [shortSummary(table), agent.instructions];
    const summary: Message = { role: "user", content: about.filter(Boolean).join("\n\n") };
    return {
      instructions: INSTRUCTIONS,
      examples: [...usable, summary],
      tools: agent.tools.map((tool) => withShortSummary(checks ? withCheck(tool, values) : tool, table)),
      // Without the word "none", the base model makes a filter up.
      question: `${question}\nValues: ${valuesText(table, values) || "none"}`,
      limits: limitsFor(agent),
    };
  };
  return { ...analyst, prompt, limits: { maxSteps: 4, deadlineMs: 600_000 } };
}

/** Each column with its two commonest values. */
export function shortSummary(table: Table): string {
  const lines = table.columns.map((column) => {
    const type = column.type === "number" ? "NUMERIC" : column.type.toUpperCase();
    return `${shownName(table, column)} ${type},${samples(table, column)}`;
  });
  return ["CREATE TABLE data (", ...lines, ")"].join("\n");
}

function samples(table: Table, column: Column): string {
  const { type, distinct } = column;
  if (type === "boolean" || distinct === 0 || (type === "number" && distinct > 2)) return "";
  const shown = distinctValues(table, column)
    .slice(0, 2)
    .map(({ value }) => quoteValue(typeof value === "string" ? clip(value, 30) : value));
  return ` -- ${[...shown, ...(distinct > 2 ? ["..."] : [])].join(", ")}`;
}

/** The notebooks' `inspect_data` shows the same summary as their prompt. */
function withShortSummary(tool: Tool, table: Table): Tool {
  if (tool.name !== "inspect_data") return tool;
  return { ...tool, toText: (text) => String(text).replace(describeTable(table), () => shortSummary(table)) };
}

/** Adds a hint to a result when the question names a value in a column that the query never reads. */
function withCheck(tool: Tool, values: NamedValue[]): Tool {
  return {
    ...tool,
    async run(args, context) {
      const result = await tool.run(args, context);
      if (!isQueryResult(result) || result.used.columns.length === 0) return result;
      const read = values.filter(({ column }) => result.used.columns.includes(column.name));
      const ignored = values.find(({ value }) => !read.some((other) => other.value === value));
      if (!ignored) return result;
      const filter = `${quoteName(ignored.column.name)} = ${quoteValue(ignored.value)}`;
      const check = { kind: "check", text: `The question is about ${filter}. Query again with it.` };
      return { ...result, remarks: [...result.remarks, check] };
    },
  };
}
