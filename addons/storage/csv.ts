import { createRequire } from "node:module";
import type { Cell } from "../../engine/table/index.js";

/** Loaded on first use, so that a program which only runs the loop does not wait for it. */
export const papa = (): typeof import("papaparse") => createRequire(import.meta.url)("papaparse");

/** Cells that a spreadsheet would run get a leading apostrophe. So do cells that start with one, to keep it. */
const FORMULA = /^(?!-\d+(\.\d+)?(e[-+]\d+)?$)(\s*[=+\-@]|[\t\r'])/;

/** CSV text that is safe to open in a spreadsheet. A missing value is an empty cell. */
export function csvText(columns: string[], rows: Cell[][]): string {
  const guarded = (cell: Cell): Cell => (typeof cell === "string" && FORMULA.test(cell) ? `'${cell}` : cell);
  // A spreadsheet may split on a semicolon or a tab, and what follows would start a cell of its own.
  const quotes = (cell: Cell): boolean => /[;\t]/.test(String(cell));
  const lines = [columns, ...rows].map((row) => papa().unparse([row.map(guarded)], { quotes }) || '""');
  return `${lines.join("\n")}\n`;
}
