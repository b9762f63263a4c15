// Generated from 04_dirty_data_eval.ipynb by `npm start`. To change it, edit the notebook.
// Run it with: npx tsx notebooks/04_dirty_data_eval.ts

import { dirname } from "node:path";
import * as aq from "arquero";
import { z } from "zod";
import { findColumn, nearest } from "../dist/engine/table/index.js";
import { counted } from "../dist/engine/text.js";
import {
  type Cell, type Column, type Model, type Note, type Posed, type Table, loadTable,
} from "../dist/index.js";
import { analyst, fiveTools, runAgent, runSql } from "./02_native_tools.js";
import type { Design } from "./03_evaluation.js";
import { asTable, type Cleaned } from "./support/cleaned-table.js";
import type { Tool } from "./support/types.js";
import { courseModel, showModel } from "../dist/course.js";
import { showTrace } from "./support/trace.js";

// --- The baseline ---

export function onRawTable(model: Model): Design {
  return async ({ table }) => analyst(model, await loadTable(table, { asIs: true }));
}

// --- Change 1: a cleaner ---

export type Cells = Record<string, Cell>;

/** The positions of the rows that pass a test, counted from 0. */
export function rowsWhere(frame: aq.ColumnTable, test: (row: Cells) => boolean): number[] {
  return [...frame.filter(aq.escape(test)).indices()];
}

export function withNote(table: Cleaned, note: Note): Cleaned {
  return { ...table, notes: [...(table.notes ?? []), note] };
}

// --- Lab 1: numbers written as text ---

export function asNumbers(cells: Cell[]): Cell[] | undefined {
  const pattern = /^-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$/;
  if (!cells.every((cell) => cell === null || pattern.test(String(cell)))) return undefined;
  return cells.map((cell) => (cell === null ? null : Number(String(cell).replaceAll(",", ""))));
}

// --- Lab 2: several spellings ---

export function keyOf(text: string): string {
  return text.trim().toLowerCase().replace(/(?<=[a-z])[ _-]+(?=[a-z])/g, "");
}

// --- The cleaner's steps ---

export function readNumbers(table: Cleaned, name: string): Cleaned {
  const cells = [...(table.frame.array(name) as Cell[])];
  const at = cells.findIndex((cell) => String(cell).includes(","));
  const numbers = at < 0 ? undefined : asNumbers(cells);
  if (!numbers) return table;

  const frame = table.frame.assign({ [name]: numbers });
  const text = `${name} is read as numbers ("${cells[at]}" is ${numbers[at]}).`;
  return withNote({ ...table, frame }, { kind: "converted", text, columns: [name] });
}

export function mergeSpellings(table: Cleaned, name: string): Cleaned {
  const groups = table.frame
    .select({ [name]: "text" })
    .filter(aq.escape((row: Cells) => typeof row.text === "string"))
    .groupby("text")
    .count()
    .orderby(aq.desc("count"))
    .groupby({ key: aq.escape((row: Cells) => keyOf(String(row.text))) })
    .rollup({ spellings: aq.op.array_agg("text") })
    .array("spellings") as [string, ...string[]][];

  let merged = table;
  for (const group of groups.filter((spellings) => spellings.length > 1)) {
    const [kept, ...others] = group;
    const merge = (row: Cells) => (group.includes(String(row[name])) ? kept : row[name]);
    const frame = merged.frame.derive({ [name]: aq.escape(merge) });
    const known = new Map(merged.spellings?.[name]).set(kept, group);
    const text = `In ${name}, "${others.join('", "')}" counted as "${kept}".`;
    const rows = rowsWhere(frame, (row) => row[name] === kept);
    merged = { ...merged, frame, spellings: { ...merged.spellings, [name]: known } };
    merged = withNote(merged, { kind: "spellings", text, columns: [name], rows });
  }
  return merged;
}

export function noteNegatives(table: Cleaned, name: string): Cleaned {
  const { frame } = table;
  const rows = rowsWhere(frame, (row) => typeof row[name] === "number" && Number(row[name]) < 0);
  if (rows.length === 0 || rows.length > frame.numRows() / 10) return table;

  const lowest = frame.rollup({ lowest: aq.op.min(name) }).get("lowest");
  const which = rows.length > 1 ? `lowest ${lowest}` : lowest;
  const text = `${name} has ${counted(rows.length, "negative value")} (${which}).`;
  return withNote(table, { kind: "negatives", text, columns: [name], rows });
}

export function noteMissing(table: Cleaned, name: string): Cleaned {
  const rows = rowsWhere(table.frame, (row) => row[name] === null);
  if (rows.length === 0) return table;
  const text = `${name} has ${counted(rows.length, "missing value")}.`;
  return withNote(table, { kind: "gaps", text, columns: [name], rows });
}

export function markDuplicates(table: Cleaned, dropped: boolean): Cleaned {
  const groups = table.frame.groupby(table.frame.columnNames());
  const numbered = groups.derive({ copyNumber: aq.op.row_number() }).ungroup();
  const rows = rowsWhere(numbered, (row) => Number(row.copyNumber) > 1);
  if (rows.length === 0) return table;

  const fate = `${rows.length === 1 ? "is" : "are"} ${dropped ? "left out" : "included"}`;
  const text = `${counted(rows.length, "duplicate row")} ${fate}.`;
  const marked = { ...table, duplicates: { rows, dropped } };
  return withNote(marked, { kind: "duplicates", text, columns: [], rows });
}

