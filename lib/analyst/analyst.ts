import type { Agent, Message, Model, Tool } from "../agent/index.js";
import { quoteName, quoteValue } from "../sql/index.js";
import type { Table } from "../table/index.js";
import { workedExamples } from "./examples.js";
import { findMentions } from "./mentions.js";
import { qualityTools } from "./quality-tools.js";
import { describeTable } from "./summary.js";
import { basicTools } from "./tools.js";

export interface Analyst extends Pick<Agent, "model" | "limits" | "price"> {
  table: Table;
  tools: Tool[];
}

const INSTRUCTIONS = `You answer questions about a table. Get every figure from a tool, then answer briefly. If the table does not record what is asked, say "I can't answer" and why.`;

export function stage3Analyst(model: Model, table: Table): Analyst {
  return { model, table, tools: basicTools(table) };
}

export function stage4Analyst(model: Model, table: Table): Analyst {
  return { model, table, tools: [...basicTools(table), ...qualityTools(table)] };
}

export function brief(
  { model, table, tools, limits, price }: Analyst,
  question: string,
): { agent: Agent; prompt: string } {
  const { values } = findMentions(table, question);
  const named = values.map(({ column, value }) => `${quoteName(column.name)} = ${quoteValue(value)}`);
  const prompt = named.length > 0 ? `${question}\nValues: ${named.join(", ")}` : question;
  const examples: Message[] = [
    ...workedExamples(),
    { role: "user", content: `Now a new table. ${describeTable(table)}` },
  ];
  return {
    agent: { model, instructions: INSTRUCTIONS, tools, examples, limits: { deadlineMs: 600_000, ...limits }, price },
    prompt,
  };
}
