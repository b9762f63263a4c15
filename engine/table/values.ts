import type { Cell, Column, Table, ValueCount } from "./types.js";

/** A column's values in file order, for the rows that queries see. */
export function values(table: Pick<Table, "data" | "duplicates">, column: Column): Cell[] {
  const cells = table.data.column(column.key) ?? [];
  const dropped = new Set(table.duplicates.dropped ? table.duplicates.rows : []);
  const found: Cell[] = [];
  for (let row = 0; row < cells.length; row++) if (!dropped.has(row)) found.push(cells.at(row));
  return found;
}

/** A column's different values without gaps, most common first, ties in file order. */
export function distinctValues(table: Table, column: Column): ValueCount[] {
  const counts = new Map<ValueCount["value"], number>();
  for (const value of values(table, column)) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts]
    .map(([value, count]) => ({ value, count, spellings: column.spellings?.get(String(value)) ?? [] }))
    .sort((a, b) => b.count - a.count);
}
