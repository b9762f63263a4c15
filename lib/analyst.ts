// The analyst: an agent for one table, and the prompt that it gets for one question.
import { quoteValue } from "../engine/sql/index.js";
import type { Table } from "../engine/table/index.js";
import { findMentions, type Mentions, relevantColumns } from "./mentions.js";
import { describeTable, shownName } from "./summary.js";
import type { Agent, Hooks, Tool } from "./types.js";

/** An agent for one table. It is plain data: spread it to change a part. */
export interface TableAgent extends Pick<Agent, "model" | "limits" | "price"> {
  table: Table;
  tools: Tool[];
}

/** One question, analysed once, and all that the loop needs to answer it. */
export interface Briefing extends Pick<Hooks, "onEvent"> {
  table: Table;
  question: string;
  /** The conversation's earlier questions, whose filters a follow-up may keep. */
  earlier: string;
  mentions: Mentions;
  agent: Agent;
  /** The question as the model reads it. */
  prompt: string;
}

export const INSTRUCTIONS = `You answer questions about a table. Get every figure from a tool, then answer briefly. If the table does not record what is asked, say "I can't answer" and why.`;

const ADVICE = `A column may go by another word, but never pass one quantity off as another. One query is usually enough. Pass on a note that affects the answer.`;

/** The model can find any further columns with a tool. */
const COLUMNS_SHOWN = 60;

export function briefing(analyst: TableAgent, question: string, earlier = ""): Briefing {
  const { model, table, tools, limits, price } = analyst;
  const mentions = findMentions(table, question);
  const asked = { table, question, earlier, mentions };
  const instructions = `${INSTRUCTIONS} ${ADVICE}\n\n${summaryFor(asked, COLUMNS_SHOWN)}`;
  const values = valuesText(asked);
  return {
    ...asked,
    agent: { name: "analyst", model, instructions, tools, limits, price },
    prompt: values ? `${question}\nValues: ${values}` : question,
  };
}

/** The table's summary, with the columns that the conversation most likely needs. */
export function summaryFor(asked: Omit<Briefing, "agent" | "prompt">, columnsShown: number): string {
  const { table, question, earlier, mentions } = asked;
  const text = `${earlier} ${question}`;
  return describeTable(table, relevantColumns(table, text, columnsShown, earlier ? undefined : mentions));
}

/** The table's values that the question names, spelled as a query must spell them. */
export function valuesText({ table, mentions }: Pick<Briefing, "table" | "mentions">): string {
  return [...mentions.values, ...mentions.partValues]
    .map(({ column, value }) => `${shownName(table, column)} = ${quoteValue(value)}`)
    .join(", ");
}
