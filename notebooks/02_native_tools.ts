// Generated from 02_native_tools.ipynb by `npm start`. To change it, edit the notebook.
// Run it with: npx tsx notebooks/02_native_tools.ts

import { dirname } from "node:path";
import { z } from "zod";
import { findColumn, valuesIn, nearest } from "../dist/engine/table/index.js";
import {
  type Cell, type Column, type Model, type Table, type ToolCall, type ToolSchema, loadTable,
  query,
} from "../dist/index.js";
import type { Agent, Call, Output, Result, Run, Tool, Step } from "./support/types.js";
import { courseModel, showModel } from "../dist/course.js";
import { showTrace } from "./support/trace.js";

// --- A tool is a schema and a function ---

export function schemaOf({ name, description, parameters }: Tool): ToolSchema {
  const { type, properties, required } = z.toJSONSchema(parameters);
  const schema = { type, properties, required };
  return { type: "function", function: { name, description, parameters: schema } };
}

function cellText(cell: Cell): string {
  if (typeof cell !== "number") return String(cell ?? "NULL");
  return String(Number(Math.abs(cell) >= 10 ? cell.toFixed(2) : cell.toPrecision(4)));
}

export function resultText({ columns, rows, notes }: Result): string {
  const lines = rows.slice(0, 20).map((row) => row.map(cellText).join(" | "));
  const grid = columns.length > 1 ? [columns.join(" | "), ...lines].join("\n") : lines.join(", ");
  const body = rows.length === 0 ? "no rows" : grid;
  const cut = rows.length > 20 ? [`these are the first 20 of ${rows.length} rows.`] : [];
  const heading = [...notes, ...cut].map((note) => `Note: ${note}\n`).join("");
  return heading ? `${heading}Result: ${body}` : body;
}

export async function runSql(table: Table, sql: string): Promise<Output> {
  const found = await query(table, sql);
  // A background note, such as how the file was read, is for the user and not for the model.
  const notes = found.remarks.filter(({ isBackground }) => !isBackground).map(({ text }) => text);
  const result = { ...found, notes };
  return { text: resultText(result), result };
}

function queryData(table: Table): Tool<{ sql: string }> {
  return {
    name: "query_data",
    description: "Run one SQL SELECT on the table `data`.",
    parameters: z.object({ sql: z.string() }),
    run: ({ sql }) => runSql(table, sql),
  };
}

// --- Lab 1: a tool with its schema ---

export function checkColumns(table: Table): Tool<{ names: string[] }> {
  const columns = table.frame.columnNames();
  return {
    name: "check_columns",
    description: "Check that the table records these things.",
    parameters: z.object({ names: z.array(z.string()).min(1) }),
    async run({ names }) {
      const verdicts = names.map((name) => {
        const found = nearest(name, columns);
        return found ? `Use the column ${found}.` : `No column is called ${name}.`;
      });
      return { text: `${verdicts.join(" ")} Columns: ${columns.join(", ")}.` };
    },
  };
}

// --- Three more tools ---

function valuesText({ frame }: Table, { name, type }: Column): string {
  const values = [...new Set(frame.array(name) as Cell[])].filter((value) => value !== null);
  if (type === "text") {
    const quoted = values.map((value) => `'${value}'`);
    return quoted.length > 12 ? `${quoted[0]}, ...` : quoted.join(", ");
  }
  if (type === "boolean") return "";
  const sorted = values.sort((a, b) => ((a ?? 0) < (b ?? 0) ? -1 : 1));
  const [least, most] = [sorted[0] ?? null, sorted.at(-1) ?? null];
  const isUnbroken = sorted.length > 2 && Number(most) - Number(least) + 1 === sorted.length;
  if (type === "date" || isUnbroken) return `${cellText(least)} to ${cellText(most)}`;
  return sorted.length <= 6 ? sorted.map(cellText).join(", ") : "";
}

export function summary(table: Table): string {
  const lines = table.columns.map((column) => {
    const type = column.type === "number" ? "NUMERIC" : column.type.toUpperCase();
    const values = valuesText(table, column);
    return `${column.name} ${type},${values && ` -- ${values}`}`;
  });
  return ["CREATE TABLE data (", ...lines, ")"].join("\n");
}

function inspectData(table: Table): Tool {
  return {
    name: "inspect_data",
    description: "Show the columns and first rows.",
    parameters: z.object({}),
    async run() {
      const firstRows = await runSql(table, "SELECT * FROM data LIMIT 3");
      return { text: `${table.rows} rows.\n${summary(table)}\n${firstRows.text}` };
    },
  };
}

const Aggregation = z.object({
  operation: z.enum(["sum", "avg", "median", "min", "max", "count"]),
  column: z.string(),
  by: z.string().nullish(),
  where: z.string().nullish(),
});

function groupAggregate(table: Table): Tool<z.infer<typeof Aggregation>> {
  const checked = (name: string) => (name === "*" ? name : findColumn(table, name).name);
  return {
    name: "group_aggregate",
    description: "Aggregate a column, with an optional SQL condition.",
    parameters: Aggregation,
    run({ operation, column, by, where }) {
      const figure = `${operation.toUpperCase()}(${checked(column)})`;
      const rows = `FROM data${where ? ` WHERE ${where}` : ""}`;
      if (!by) return runSql(table, `SELECT ${figure} ${rows}`);
      return runSql(table, `SELECT ${checked(by)}, ${figure} ${rows} GROUP BY 1 ORDER BY 2 DESC`);
    },
  };
}

function calculator(table: Table): Tool<{ expression: string }> {
  return {
    name: "calculator",
    description: "Do arithmetic on numbers.",
    parameters: z.object({ expression: z.string() }),
    run: ({ expression }) => runSql(table, `SELECT ${expression}`),
  };
}

