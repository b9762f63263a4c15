import type { Cell } from "../engine/table/index.js";

export interface ResultTable {
  columns: string[];
  rows: Cell[][];
}

/** What an answer commits to: a number, a name, yes or no, a list or a table. Null when it gives none. */
export type AnswerValue = Cell | Cell[] | ResultTable;

export function isTable(value: unknown): value is ResultTable {
  return typeof value === "object" && value !== null && "rows" in value;
}
