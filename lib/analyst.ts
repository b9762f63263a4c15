// The analyst: an agent for one table, and all that it reads before its first call.

import { DIALECT, quoteValue } from "../engine/sql/index.js";
import { type NamedValue, relevantColumns, type Table, valuesIn } from "../engine/table/index.js";
import { describeOtherTables, describeTable, shownName } from "./summary.js";
import type { Agent, Tool } from "./types.js";

/** An agent for one table. It is plain data: spread it to change a part. */
export interface TableAgent extends Pick<Agent, "model" | "limits" | "price"> {
  table: Table;
  tools: Tool[];
  /** Your own instructions, such as what the columns mean. */
  instructions?: string;
}

/** One question, analysed once, and what the loop needs to answer it. */
export interface Briefing {
  table: Table;
  question: string;
  /** The conversation's earlier questions, whose filters a follow-up may keep. */
  earlier: string;
  /** The table's values that the question names. */
  values: NamedValue[];
  agent: Agent;
  /** The question as the model reads it. */
  prompt: string;
}

const INSTRUCTIONS = `You answer questions about a table. Get every figure from a tool.
End with one line: "Final answer: " and then a bare number, name or ISO date; yes or no; a JSON list; table, when the last query's result is the answer; or cannot answer, when the table does not record what is asked.`;

const ADVICE = `One query is usually enough. For a breakdown, a ranking or a comparison, select the labels and their figures and answer table: the user is shown that result, so do not retype it.
A column may go by another word, but never pass one quantity off as another. Pass on a note that affects the answer.`;

/** The model can find any further columns with a tool. */
export const COLUMNS_SHOWN = 60;

export function briefing(analyst: TableAgent, question: string, earlier = ""): Briefing {
  const { model, table, tools, limits, price } = analyst;
  const asked = { table, question, earlier, values: valuesIn(table, question) };
  const advice = [INSTRUCTIONS, ADVICE, ...(table.database ? [] : [DIALECT]), duplicatesText(table)].join("\n");
  const instructions = `${advice}\n\n${aboutTheData(analyst, asked, COLUMNS_SHOWN)}`;
  const prompt = asked.values.length > 0 ? `${question}\nValues: ${valuesText(table, asked.values)}` : question;
  return { ...asked, agent: { name: "analyst", model, instructions, tools, limits, price }, prompt };
}

/** The summary of each table, with the columns that the conversation most likely needs, then the user's own instructions. */
export function aboutTheData(
  { table, instructions }: TableAgent,
  { question, earlier, values }: Omit<Briefing, "agent" | "prompt">,
  columnsShown: number,
): string {
  const summary = describeTable(table, relevantColumns(table, `${earlier} ${question}`, values, columnsShown));
  return [summary, ...describeOtherTables(table), table.database?.dialect, instructions].filter(Boolean).join("\n\n");
}

/** Values as a query must spell them. */
export function valuesText(table: Table, values: NamedValue[]): string {
  return values.map(({ column, value }) => `${shownName(table, column)} = ${quoteValue(value)}`).join(", ");
}

function duplicatesText({ asIs, isSample, duplicates: { rows, dropped } }: Table): string {
  if (asIs || isSample) return "The file is read as it is, with no cleaning.";
  if (rows.length === 0) return "The table data has no duplicate rows.";
  return `Duplicate rows: ${rows.length}. They are ${dropped ? "already left out of" : "included in"} every query.`;
}
