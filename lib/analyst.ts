// The analyst: an agent for one table, and all that it reads before its first call. Every model gets the same.

import { quoteValue } from "../engine/sql/index.js";
import { type NamedValue, relevantColumns, type Table, valuesIn } from "../engine/table/index.js";
import { exampleTurns, type WorkedExample } from "./examples.js";
import { describeOtherTables, describeTable, shownName } from "./summary.js";
import type { Agent, Message, Tool } from "./types.js";

/** An agent for one table. It is plain data: spread it to change a part. */
export interface Analyst extends Pick<Agent, "model" | "limits" | "price"> {
  table: Table;
  tools: Tool[];
  /** Your own instructions, such as what the columns mean. */
  instructions?: string;
  /** Your own few-shot examples on this table, such as one for a tool that you add. */
  examples?: WorkedExample[];
  /** Below this confidence in its queries, the analyst declines. By default the model's own threshold, if it has one. */
  minConfidence?: number;
  /** Replaces `briefing`, to try another prompt. */
  brief?: typeof briefing;
}

/** What the loop needs to answer one question. */
export interface Briefing {
  agent: Agent;
  /** The question as the model reads it. */
  prompt: string;
}

/** The course's model was trained on these words, so a change to them needs more training. */
const INSTRUCTIONS = `You answer questions about a table. Get every figure from a tool. SQL is DuckDB's dialect.
A column may go by another word, but never pass one quantity off as another. Pass on a note that affects the answer.
End with one line: "Final answer: " and then a bare number, name or ISO date; yes or no; a JSON list; table, when the last query's result is the answer (the user sees it, so do not retype it); or cannot answer, when the table does not record what is asked.`;

/** A wide table's summary has its first columns, and those of the rest that the question names. Tools show the others. */
const FIRST_COLUMNS = 24;
const NAMED_COLUMNS = 12;

/** `earlier` holds the conversation's earlier questions. */
export function briefing(analyst: Analyst, question: string, earlier = ""): Briefing {
  const { model, table, tools, limits, price } = analyst;
  const values = valuesIn(table, question);
  // The table is a turn of its own, after the instructions and tools. Every prompt then starts the same way, and a
  // model reads that part only once. It also keeps the text of a file out of the system message.
  const summary: Message = { role: "user", content: aboutTheData(analyst, `${earlier} ${question}`, values) };
  const examples = [summary, ...exampleTurns(analyst.examples ?? [])];
  const agent = { name: "analyst", model, tools, limits, price, instructions: INSTRUCTIONS, examples };
  return { agent, prompt: values.length > 0 ? `${question}\nValues: ${valuesText(table, values)}` : question };
}

/** The table's values that a question spells out, as conditions: `town = 'Oban', month = 'May'`. */
export function valuesText(table: Table, values: NamedValue[]): string {
  return values.map(({ column, value }) => `${shownName(table, column)} = ${quoteValue(value)}`).join(", ");
}

function aboutTheData({ table, instructions }: Analyst, asked: string, values: NamedValue[]): string {
  const named = relevantColumns(table.columns.slice(FIRST_COLUMNS), asked, values, NAMED_COLUMNS);
  const summary = describeTable(table, [...table.columns.slice(0, FIRST_COLUMNS), ...named]);
  return [summary, ...describeOtherTables(table), cleaningText(table), instructions].filter(Boolean).join("\n");
}

function cleaningText({ asIs, isSample, duplicates: { rows, dropped } }: Table): string | undefined {
  if (asIs || isSample) return "The file is read as it is, with no cleaning.";
  if (rows.length === 0) return undefined;
  return `Duplicate rows are ${dropped ? "left out of" : "included in"} every query.`;
}
