// The analyst: an agent for one table, and all that it reads before its first call. Every model gets the same.

import { quoteValue } from "../engine/sql/index.js";
import { type NamedValue, relevantColumns, type Table, valuesIn } from "../engine/table/index.js";
import { DEFAULT_LIMITS } from "./budget.js";
import { exampleTurns } from "./run.js";
import { describeOtherTables, describeTable, shownName } from "./summary.js";
import { basicTools, qualityTools } from "./table-tools.js";
import type { Agent, Limits, Message, Model } from "./types.js";

/** The course's model was trained on these words, so a change to them needs more training. */
const INSTRUCTIONS = `You answer questions about a table. Get every figure from a tool. SQL is DuckDB's dialect.
A column may go by another word, but never pass one quantity off as another. Pass on a note that affects the answer.
End with one line: "Final answer: " and then a bare number, name or ISO date; yes or no; a JSON list; table, when the last query's result is the answer (the user sees it, so do not retype it); or cannot answer, when the table does not record what is asked.`;

/** A wide table's summary has its first columns, and those of the rest that the question names. Tools show the others. */
const FIRST_COLUMNS = 24;
const NAMED_COLUMNS = 12;

/** The agent of stages 2 and 3, with five tools. It is plain data: spread it to add tools, examples or instructions. */
export function stage3Analyst(model: Model, table: Table): Agent & { table: Table } {
  const prompt: Agent["prompt"] = (analyst, question, history) => {
    const values = valuesIn(table, question);
    const earlier = history.flatMap(({ role, content }) => (role === "user" ? String(content) : [])).join("\n");
    // The table is a turn of its own, after the instructions and tools. Every prompt then starts the same way, and a
    // model reads that part only once. It also keeps the text of a file out of the system message.
    const about = [...aboutTheData(table, `${earlier} ${question}`, values), analyst.instructions];
    const summary: Message = { role: "user", content: about.filter(Boolean).join("\n") };
    return {
      instructions: INSTRUCTIONS,
      examples: [summary, ...exampleTurns(analyst.examples ?? [])],
      question: values.length > 0 ? `${question}\nValues: ${valuesText(table, values)}` : question,
      limits: limitsFor(analyst),
    };
  };
  return { name: "analyst", model, table, tools: basicTools(table), instructions: "", prompt };
}

/** The agent of stage 4 and of the command, with nine tools. */
export function stage4Analyst(model: Model, table: Table): Agent & { table: Table } {
  return { ...stage3Analyst(model, table), tools: [...basicTools(table), ...qualityTools(table)] };
}

/** An analyst's own limits, over those that suit its model. */
export function limitsFor({ model, limits }: Agent): Limits {
  const { maxSteps, deadlineMs } = { ...DEFAULT_LIMITS, ...model.limits };
  return { ...limits, maxSteps: limits?.maxSteps ?? maxSteps, deadlineMs: limits?.deadlineMs ?? deadlineMs };
}

/** The table's values that a question spells out, as conditions: `town = 'Oban', month = 'May'`. */
export function valuesText(table: Table, values: NamedValue[]): string {
  return values.map(({ column, value }) => `${shownName(table, column)} = ${quoteValue(value)}`).join(", ");
}

function aboutTheData(table: Table, asked: string, values: NamedValue[]): string[] {
  const named = relevantColumns(table.columns.slice(FIRST_COLUMNS), asked, values, NAMED_COLUMNS);
  const summary = describeTable(table, [...table.columns.slice(0, FIRST_COLUMNS), ...named]);
  return [summary, ...describeOtherTables(table), cleaningText(table)];
}

function cleaningText({ asIs, isSample, duplicates: { rows, dropped } }: Table): string {
  if (asIs || isSample) return "The file is read as it is, with no cleaning.";
  if (rows.length === 0) return "";
  return `Duplicate rows are ${dropped ? "left out of" : "included in"} every query.`;
}
