// The analyst: an agent for one table, and all that it reads before its first call.
import { DIALECT, quoteValue } from "../engine/sql/index.js";
import { type NamedValue, relevantColumns, type Table, valuesIn } from "../engine/table/index.js";
import { exampleTurns, type WorkedExample } from "./examples.js";
import { describeTable, shownName } from "./summary.js";
import type { Agent, Message, Tool } from "./types.js";

/** An agent for one table. It is plain data: spread it to change a part. */
export interface TableAgent extends Pick<Agent, "model" | "limits" | "price"> {
  table: Table;
  tools: Tool[];
  /** Few-shot examples. A small model needs them, and a capable one is given advice in their place. */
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

/** The model can find any further columns with a tool. */
export const COLUMNS_SHOWN = 60;

export function briefing(analyst: TableAgent, question: string, earlier = ""): Briefing {
  const { model, table, tools, examples, instructions, limits, price } = analyst;
  const values = valuesIn(table, question);
  const named = values.map(({ column, value }) => `${shownName(table, column)} = ${quoteValue(value)}`).join(", ");
  const summary = describeTable(table, relevantColumns(table, `${earlier} ${question}`, values, COLUMNS_SHOWN));
  const others = table.database?.tables.map((other) => describeTable(other.table, other.table.columns, other.name));
  const about = [summary, ...(others ?? []), table.database?.dialect, instructions].filter(Boolean).join("\n\n");
  const asked = { table, question, earlier, values };
  const agent = { name: "analyst", model, tools, limits, price };

  if (!examples) {
    const advice = [INSTRUCTIONS, ADVICE, ...(table.database ? [] : [DIALECT]), duplicatesText(table)].join("\n");
    const prompt = named ? `${question}\nValues: ${named}` : question;
    return { ...asked, agent: { ...agent, instructions: `${advice}\n\n${about}` }, prompt };
  }

  // The table follows the examples. Every prompt then starts the same way, and the model reads that part only once.
  const usable = examples.filter(({ calls = [] }) =>
    calls.every(({ tool }) => tools.some(({ name }) => name === tool)),
  );
  const turns: Message[] = [...exampleTurns(usable), { role: "user", content: about }];
  // Without the word "none", a small model makes a filter up.
  const prompt = `${question}\nValues: ${named || "none"}`;
  return { ...asked, agent: { ...agent, instructions: INSTRUCTIONS, examples: turns }, prompt };
}

function duplicatesText({ asIs, isSample, duplicates: { rows, dropped } }: Table): string {
  if (asIs || isSample) return "The file is read as it is, with no cleaning.";
  if (rows.length === 0) return "No duplicate rows were found.";
  return `Duplicate rows: ${rows.length}. They are ${dropped ? "already left out of" : "included in"} every query.`;
}
