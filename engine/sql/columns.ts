// A table's columns as both engines read them.
import { distinctValues, labels } from "../table/index.js";
import type { Cell, Column, Table } from "../table/types.js";
import type { Type } from "./tree.js";
import { asTimestamp, inUtc, offsetOf } from "./values.js";

interface Cells {
  length: number;
  at(row: number): Cell | undefined;
}

interface Contents {
  type: Type;
  cells: Cells;
  /** For times with offsets: an unlisted column that holds them in UTC. */
  utc?: Column;
}

/** Finding a column's type or its values reads all its rows, so each is done once. */
const known = new WeakMap<Column, Contents>();
const knownTexts = new WeakMap<Column, Set<string>>();

/** A column's exact type, and its cells, duplicate rows included. Times are clock times of one form, so they compare as text. */
export function readColumn(table: Table, column: Column): Contents {
  const found = known.get(column) ?? inspect(table, column);
  known.set(column, found);
  return found;
}

/** For a file that DuckDB reads, where the first rows cannot tell the type. */
export function declareType(column: Column, type: Type, utc?: Column): void {
  known.set(column, { type, cells: [], utc });
}

function inspect(table: Table, column: Column): Contents {
  const { type, key, name } = column;
  const cells = table.data.column(key) as Cells;
  if (type === "number") {
    for (let row = 0; row < cells.length; row++) if (!Number.isSafeInteger(cells.at(row) ?? 0)) return { type, cells };
    return { type: "integer", cells };
  }
  const dates = type === "date" ? (labels(table, column) as string[]) : [];
  if (dates.every(({ length }) => length === "2024-03-31".length)) return { type, cells };
  if (dates.every(({ length }) => length === "2024-03-31T09:30:00".length)) return { type: "timestamp", cells };

  const times = (read: (time: string) => string): Cells => ({
    length: cells.length,
    at: (row) => cells.at(row) && read(cells.at(row) as string),
  });
  const clocks = Array.from(cells as Cell[], (cell) => cell && asTimestamp(String(cell)));
  const offsets = new Set(dates.map(offsetOf));
  const [usual, another] = [...offsets].filter(Boolean);
  if (!usual) return { type: "timestamp", cells: clocks };
  const utc: Column = { ...column, key: `${key}_utc` };
  if (another && offsets.has(""))
    utc.ambiguity = `${name} has several offsets and times with none, so the time between two is unknown: fix the file.`;
  known.set(utc, { type: "timestamp", cells: times((time) => inUtc(time, offsetOf(time) || usual)) });
  return { type: "timestamp", cells: clocks, utc };
}

/** The different values of a column, as text. The most common come first. */
export function textsOf(table: Table, column: Column): Set<string> {
  const texts = knownTexts.get(column) ?? new Set(distinctValues(table, column).map(({ value }) => String(value)));
  knownTexts.set(column, texts);
  return texts;
}
