import { fileURLToPath } from "node:url";
import { query } from "../../lib/sql/index.js";
import { type Cell, type LoadOptions, loadTable, type Table } from "../../lib/table/index.js";

export function shops(options?: LoadOptions): Promise<Table> {
  return loadTable(fileURLToPath(new URL("fixtures/shops.csv", import.meta.url)), options);
}

export async function rowsOf(table: Table, sql: string): Promise<Cell[][]> {
  return (await query(table, sql)).rows;
}
