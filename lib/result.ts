// A query's result: as a tool returns it, as the model reads it, and as a run keeps it.
import { query } from "../engine/sql/index.js";
import type { Cell, QueryResult, Table } from "../engine/table/types.js";
import { readable } from "../engine/text.js";
import { callsOf } from "./run.js";
import type { Run } from "./types.js";

/** Results are saved with the run, so their size is limited. The model is shown only the first few rows. */
const ROWS_KEPT = 1000;
export const ROWS_SHOWN = 20;
const CELL_CHARACTERS = 200;

/** Runs a query that a model wrote. Models often put one in a code fence, or in quotes. */
export async function runSql(table: Table, written: string, signal?: AbortSignal): Promise<QueryResult> {
  const result = await query(table, written.trim().replace(/^(`+|["'])(?:sql\b)?\s*(.*?)\s*\1$/is, "$2"), signal);
  return { ...result, rows: result.rows.slice(0, ROWS_KEPT) };
}

/** A result as the model reads it. The notes come first: a small model copies the last figure that it saw. */
export function resultText({ columns, rows, total, remarks }: QueryResult): string {
  const shown = rows.slice(0, ROWS_SHOWN).map((row) => row.map(cellText).join(" | "));
  const grid = columns.length === 1 ? shown.join(", ") : [columns.join(" | "), ...shown].join("\n");
  const body = total === 0 ? "no rows" : grid;
  const notes = remarks.flatMap(({ kind, text, isBackground }) => (isBackground || kind === "check" ? [] : text));
  if (total > shown.length) notes.push(`these are the first ${shown.length} of ${total} rows.`);
  const checks = remarks.flatMap(({ kind, text }) => (kind === "check" ? `Check: ${text}` : []));
  return [...notes.map((note) => `Note: ${note}`), notes.length > 0 ? `Result: ${body}` : body, ...checks].join("\n");
}

export function isQueryResult(value: unknown): value is QueryResult {
  return typeof value === "object" && value !== null && "sql" in value && "remarks" in value;
}

/** The results of a run's queries, in order. One that a check doubted is left out if the model went on to another. */
export function resultsOf({ steps = [] }: Partial<Pick<Run, "steps">>): QueryResult[] {
  const all = callsOf({ steps }).flatMap(({ value }) => (isQueryResult(value) ? value : []));
  return all.filter((result) => result === all.at(-1) || !result.remarks.some(({ kind }) => kind === "check"));
}

export function cellText(cell: Cell): string {
  if (typeof cell === "number") return String(readable(cell));
  return clip(String(cell ?? "NULL"), CELL_CHARACTERS);
}

export function clip(text: string, length: number): string {
  const characters = [...text.slice(0, 2 * length + 1).replace(/\s*[\r\n]\s*/g, " ")];
  return characters.length > length ? `${characters.slice(0, length).join("")}...` : characters.join("");
}
