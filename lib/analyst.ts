// The analyst: an agent for one table, and all that it reads before its first call.

import { DIALECT, quoteValue } from "../engine/sql/index.js";
import { type NamedValue, relevantColumns, type Table, valuesIn } from "../engine/table/index.js";
import { exampleTurns, type WorkedExample } from "./examples.js";
import { describeOtherTables, describeTable, shownName } from "./summary.js";
import type { Agent, Message, Tool } from "./types.js";

/** An agent for one table. It is plain data: spread it to change a part. */
export interface TableAgent extends Pick<Agent, "model" | "limits" | "price"> {
  table: Table;
  tools: Tool[];
  /** Few-shot examples. A small model needs them. Without them, the model is given advice instead. */
  examples?: WorkedExample[];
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

/** The model can find any further columns with a tool. A small model is distracted by a long list. */
export const COLUMNS_SHOWN = 60;
const COLUMNS_SHOWN_WITH_EXAMPLES = 12;

export function briefing(
  analyst: TableAgent,
  question: string,
  earlier = "",
  values = valuesIn(analyst.table, question),
): Briefing {
  const { model, table, tools, examples, limits, price } = analyst;
  const asked = { table, question, earlier, values };
  const agent = { name: "analyst", model, tools, limits, price };
  const named = values.map(({ column, value }) => `${shownName(table, column)} = ${quoteValue(value)}`).join(", ");

  if (!examples) {
    const advice = [INSTRUCTIONS, ADVICE, DIALECT, duplicatesText(table)].join("\n");
    const instructions = `${advice}\n\n${aboutTheData(analyst, asked, COLUMNS_SHOWN)}`;
    return { ...asked, agent: { ...agent, instructions }, prompt: named ? `${question}\nValues: ${named}` : question };
  }

  // The table follows the examples. Every prompt then starts the same way, and the model reads that part only once.
  const summary: Message = { role: "user", content: aboutTheData(analyst, asked, COLUMNS_SHOWN_WITH_EXAMPLES) };
  const turns = [...exampleTurns(examples.filter((example) => usesOnly(tools, example))), summary];
  // Without the word "none", a small model makes a filter up.
  const prompt = `${question}\nValues: ${named || "none"}`;
  return { ...asked, agent: { ...agent, instructions: INSTRUCTIONS, examples: turns }, prompt };
}

export function usesOnly(tools: Tool[], { calls = [] }: WorkedExample): boolean {
  return calls.every(({ tool }) => tools.some(({ name }) => name === tool));
}

/** The summary of each table, with the columns that the conversation most likely needs, then the user's own instructions. */
function aboutTheData(
  { table, instructions }: TableAgent,
  { question, earlier, values }: Omit<Briefing, "agent" | "prompt">,
  columnsShown: number,
): string {
  const summary = describeTable(table, relevantColumns(table, `${earlier} ${question}`, values, columnsShown));
  return [summary, ...describeOtherTables(table), instructions].filter(Boolean).join("\n\n");
}

function duplicatesText({ asIs, isSample, duplicates: { rows, dropped } }: Table): string {
  if (asIs || isSample) return "The file is read as it is, with no cleaning.";
  if (rows.length === 0) return "The table data has no duplicate rows.";
  return `Duplicate rows: ${rows.length}. They are ${dropped ? "already left out of" : "included in"} every query.`;
}
