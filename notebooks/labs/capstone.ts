// A practice lab: the reader cleans a table with five traps, and the untrained model's queries run on it.
import type { ColumnTable } from "arquero";
import * as aq from "arquero";
import { type Cell, loadQuestions, loadTable, type Question, query } from "../../dist/index.js";
import { readValue } from "../../dist/lib/answer.js";
import { gradeValue } from "../../dist/lib/grade.js";
import { asTable } from "../support/cleaned-table.js";
import { type Case, type Lab, thrownText } from "./check.js";
import { dataFile } from "./data-file.js";

export type Cleaner = (frame: ColumnTable) => ColumnTable | Promise<ColumnTable>;

const COLUMNS = ["date", "market", "jars", "weight", "profit", "temperature"];

/** The untrained model wrote these for the questions in capstone.jsonl, given the summary of a clean table. */
const QUERIES: Record<string, string> = {
  "honey-01": "SELECT SUM(jars) FROM data WHERE market = 'Ashwick'",
  "honey-02": "SELECT SUM(jars) FROM data",
  "honey-03": "SELECT market, SUM(jars) FROM data GROUP BY market ORDER BY SUM(jars) DESC LIMIT 1",
  "honey-04": "SELECT SUM(weight) FROM data WHERE market = 'Corfield'",
  "honey-05": "SELECT AVG(weight) FROM data WHERE market = 'Brindle'",
  "honey-06": "SELECT SUM(profit) FROM data WHERE market = 'Brindle'",
  "honey-07": "SELECT MIN(profit) FROM data",
  "honey-08": "SELECT AVG(temperature) FROM data",
  "honey-09": "SELECT MIN(temperature) FROM data",
  "honey-10": "SELECT MAX(date) FROM data",
  "honey-11": "SELECT MIN(date) FROM data WHERE market = 'Corfield'",
};

/** A later export: the total comes first, and there are other months, larger amounts, 0 degrees and empty cells. */
const LATER: Cell[][] = [
  [null, "Total", 1542, "524.5 kg", "£2,904.60", null],
  ["2025-11-01", "Ashwick", 1400, "476.0 kg", "£4,100.00", 0],
  ["6 Dec 2025", "Brindle", 30, "9.5 kg", "(£1,215.90)", -12.5],
  ["27 Sep 2025", "Corfield", 100, "35.0 kg", "£0.00", -999],
  [null, "Dunmere", 12, "4.0 kg", "£20.50", null],
];
const LATER_CLEANED: Cell[][] = [
  ["2025-11-01", "Ashwick", 1400, 476, 4100, 0],
  ["2025-12-06", "Brindle", 30, 9.5, -1215.9, -12.5],
  ["2025-09-27", "Corfield", 100, 35, 0, null],
  [null, "Dunmere", 12, 4, 20.5, null],
];

/** Code that mixes local time with UTC loses a day on only one side of Greenwich, so we try both sides. */
const TIME_ZONES = ["Asia/Tokyo", "America/Los_Angeles"];

export async function capstone(): Promise<Lab<Cleaner>> {
  const { frame } = await loadTable(dataFile("honey_markets.csv"), { asIs: true });
  const questions = await loadQuestions(dataFile("capstone.jsonl"));
  return {
    measure: "Recorded queries that give the gold",
    starter: (unchanged) => unchanged,
    cases: questions.map((question) => givesGold(question, frame)),
    rules: TIME_ZONES.map((zone) => ({
      name: `A later export, cleaned on a computer whose time zone is ${zone}`,
      fault: (cleaner) => inTimeZone(zone, () => laterExportFault(cleaner)),
    })),
  };
}

function givesGold(question: Question, frame: ColumnTable): Case<Cleaner> {
  const sql = QUERIES[question.id] ?? "";
  return {
    name: `${question.question}\n  ${sql}`,
    async fault(cleaner) {
      const table = asTable({ frame: await cleanedBy(cleaner, frame) });
      try {
        const { grade, why } = gradeValue(question, readValue("table", await query(table, sql)));
        return grade === "correct" ? undefined : why;
      } catch (error) {
        return `The query fails: ${thrownText(error)}`;
      }
    },
  };
}

/** Node changes the zone of every `Date` as soon as TZ is set or deleted. */
async function inTimeZone<T>(zone: string, work: () => Promise<T>): Promise<T> {
  const own = process.env.TZ;
  process.env.TZ = zone;
  try {
    return await work();
  } finally {
    if (own === undefined) delete process.env.TZ;
    else process.env.TZ = own;
  }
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
    return `It has a total in its first row, then ${LATER_CLEANED.length} market days, one with empty cells. You kept ${rows.length} rows.`;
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
