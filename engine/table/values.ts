import { CodedStore } from "./stores.js";
import type { Cell, Column, Table, ValueCount } from "./types.js";

/** A column's values in file order, for the rows that queries see. */
export function values(table: Pick<Table, "data" | "duplicates">, column: Column): Cell[] {
  const cells = table.data.column(column.key) ?? [];
  const dropped = new Set(table.duplicates.dropped ? table.duplicates.rows : []);
  const found: Cell[] = [];
  for (let row = 0; row < cells.length; row++) if (!dropped.has(row)) found.push(cells.at(row));
  return found;
}

/** A column's different values, most common first and ties in file order. Missing values are left out. */
export function distinctValues(table: Table, column: Column): ValueCount[] {
  const counts = new Map<ValueCount["value"], number>();
  for (const value of values(table, column)) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts]
    .map(([value, count]) => ({ value, count, spellings: column.spellings?.get(String(value)) ?? [] }))
    .sort((a, b) => b.count - a.count);
}

/** A column's different values, in the order that they first appear. Text is stored this way, so no row is read for it. */
export function labels(table: Table, column: Column): Cell[] {
  const store = table.data.column(column.key);
  const found = store instanceof CodedStore ? store.dictionary : [...new Set(values(table, column))];
  return found.filter((value) => value !== null);
}
