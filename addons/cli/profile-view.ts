import { type Cell, type Column, distinctValues, type Table, values } from "../../engine/table/index.js";
import { oneLine } from "../../engine/text.js";
import { countedForPeople } from "../display/format.js";
import { textTable } from "../display/text-table.js";

const SHOWN_VALUES = 3;
const LONGEST_VALUE = 24;

interface Profile {
  rows: number;
  columns: Pick<Column, "name" | "type" | "missing" | "distinct">[];
  notes: string[];
  /** The tables beside `data`, when it is in DuckDB. */
  tables?: ({ name: string } & Profile)[];
}

export function profileJson({ rows, columns, notes, database }: Table): Profile {
  return {
    rows,
    columns: columns.map(({ name, type, missing, distinct }) => ({ name, type, missing, distinct })),
    notes: notes.map(({ text }) => text),
    tables: database?.tables.map(({ name, table }) => ({ name, ...profileJson(table) })),
  };
}

export function profileText(table: Table): string {
  const others = table.database?.tables ?? [];
  if (others.length === 0) return tableText(table);
  return [{ name: "data", table }, ...others].map(({ name, table }) => `${name}: ${tableText(table)}`).join("\n\n");
}

/** The table's size, a line for each column, then what was found. */
function tableText(table: Table): string {
  const { rows, columns } = table;
  const lines = columns.map((column) => [
    column.name,
    column.ambiguity ? "unclear" : column.type,
    column.missing,
    column.distinct,
    summary(table, column),
  ]);
  const held = table.data.totalRows();
  const heading = table.isSample && held < rows ? `values in the first ${countedForPeople(held, "row")}` : "values";
  // Missing values already have a column of their own.
  const notes = table.notes.filter(({ kind }) => kind !== "gaps").map(({ text }) => `- ${oneLine(text)}`);
  return [
    `${countedForPeople(rows, "row")}, ${countedForPeople(columns.length, "column")}`,
    textTable(["column", "type", "missing", "distinct", heading], lines),
    ...(notes.length > 0 ? [notes.join("\n")] : []),
  ].join("\n\n");
}

/** The range of numbers and dates; the commonest of anything else. */
function summary(table: Table, column: Column): string {
  if (column.distinct === 0) return "";
  if (column.type === "number" || column.type === "date") {
    const filled = values(table, column).filter((value) => value !== null);
    let [lowest = "", highest = ""] = [filled[0], filled[0]];
    for (const value of filled) {
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
    }
    const range = lowest === highest ? shown(lowest) : `${shown(lowest)} to ${shown(highest)}`;
    return column.unit ? `${range} (${column.unit})` : range;
  }
  const commonest = distinctValues(table, column).slice(0, SHOWN_VALUES);
  const listed = commonest.map(({ value, count }) => (count > 1 ? `${shown(value)} (${count})` : shown(value)));
  return [...listed, ...(column.distinct > SHOWN_VALUES ? ["…"] : [])].join(", ");
}

function shown(value: Cell): string {
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));
  const letters = [...String(value)];
  return letters.length > LONGEST_VALUE + 1 ? `${letters.slice(0, LONGEST_VALUE).join("")}…` : String(value);
}
