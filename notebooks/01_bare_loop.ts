// Generated from 01_bare_loop.ipynb by `npm start`. To change it, edit the notebook.
// Run it with: npx tsx notebooks/01_bare_loop.ts

import { dirname } from "node:path";
import * as aq from "arquero";
import { baseModel, showModel, showTable } from "../dist/course.js";

// --- One tool ---

export type Call = { column: string; operation: string; filter?: Record<string, unknown> };

export function oneOf<T>(what: string, given: unknown, choices: readonly T[]): T {
  if (choices.includes(given as T)) return given as T;
  const advice = `Use one of: ${choices.join(", ")}.`;
  throw new Error(`${JSON.stringify(given)} is not a valid ${what}. ${advice}`);
}

export function aggregate(table: aq.ColumnTable, call: Call): number {
  const column = oneOf("column", call.column, table.columnNames());
  const operation = oneOf("operation", call.operation, ["sum", "mean", "min", "max"] as const);
  let rows = table;
  for (const [name, given] of Object.entries(call.filter ?? {})) {
    const choices = [...new Set(table.array(oneOf("column", name, table.columnNames())))];
    const value = oneOf(name, given, choices);
    rows = rows.filter(aq.escape((row: Record<string, unknown>) => row[name] === value));
  }
  if (rows.numRows() === 0) throw new Error("No rows match that filter.");
  const figures = rows.rollup({ result: aq.op[operation](column) as number });
  return Number(figures.get("result").toFixed(2));
}

async function main(): Promise<void> {
  // --- 1. The bare loop ---

  const model = await baseModel();
  const sales = await aq.loadCSV("../data/branch_sales.csv");
  showModel(model);
  showTable(sales, { limit: 4 });

  // --- One request, by hand ---

  type Message = { role: "system" | "user" | "assistant"; content: string };

  async function chat(messages: Message[]): Promise<string> {
    const body = { model: model.id, ...model.settings, messages };
    const reply = await model.client.chat.completions.create(body);
    return reply.choices[0]?.message.content ?? "";
  }

  const question = "What were the total net sales of Kingsway?";
  console.log(await chat([{ role: "user", content: question }]));

  // --- A protocol ---

  const protocol = [
    `You answer questions about a table with the columns ${sales.columnNames().join(", ")}.`,
    "Reply with one JSON object and nothing else.",
    'To compute something: {"column": "...", "operation": "sum|mean|min|max", ' +
      '"filter": {"a column": "a value"}}',
    'When you have the result: {"answer": "..."}',
  ].join("\n");

  function opening(question: string): Message[] {
    return [
      { role: "system", content: protocol },
      { role: "user", content: question },
    ];
  }

  const request = await chat(opening(question));
  console.log(request);

  // --- One tool ---

  const call = { column: "net_sales", operation: "sum", filter: { branch: "Kingsway" } };
  const result = aggregate(sales, call);
  console.log(result);

  const conversation: Message[] = [
    ...opening(question),
    { role: "assistant", content: request },
    { role: "user", content: `Result: ${result}` },
  ];
  console.log(await chat(conversation));

  // --- First failure: a malformed reply ---

  async function fragile(question: string): Promise<number> {
    const reply = await chat(opening(question));
    console.log(`model: ${reply}`);
    return aggregate(sales, JSON.parse(reply));
  }

  await fragile("Who are you?").catch((error) => console.log(`It threw a ${error.name}.`));

  // --- The loop ---

  function parse(reply: string) {
    try {
      return JSON.parse(reply);
    } catch {
      throw new Error('That was not JSON. Reply like this: {"answer": "..."}');
    }
  }

  async function agent(question: string, maxSteps = 4): Promise<string> {
    const messages = opening(question);
    for (let step = 1; step <= maxSteps; step++) {
      const reply = await chat(messages);
      console.log(`${step}. model: ${reply}`);
      let feedback: string;
      try {
        const action = parse(reply);
        if ("answer" in action) return String(action.answer);
        feedback = `Result: ${aggregate(sales, action)}`;
      } catch (error) {
        feedback = `Error: ${(error as Error).message}`;
      }
      console.log(`   us:    ${feedback}`);
      messages.push({ role: "assistant", content: reply }, { role: "user", content: feedback });
    }
    return `No answer after ${maxSteps} steps.`;
  }

  console.log(await agent(question));

  console.log(await agent("Who are you?"));

  // --- Second failure: a wrong argument ---

  console.log(await agent("What were the total net sales of the north region?"));

  // --- Third failure: it never stops ---

  console.log(await agent("How many transactions were there in March?", 8));

  console.log(await agent("How many transactions were there in March?", 3));

  // --- A failure that the loop cannot catch ---

  console.log(await agent("What is the median cost?"));
  console.log(`The true median is ${aq.agg(sales, aq.op.median("cost")).toFixed(2)}.`);
}

// The demo runs only when this file is the program, and not when it is imported.
if (process.argv[1]?.endsWith("01_bare_loop.ts")) {
  process.chdir(dirname(process.argv[1]));
  main().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
