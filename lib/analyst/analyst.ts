import { type Agent, DEFAULT_LIMITS, type Message, type Model, type Tool } from "../agent/index.js";
import { quoteValue } from "../sql/index.js";
import type { Table } from "../table/index.js";
import { CHECKS, type Check } from "./checks.js";
import { examplesFor } from "./examples/index.js";
import { insisting } from "./insist.js";
import { findMentions, relevantColumns } from "./mentions.js";
import { qualityTools } from "./quality-tools.js";
import { describeTable, shownName } from "./summary.js";
import { basicTools } from "./tools.js";
import { withChecks } from "./with-checks.js";

/** An agent for one table. It is plain data: spread it to change a part. */
export interface Analyst extends Pick<Agent, "model" | "limits" | "price"> {
  table: Table;
  tools: Tool[];
  checks: Check[];
}

const INSTRUCTIONS = `You answer questions about a table. Get every figure from a tool, then answer briefly. If the table does not record what is asked, say "I can't answer" and why.`;

/** What worked examples teach the embedded model, a larger one can be told. */
const ADVICE = `A column may go by another word, but never pass one quantity off as another. One query is usually enough. Pass on a note that affects the answer.`;

/** How many columns each kind of model is shown. The rest are a tool call away. */
const COLUMNS_SHOWN = { embedded: 12, hosted: 60 };

/** On two slow cores, reading the first prompt takes the embedded model about a minute. */
const EMBEDDED_DEADLINE_MS = 600_000;

/** The agent of stages 2 and 3: five tools and no checks. Give it a table read with `asIs`. */
export function stage3Analyst(model: Model, table: Table): Analyst {
  return { model, table, tools: basicTools(table), checks: [] };
}

/** The agent of stage 4 and of `plainloop ask`: nine tools, and checks on what it queries. */
export function stage4Analyst(model: Model, table: Table): Analyst {
  const tools = [...basicTools(table), ...qualityTools(table)];
  return { model: model.provider === "embedded" ? insisting(model, table) : model, table, tools, checks: CHECKS };
}

export function deadlineOf({ model, limits }: Analyst): number {
  return limits?.deadlineMs ?? (model.provider === "embedded" ? EMBEDDED_DEADLINE_MS : DEFAULT_LIMITS.deadlineMs);
}

/** What the loop needs for one question: an agent, and the question as the model will read it. */
export function brief(analyst: Analyst, question: string, earlier = ""): { agent: Agent; prompt: string } {
  const { model, table, checks, limits, price } = analyst;
  const isEmbedded = model.provider === "embedded";
  const tools = analyst.tools.map((tool) => withChecks(tool, checks, table, question, earlier));
  const columns = relevantColumns(table, `${earlier} ${question}`, COLUMNS_SHOWN[isEmbedded ? "embedded" : "hosted"]);
  const summary = describeTable(table, columns);
  const mentions = findMentions(table, question);
  const values = [...mentions.values, ...mentions.partValues]
    .map(({ column, value }) => `${shownName(table, column)} = ${quoteValue(value)}`)
    .join(", ");
  const agent = { name: "analyst", model, tools, limits: { ...limits, deadlineMs: deadlineOf(analyst) }, price };

  if (!isEmbedded) {
    return {
      agent: { ...agent, instructions: `${INSTRUCTIONS} ${ADVICE}\n\n${summary}` },
      prompt: values ? `${question}\nValues: ${values}` : question,
    };
  }
  // The table follows the examples, so that the start of the prompt is the same for every table and is evaluated once.
  const examples: Message[] = [...examplesFor(question, table, tools), { role: "user", content: summary }];
  return {
    agent: { ...agent, instructions: INSTRUCTIONS, examples },
    // Without the word "none", the model makes a filter up.
    prompt: `${question}\nValues: ${values || "none"}`,
  };
}
