import type { ColumnTable } from "arquero";
import { InputError } from "../../engine/errors.js";
import type { Cell, Table } from "../../engine/table/types.js";
import { countedForPeople } from "./format.js";
import { type Html, html, muted, page } from "./html.js";
import { type Bundle, show } from "./output.js";
import { numericColumns, textTable } from "./text-table.js";

interface ShownRows {
  columns: readonly string[];
  rows: readonly (readonly unknown[])[];
  notes?: readonly string[];
}

type Tabular = Table | ColumnTable | ShownRows | readonly object[];

/**
 * Shows the first rows (20, unless `limit` says otherwise) of a loaded table, an Arquero table, a list of records,
 * or a query's result with its notes.
 *
 * @example
 * showTable([{ branch: "Harbour", sales: 1200 }], { limit: 5 })
 */
export function showTable(table: Tabular, { limit = 20 }: { limit?: number } = {}): void {
  show(tableBundle(table, limit));
}

export function tableBundle(table: Tabular, limit: number): Bundle {
  if (!(limit >= 0)) throw new InputError("bad_limit", `The limit is a number of rows, so it cannot be ${limit}.`);
  const { columns, rows, total, notes = [] } = firstRows(table, limit);
  const cells = rows.map((row) => columns.map((_, index) => toCell(row[index])));
  const size = rows.length < total ? [`The first ${rows.length} of ${countedForPeople(total, "row")}.`] : [];
  const footer = [...(total === 0 ? ["No rows."] : size), ...notes];
  return {
    "text/html": page(html`${gridHtml(columns, cells)}${footer.map((line) => html`\n<div>${muted(line)}</div>`)}`),
    "text/plain": [textTable([...columns], cells), ...footer].join("\n"),
  };
}

function firstRows(table: Tabular, limit: number): ShownRows & { total: number } {
  if ("objects" in table) {
    const columns = table.columnNames();
    return { columns, rows: valuesOf(table.objects({ limit }), columns), total: table.numRows() };
  }
  if ("duplicates" in table) return firstRows(table.frame, limit);
  if ("columns" in table) return { ...table, rows: table.rows.slice(0, limit), total: table.rows.length };
  const columns = [...new Set(table.flatMap((record) => Object.keys(record)))];
  return { columns, rows: valuesOf(table.slice(0, limit), columns), total: table.length };
}

function valuesOf(records: readonly object[], columns: string[]): unknown[][] {
  return records
    .map((record) => new Map(Object.entries(record)))
    .map((cells) => columns.map((name) => cells.get(name)));
}

/** A number stays a number, with no separators, so that it never looks like the text "1,200". */
function toCell(value: unknown): Cell {
  if (value === undefined) return null;
  // Fifteen digits hide the noise of binary fractions (0.30000000000000004) and nothing else.
  if (typeof value === "number") return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? String(value);
  return typeof value === "object" ? value && JSON.stringify(value) : String(value);
}

export function gridHtml(columns: readonly string[], rows: Cell[][], numeric = numericColumns(columns, rows)): Html {
  const styles = numeric.map((isNumeric) => (isNumeric ? "text-align:right" : "text-align:left;white-space:pre-wrap"));
  const missing = html`<i style="opacity:.6">null</i>`;
  const cell = (value: Cell, index: number): Html =>
    html`<td style="${styles[index] ?? ""}">${value === null ? missing : String(value)}</td>`;
  const head = columns.map((name, index) => html`<th style="${styles[index] ?? ""}">${name}</th>`);
  const body = rows.map((row) => html`<tr>${row.map(cell)}</tr>\n`);
  return html`<table style="margin:4px 0">\n<thead><tr>${head}</tr></thead>\n<tbody>\n${body}</tbody></table>`;
}
