import { type QueryResult, query } from "../engine/sql/index.js";
import type { Cell, Table } from "../engine/table/index.js";
import { readable } from "../engine/text.js";

/** What a computing tool found, with the query behind it. */
export interface Finding extends QueryResult {
  sql: string;
  /** Rows in the whole result, of which `rows` may hold only the first. */
  total: number;
  /** Doubts about whether the query asks what the question asks. */
  hints: string[];
}

/** Findings are saved with the run, so their size is limited. The model is shown only the first few rows. */
const ROWS_KEPT = 1000;
const ROWS_SHOWN = 20;
const CELL_CHARACTERS = 200;

export async function find(table: Table, written: string, signal?: AbortSignal): Promise<Finding> {
  // Models often put a query in a code fence, or in quotes.
  const sql = written.trim().replace(/^(`+|["'])(?:sql\b)?\s*(.*?)\s*\1$/is, "$2");
  const result = await query(table, sql, signal);
  return { ...result, sql, rows: result.rows.slice(0, ROWS_KEPT), total: result.rows.length, hints: [] };
}

export function isFinding(value: unknown): value is Finding {
  return typeof value === "object" && value !== null && "sql" in value && "hints" in value;
}

/** A finding as the model reads it. The notes come first: a small model copies the last figure that it saw. */
export function findingText({ columns, rows, total, remarks: found, hints }: Finding): string {
  const shown = rows.slice(0, ROWS_SHOWN).map((row) => row.map(cellText).join(" | "));
  const cut = total > shown.length ? [`these are the first ${shown.length} of ${total} rows.`] : [];
  const remarks = [...found.flatMap(({ text, isBackground }) => (isBackground ? [] : text)), ...cut].map(
    (note) => `Note: ${note}`,
  );
  const body =
    total === 0 ? "no rows" : columns.length === 1 ? shown.join(", ") : [columns.join(" | "), ...shown].join("\n");
  return [...remarks, remarks.length > 0 ? `Result: ${body}` : body, ...hints.map((hint) => `Check: ${hint}`)].join(
    "\n",
  );
}

export function cellText(cell: Cell): string {
  if (typeof cell === "number") return String(readable(cell));
  return clip(String(cell ?? "NULL"), CELL_CHARACTERS);
}

export function clip(text: string, length: number): string {
  const characters = [...text.slice(0, 2 * length + 1).replace(/\s*[\r\n]\s*/g, " ")];
  return characters.length > length ? `${characters.slice(0, length).join("")}...` : characters.join("");
}