export function noteAbsentMonths(table: Cleaned, group: string, month: string): Cleaned {
  const all = table.frame.dedupe(month).array(month) as string[];
  const groups = table.frame
    .select({ [group]: "name", [month]: "month" })
    .groupby("name")
    .rollup({ present: aq.op.array_agg_distinct("month") })
    .objects() as { name: string; present: string[] }[];

  let noted = table;
  for (const { name, present } of groups.filter(({ present }) => present.length < all.length)) {
    const absent = all.filter((each) => !present.includes(each)).join(", ");
    const text = `${name} has no rows for ${absent} (${present.length} of ${all.length} months).`;
    const rows = rowsWhere(table.frame, (row) => row[group] === name);
    noted = withNote(noted, { kind: "short_group", text, columns: [group, month], rows });
  }
  return noted;
}

export function clean(frame: aq.ColumnTable, duplicates: Posed["duplicates"]): Table {
  let table: Cleaned = { frame };
  for (const name of frame.columnNames()) {
    for (const step of [readNumbers, mergeSpellings, noteNegatives, noteMissing]) {
      table = step(table, name);
    }
  }
  table = markDuplicates(table, duplicates === "dropped");
  const isMonthlyReport = frame.columnNames().includes("month");
  return asTable(isMonthlyReport ? noteAbsentMonths(table, frame.columnName(0), "month") : table);
}

export function onCleanTable(model: Model, toolsFor: (table: Table) => Tool[]): Design {
  return async ({ table: path, duplicates }) => {
    const table = clean((await loadTable(path, { asIs: true })).frame, duplicates);
    return analyst(model, table, toolsFor(table));
  };
}

// --- Change 2: four more tools ---

function columnHealth(table: Table): Tool<{ column: string }> {
  return {
    name: "column_health",
    description: "Report missing values, spellings and duplicate rows in a column, or in *.",
    parameters: z.object({ column: z.string() }),
    async run({ column }) {
      const report = (first: string, notes: Note[]) =>
        ({ text: [first, ...notes.map(({ text }) => text)].join("\n") });
      if (column === "*" || column === "data") {
        return report(`Duplicate rows: ${table.duplicates.rows.length}.`, table.notes);
      }
      const { name, missing, distinct } = findColumn(table, column);
      const notes = table.notes.filter(({ columns }) => columns?.includes(name));
      return report(`${name}: ${missing} missing, ${distinct} different values.`, notes);
    },
  };
}

function findValues(table: Table): Tool<{ text: string }> {
  function search({ name, spellings }: Column, text: string): string[] {
    const cells = [...(table.frame.array(name) as string[])];
    const values = [...new Set(cells)].filter((value) => value !== null);
    const containing = values.filter((value) => keyOf(value).includes(keyOf(text)));
    const closest = values.filter((value) => value === nearest(text, values));
    return (containing.length > 0 ? containing : closest).map((value) => {
      const ways = spellings?.get(value)?.map((spelling) => `'${spelling}'`);
      const spelled = ways ? `, spelled ${ways.length} ways: ${ways.join(", ")}` : "";
      const count = cells.filter((cell) => cell === value).length;
      return `${name} = '${value}' in ${count} rows${spelled}`;
    });
  }
  return {
    name: "find_values",
    description: "Find how a name is spelled in the table.",
    parameters: z.object({ text: z.string().min(1) }),
    async run({ text }) {
      const textColumns = table.columns.filter(({ type }) => type === "text");
      const lines = textColumns.flatMap((column) => search(column, text)).slice(0, 10);
      return { text: lines.join("\n") || `Nothing in the table is like '${text}'.` };
    },
  };
}

function shortcut(table: Table, name: string, verb: string, what: string): Tool<{ where: string }> {
  return {
    name,
    description: `${verb} the rows that meet a SQL condition.`,
    parameters: z.object({ where: z.string() }),
    run({ where }) {
      if (/^\s*select\b/i.test(where)) return runSql(table, where);
      const condition = where.trim().replace(/^where\b\s*/i, "");
      return runSql(table, `SELECT ${what} FROM data${condition && ` WHERE ${condition}`}`);
    },
  };
}

export function nineTools(table: Table): Tool[] {
  const filterRows = shortcut(table, "filter_rows", "Show", "*");
  const countCondition = shortcut(table, "count_condition", "Count", "COUNT(*)");
  return [...fiveTools(table), filterRows, countCondition, columnHealth(table), findValues(table)];
}

export function stage4(model: Model): Design {
  return onCleanTable(model, nineTools);
}

async function main(): Promise<void> {
  // --- The six traps ---

  const model = await courseModel();
  const raw = await loadTable("../data/branch_sales_dirty.csv", { asIs: true });
  showModel(model);

  // --- The cleaner's steps ---

  const cleaned = clean(raw.frame, "dropped");
  for (const { text } of cleaned.notes) console.log(text);

  // --- What you built ---

  const question = "What were Mill Lane's net sales for the full year?";
  showTrace(model, await runAgent(analyst(model, cleaned, nineTools(cleaned)), question));
}

// The demo runs only when this file is the program, and not when it is imported.
if (process.argv[1]?.endsWith("04_dirty_data_eval.ts")) {
  process.chdir(dirname(process.argv[1]));
  main().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
