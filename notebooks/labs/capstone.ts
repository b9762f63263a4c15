// Stage 4's capstone: the reader cleans a table with five new traps, and the recorded model's queries run on it.
import type { ColumnTable } from "arquero";
import * as aq from "arquero";
import { fewShot, messagesFor, prepare } from "../../dist/course.js";
import { type Cell, loadQuestions, loadTable, type Question, stage4Analyst, toolSchema } from "../../dist/index.js";
import { asTable } from "../support/cleaned-table.js";
import { inData, recordedModel } from "../support/recorded.js";
import type { Case, Lab } from "./check.js";
import { queryFault } from "./recorded-queries.js";

export type Cleaner = (frame: ColumnTable) => ColumnTable | Promise<ColumnTable>;

const COLUMNS = ["date", "market", "jars", "weight", "profit", "temperature"];

/** A later export, with the total in another place, other months, a larger loss, and a day of exactly 0 degrees. */
const LATER: Cell[][] = [
  [null, "Total", 1530, "520.5 kg", "£2,884.10", null],
  ["2025-11-04", "Ashwick", 1400, "476.0 kg", "£4,100.00", 0],
  ["6 Dec 2025", "Brindle", 30, "9.5 kg", "(£1,215.90)", -12.5],
  ["27 Sep 2025", "Corfield", 100, "35.0 kg", "£0.00", -999],
];
const LATER_CLEANED: Cell[][] = [
  ["2025-11-04", "Ashwick", 1400, 476, 4100, 0],
  ["2025-12-06", "Brindle", 30, 9.5, -1215.9, -12.5],
  ["2025-09-27", "Corfield", 100, 35, 0, null],
];

export async function capstone(): Promise<Lab<Cleaner>> {
  const { frame } = await loadTable(inData("honey_markets.csv"), { asIs: true });
  const cases: Case<Cleaner>[] = [];
  for (const question of await loadQuestions(inData("capstone.jsonl"))) {
    const sql = await firstQuery(question);
    cases.push({
      name: question.question,
      fault: async (cleaner) => queryFault(question, sql, asTable({ frame: await cleanedBy(cleaner, frame) })),
    });
  }
  return {
    measure: "Recorded queries that give the gold",
    starter: (unchanged) => unchanged,
    cases,
    rules: [{ name: "A later export from the same beekeeper", fault: laterExportFault }],
  };
}

/** The model's first reply depends only on the table's summary, which is the same for every right solution. */
async function firstQuery({ question, table }: Question): Promise<string> {
  const model = await recordedModel();
  const { agent, run } = prepare(fewShot(stage4Analyst(model, await loadTable(table))), question);
  const { message } = await model.complete({
    messages: messagesFor(agent, run),
    tools: agent.tools.map(toolSchema),
    toolChoice: "auto",
  });
  return JSON.parse(message.tool_calls?.[0]?.function.arguments ?? "{}").sql;
}

async function cleanedBy(cleaner: Cleaner, frame: ColumnTable): Promise<ColumnTable> {
  const cleaned = await cleaner(frame);
  if (typeof cleaned?.columnNames !== "function") throw new Error("The cleaner must return an Arquero table.");
  const lost = COLUMNS.find((name) => !cleaned.columnNames().includes(name));
  if (lost) throw new Error(`The cleaned table has no column ${lost}.`);
  return cleaned.ungroup().select(COLUMNS);
}

async function laterExportFault(cleaner: Cleaner): Promise<string | undefined> {
  const frame = aq.from(LATER.map((cells) => Object.fromEntries(COLUMNS.map((name, at) => [name, cells[at]]))));
  const rows = asTable({ frame: await cleanedBy(cleaner, frame) }).frame.objects() as Record<string, Cell>[];
  if (rows.length !== LATER_CLEANED.length) {
    return `It has ${LATER_CLEANED.length} market days, after a total in its first row. You kept ${rows.length} rows.`;
  }
  for (const [index, wanted] of LATER_CLEANED.entries()) {
    const row = rows.find(({ market }) => market === wanted[1]);
    if (!row) return `The row for ${wanted[1]} is missing.`;
    const at = COLUMNS.findIndex((name, column) => row[name] !== wanted[column]);
    if (at < 0) continue;
    const name = COLUMNS[at] ?? "";
    const [written, got, right] = [LATER[index + 1]?.[at], row[name], wanted[at]].map((cell) => JSON.stringify(cell));
    return `In ${name}, ${written} should become ${right}, not ${got}.`;
  }
  return undefined;
}
