import type { ColumnTable } from "arquero";
import stringWidth from "string-width";
import { InputError } from "../errors.js";
import type { Table } from "../table/types.js";
import { oneLine } from "../terminal.js";
import { counted } from "./format.js";
import { type Html, html, muted, page } from "./html.js";
import { type Bundle, show } from "./output.js";

interface Grid {
  columns: readonly string[];
  rows: readonly (readonly unknown[])[];
  notes?: readonly string[];
}

type Tabular = Table | ColumnTable | Grid | readonly object[];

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
  const numeric = columns.map((_, index) => rows.every((row) => typeof (row[index] ?? 0) === "number"));
  const size = rows.length < total ? [`The first ${rows.length} of ${counted(total, "row")}.`] : [];
  const footer = [...(total === 0 ? ["No rows."] : size), ...notes];

  const style = (index: number): string => `text-align:${numeric[index] ? "right" : "left"};white-space:pre-wrap`;
  const head = columns.map((name, index) => html`<th style="${style(index)}">${name}</th>`);
  const body = rows.map((row) =>
    columns.reduce((cells, _, index) => html`${cells}<td style="${style(index)}">${cellHtml(row[index])}</td>`, html``),
  );
  const grid = html`<table style="margin:4px 0">\n<thead><tr>${head}</tr></thead>\n<tbody>\n${body.map((cells) => html`<tr>${cells}</tr>`)}\n</tbody></table>`;
  const texts = [columns, ...rows].map((row) => columns.map((_, index) => oneLine(cellText(row[index]))));
  return {
    "text/html": page(html`${grid}${footer.map((line) => html`<div>${muted(line)}</div>`)}`),
    "text/plain": [...aligned(texts, numeric), ...footer].join("\n"),
  };
}

function firstRows(table: Tabular, limit: number): Grid & { total: number } {
  if ("objects" in table) {
    const columns = table.columnNames();
    return { columns, rows: valuesOf(table.objects({ limit }), columns), total: table.numRows() };
  }
  if ("duplicates" in table) {
    const hidden = new Set(table.duplicates.dropped ? table.duplicates.rows : []);
    const rows: unknown[][] = [];
    for (let row = 0; row < table.data.numRows() && rows.length < limit; row++) {
      if (!hidden.has(row)) rows.push(table.columns.map(({ key }) => table.data.get(key, row)));
    }
    return { columns: table.columns.map(({ name }) => name), rows, total: table.rows };
  }
  if ("columns" in table) return { ...table, rows: table.rows.slice(0, limit), total: table.rows.length };
  const columns = [...new Set(table.flatMap((record) => Object.keys(record)))];
  return { columns, rows: valuesOf(table.slice(0, limit), columns), total: table.length };
}

function valuesOf(records: readonly object[], columns: string[]): unknown[][] {
  return records
    .map((record) => new Map(Object.entries(record)))
    .map((cells) => columns.map((name) => cells.get(name)));
}

/** Numbers get no separators, so that a number never looks like the text "1,200". */
function cellText(value: unknown): string {
  if (value === undefined) return "";
  // Fifteen digits hide the noise of binary fractions (0.30000000000000004) and nothing else.
  if (typeof value === "number" && !Number.isInteger(value)) return String(Number(value.toPrecision(15)));
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? String(value);
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function cellHtml(value: unknown): Html {
  return value === null ? html`<i style="opacity:.6">null</i>` : html`${cellText(value)}`;
}

function aligned(rows: string[][], toRight: boolean[]): string[] {
  const widths = toRight.map((_, index) =>
    rows.reduce((most, row) => Math.max(most, stringWidth(row[index] ?? "")), 0),
  );
  const pad = (text: string, index: number): string => {
    const space = " ".repeat((widths[index] ?? 0) - stringWidth(text));
    return toRight[index] ? space + text : text + space;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}
