// A table's columns as both engines read them.
import { distinctValues } from "../table/index.js";
import type { Cell, Column, Table } from "../table/types.js";
import type { Type } from "./tree.js";
import { asTimestamp } from "./values.js";

export interface Cells extends Iterable<Cell> {
  length: number;
  at(row: number): Cell | undefined;
}

/** Finding a column's type or its values reads all its rows, so each is done once. */
const known = new WeakMap<Column, { type: Type; cells: Cells }>();
const knownTexts = new WeakMap<Column, Set<string>>();

/** A column's exact type, and its cells, duplicate rows included. Times all have one form, so they compare as text. */
export function readColumn(table: Table, column: Column): { type: Type; cells: Cells } {
  const found = known.get(column) ?? inspect(table.data.column(column.key) as Cells, column);
  known.set(column, found);
  return found;
}

/** For a file that DuckDB reads, where the first rows cannot tell the type. */
export function declareType(column: Column, type: Type, cells: Cells): void {
  known.set(column, { type, cells });
}

function inspect(cells: Cells, { type }: Column): { type: Type; cells: Cells } {
  const every = (holds: (cell: Cell | undefined) => boolean): boolean => {
    for (let row = 0; row < cells.length; row++) if (cells.at(row) !== null && !holds(cells.at(row))) return false;
    return true;
  };
  if (type === "number") return { type: every(Number.isSafeInteger) ? "integer" : type, cells };
  if (type !== "date" || every((cell) => String(cell).length === "2024-03-31".length)) return { type, cells };
  if (every((cell) => String(cell).length === "2024-03-31T09:30:00".length)) return { type: "timestamp", cells };
  return { type: "timestamp", cells: Array.from(cells, (cell) => cell && asTimestamp(String(cell))) };
}

/** The different values of a column, as text. The most common come first. */
export function textsOf(table: Table, column: Column): Set<string> {
  const texts = knownTexts.get(column) ?? new Set(distinctValues(table, column).map(({ value }) => String(value)));
  knownTexts.set(column, texts);
  return texts;
}
