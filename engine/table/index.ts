import type { LoadOptions, Table } from "./types.js";

export { findColumn, nearest, plainName } from "./names.js";
export { type NumberInText, numbersIn } from "./numbers-in.js";
export { type NamedValue, relevantColumns, valuesIn } from "./search.js";
export { spellingKey } from "./spellings.js";
export type { Cell, Column, ColumnType, LoadOptions, Note, NoteKind, Table, ValueCount } from "./types.js";
export { distinctValues, labels, values } from "./values.js";

/**
 * Reads a CSV, TSV, xlsx, JSON or JSON Lines file into a typed table, with notes on what was found.
 * @example const table = await loadTable("sales.csv", { locale: "de" });
 */
export async function loadTable(path: string, options: LoadOptions = {}): Promise<Table> {
  const { fromFile } = await import("./load.js");
  return fromFile(path, options);
}

/**
 * Makes a table from objects, read by the same rules as a JSON file.
 * @example const table = await tableFromRecords([{ branch: "Harbour", sales: "1,250.00" }]);
 */
export async function tableFromRecords(records: readonly object[], options: LoadOptions = {}): Promise<Table> {
  const { fromRecords } = await import("./load.js");
  return fromRecords(records, options);
}