export function fiveTools(table: Table): Tool[] {
  const makers = [queryData, groupAggregate, checkColumns, inspectData, calculator];
  return makers.map((make) => make(table));
}

// --- Lab 2: dispatch ---

function failed(call: Pick<Call, "tool" | "args">, kind: string, message: string): Call {
  return { tool: call.tool, args: call.args, error: kind, text: `Error (${kind}): ${message}` };
}

export async function dispatch(request: ToolCall, tools: Tool[]): Promise<Call> {
  const call = { tool: request.function.name, args: request.function.arguments };
  const tool = tools.find(({ name }) => name === call.tool);
  if (!tool) {
    const names = tools.map(({ name }) => name).join(", ");
    return failed(call, "unknown_tool", `There is no tool "${call.tool}". Use ${names}.`);
  }

  let written: unknown;
  try {
    written = JSON.parse(call.args || "{}");
  } catch {
    return failed(call, "invalid_arguments", "The arguments are not valid JSON.");
  }
  const args = tool.parameters.safeParse(written);
  if (!args.success) return failed(call, "invalid_arguments", z.prettifyError(args.error));

  try {
    return { ...call, ...(await tool.run(args.data)) };
  } catch (error) {
    return failed(call, "tool_failed", (error as Error).message);
  }
}

function refuseRepeat({ function: request }: ToolCall, earlier: Call[]): Call | undefined {
  const lastSuccess = earlier.map(({ error }) => !error).lastIndexOf(true);
  const same = earlier
    .slice(Math.max(lastSuccess, 0))
    .find(({ tool, args }) => tool === request.name && args === request.arguments);
  if (!same) return undefined;
  const advice = same.error
    ? ", and it failed. Change it, or say that you can't answer."
    : ". Use its result, or try something different.";
  return failed(same, "repeat_call", `You already made this exact call${advice}`);
}

// --- Lab 3: the loop ---

const LAST_CHANCE = "No more tool calls. Answer now from what you have, or say that you can't.";

function isRepeating(steps: Step[]): boolean {
  const isWasted = ({ calls }: Step) => calls.every(({ error }) => error === "repeat_call");
  return steps.slice(-2).filter(isWasted).length === 2;
}

export async function runAgent(agent: Agent, question: string, maxSteps = 4): Promise<Run> {
  const messages = agent.prompt(question);
  const tools = agent.schemas;
  const steps: Step[] = [];

  async function lastChance(stop: Run["stop"]): Promise<Run> {
    messages.push({ role: "user", content: LAST_CHANCE });
    const reply = await agent.model.complete({ messages, tools, toolChoice: "none" });
    steps.push({ reply, calls: [] });
    return { question, answer: reply.message.content ?? "", stop, steps };
  }

  while (true) {
    const reply = await agent.model.complete({ messages, tools, toolChoice: "auto" });
    const calls: Call[] = [];
    steps.push({ reply, calls });
    const { content, tool_calls: requests = [] } = reply.message;
    if (requests.length === 0) return { question, answer: content ?? "", stop: "answered", steps };

    messages.push(reply.message);
    for (const request of requests) {
      const call = await agent.dispatch(request, steps.flatMap((step) => step.calls));
      calls.push(call);
      messages.push({ role: "tool", tool_call_id: request.id, content: call.text });
    }
    if (isRepeating(steps)) return lastChance("repeating");
    if (steps.length >= maxSteps) return lastChance("max_steps");
  }
}

// --- The prompt ---

const INSTRUCTIONS =
  "You answer questions about a table. Get every figure from a tool. SQL is DuckDB's dialect.\n" +
  "A column may go by another word, but never pass one quantity off as another. " +
  "Pass on a note that affects the answer.\n" +
  'End with one line: "Final answer: " and then a bare number, name or ISO date; yes or no; ' +
  "a JSON list; table, when the last query's result is the answer (the user sees it, so do not " +
  "retype it); or cannot answer, when the table does not record what is asked.";

function howItWasRead({ asIs, duplicates: { rows, dropped } }: Table): string {
  if (asIs) return "\nThe file is read as it is, with no cleaning.";
  if (rows.length === 0) return "";
  return `\nDuplicate rows are ${dropped ? "left out of" : "included in"} every query.`;
}

function withValues(table: Table, question: string): string {
  const named = valuesIn(table, question).map(({ column, value }) => `${column.name} = '${value}'`);
  return named.length > 0 ? `${question}\nValues: ${named.join(", ")}` : question;
}

export function analyst(model: Model, table: Table, tools = fiveTools(table)): Agent {
  return {
    model,
    prompt: (question) => [
      { role: "system", content: INSTRUCTIONS },
      { role: "user", content: summary(table) + howItWasRead(table) },
      { role: "user", content: withValues(table, question) },
    ],
    schemas: tools.map(schemaOf),
    dispatch: async (call, earlier) => refuseRepeat(call, earlier) ?? dispatch(call, tools),
  };
}

async function main(): Promise<void> {
  // --- 2. Native tools ---

  const model = await courseModel();
  const table = await loadTable("../data/branch_sales.csv");
  showModel(model);

  // --- Three real runs ---

  const agent: Agent = analyst(model, table);
  const twoParts = "Take the branch with the most transactions. What was its total cost?";
  showTrace(model, await runAgent(agent, twoParts));
}

// The demo runs only when this file is the program, and not when it is imported.
if (process.argv[1]?.endsWith("02_native_tools.ts")) {
  process.chdir(dirname(process.argv[1]));
  main().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
