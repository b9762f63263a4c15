import { CodedStore } from "./stores.js";
import type { Cell, Column, Table } from "./types.js";
import { values } from "./values.js";

/** A column's different values, in the order that they first appear. Text is stored this way, so no row is read for it. */
export function labels(table: Table, column: Column): Cell[] {
  const store = table.data.column(column.key);
  const found = store instanceof CodedStore ? store.dictionary : [...new Set(values(table, column))];
  return found.filter((value) => value !== null);
}
