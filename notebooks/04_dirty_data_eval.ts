// Generated from 04_dirty_data_eval.ipynb by `npm start`. To change it, edit the notebook.
// Run it with: npx tsx notebooks/04_dirty_data_eval.ts

import { dirname } from "node:path";
import * as aq from "arquero";
import { z } from "zod";
import { quoteValue } from "../dist/engine/sql/index.js";
import { findColumn, nearest, valuesIn } from "../dist/engine/table/index.js";
import { counted } from "../dist/engine/text.js";
import {
  type Agent, type Cell, type Model, type NamedValue, type Note, type Table, type Tool, ask,
  defineTool, loadTable,
} from "../dist/index.js";
import { isQueryResult, resultText, runSql } from "../dist/lib/result.js";
import { basicTools } from "../dist/lib/table-tools.js";
import { asTable, type Cleaned } from "./support/cleaned-table.js";
import { libraryAnalyst } from "./support/library.js";
import { courseModel, showModel, showRun } from "../dist/course.js";

// --- The baseline: stage 3's agent ---

/** Stage 2's prompt, examples and loop, with these tools. */
export function analyst(model: Model, table: Table, tools = basicTools(table)): Agent {
  return { ...libraryAnalyst(model, table), tools };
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

// --- Numbers written as text ---

const NUMBER = /^-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$/;

export function readNumbers(table: Cleaned, name: string): Cleaned {
  const cells = (table.frame.array(name) as Cell[]).filter((cell) => cell !== null);
  const example = cells.find((cell) => String(cell).includes(","));
  if (!example || !cells.every((cell) => NUMBER.test(String(cell)))) return table;

  const read = (cell?: Cell) => (cell === null ? null : Number(String(cell).replaceAll(",", "")));
  const frame = table.frame.derive({ [name]: aq.escape((row: Cells) => read(row[name])) });
  const text = `${name} is read as numbers ("${example}" is ${read(example)}).`;
  return withNote({ ...table, frame }, { kind: "converted", text, columns: [name] });
}

// --- Several spellings ---

export function keyOf(text: string): string {
  const lowerCase = text.trim().toLowerCase();
  return lowerCase.replace(/(?<=[a-z])[ _-]+(?=[a-z])/g, "");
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

// --- Negative and missing values ---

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

// --- Duplicate rows ---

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

// --- Absent months ---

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

// --- The whole cleaner ---

export interface Choices {
  duplicates?: "kept" | "dropped";
  /** For a monthly report: the column of names, and the column of months. */
  monthly?: [group: string, month: string];
}

export function clean(frame: aq.ColumnTable, { duplicates, monthly }: Choices = {}): Table {
  let table: Cleaned = { frame };
  for (const name of frame.columnNames()) {
    for (const step of [readNumbers, mergeSpellings, noteNegatives, noteMissing]) {
      table = step(table, name);
    }
  }
  table = markDuplicates(table, duplicates === "dropped");
  return asTable(monthly ? noteAbsentMonths(table, ...monthly) : table);
}

// --- Change 2: four more tools ---

export function columnHealth(table: Table): Tool {
  return defineTool({
    name: "column_health",
    description: "Report missing values, spellings and duplicate rows in a column, or in *.",
    parameters: z.object({ column: z.string() }),
    run({ column }) {
      const report = (first: string, notes: Note[]) =>
        [first, ...notes.map(({ text }) => text)].join("\n");
      if (column === "*" || column === "data") {
        return report(`Duplicate rows: ${table.duplicates.rows.length}.`, table.notes);
      }
      const { name, missing, distinct } = findColumn(table, column);
      const notes = table.notes.filter(({ columns }) => columns?.includes(name));
      return report(`${name}: ${missing} missing, ${distinct} different values.`, notes);
    },
  });
}

export function findValues(table: Table): Tool {
  function search(name: string, text: string): string[] {
    const counts = table.frame.select({ [name]: "value" }).groupby("value").count();
    const all = counts.orderby(aq.desc("count")).objects() as { value: string; count: number }[];
    const present = all.filter(({ value }) => value !== null);
    const containing = present.filter(({ value }) => keyOf(value).includes(keyOf(text)));
    const closest = nearest(text, present.map(({ value }) => value));
    const found = containing.length > 0 ? containing : all.filter(({ value }) => value === closest);

    return found.map(({ value, count }) => {
      const ways = findColumn(table, name).spellings?.get(value)?.map(quoteValue);
      const spelled = ways ? `, spelled ${ways.length} ways: ${ways.join(", ")}` : "";
      return `${name} = ${quoteValue(value)} in ${count} rows${spelled}`;
    });
  }

  return defineTool({
    name: "find_values",
    description: "Find how a name is spelled in the table.",
    parameters: z.object({ text: z.string().min(1) }),
    run({ text }) {
      const textColumns = table.columns.filter(({ type }) => type === "text");
      const lines = textColumns.flatMap(({ name }) => search(name, text));
      const more = lines.length > 10 ? [`and ${lines.length - 10} more`] : [];
      const found = [...lines.slice(0, 10), ...more].join("\n");
      return found || `Nothing in the table is like ${quoteValue(text)}.`;
    },
  });
}

function conditionTool(table: Table, name: string, description: string, select: string): Tool {
  return defineTool({
    name,
    description,
    parameters: z.object({ where: z.string() }),
    run({ where }) {
      if (/^\s*select\b/i.test(where)) return runSql(table, where);
      const condition = where.trim().replace(/^where\b\s*/i, "");
      return runSql(table, `SELECT ${select} FROM data${condition && ` WHERE ${condition}`}`);
    },
    toText: resultText,
  });
}

export function nineTools(table: Table): Tool[] {
  const rows = "the rows that meet a SQL condition.";
  return [
    ...basicTools(table),
    conditionTool(table, "filter_rows", `Show ${rows}`, "*"),
    conditionTool(table, "count_condition", `Count ${rows}`, "COUNT(*)"),
    columnHealth(table),
    findValues(table),
  ];
}

// --- Change 3: one check ---

export function ignoredValue(named: NamedValue[], columnsRead: string[]): string | undefined {
  // The calculator reads no column, so there is nothing to compare.
  if (columnsRead.length === 0) return undefined;
  const read = named.filter(({ column }) => columnsRead.includes(column.name));
  const ignored = named.find(({ value }) => !read.some((other) => other.value === value));
  if (!ignored) return undefined;
  const filter = `${ignored.column.name} = ${quoteValue(ignored.value)}`;
  return `The question is about ${filter}. Query again with it.`;
}

export function withCheck(tool: Tool, named: NamedValue[]): Tool {
  return {
    ...tool,
    async run(args, context) {
      const result = await tool.run(args, context);
      if (!isQueryResult(result)) return result;
      const hint = ignoredValue(named, result.used.columns);
      if (!hint) return result;
      return { ...result, remarks: [...result.remarks, { kind: "check", text: hint }] };
    },
  };
}

/** Stage 4's agent, for one question about a cleaned table. */
export function stage4(model: Model, table: Table, question: string): Agent {
  const named = valuesIn(table, question);
  const tools = nineTools(table).map((tool) => withCheck(tool, named));
  return analyst(model, table, tools);
}

async function main(): Promise<void> {
  // --- The six traps ---

  const model = await courseModel();
  const raw = await loadTable("../data/branch_sales_dirty.csv", { asIs: true });
  showModel(model);

  // --- The whole cleaner ---

  const cleaned = clean(raw.frame, { duplicates: "dropped", monthly: ["branch", "month"] });
  for (const { text } of cleaned.notes) console.log(text);

  // --- The same agent in the library ---

  const question = "What were Mill Lane's net sales for the full year?";
  showRun(await ask(stage4(model, cleaned, question), question));
}

// The demo runs only when this file is the program, and not when it is imported.
if (process.argv[1]?.endsWith("04_dirty_data_eval.ts")) {
  process.chdir(dirname(process.argv[1]));
  main().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
