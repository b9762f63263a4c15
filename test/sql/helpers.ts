import { fileURLToPath } from "node:url";
import { query } from "../../engine/sql/index.js";
import { type Cell, type LoadOptions, loadTable, type Table } from "../../engine/table/index.js";

export function shops(options?: LoadOptions): Promise<Table> {
  return loadTable(fileURLToPath(new URL("fixtures/shops.csv", import.meta.url)), options);
}

export async function rowsOf(table: Table, sql: string): Promise<Cell[][]> {
  return (await query(table, sql)).rows;
}

/** The same table, with even its ordinary queries run on DuckDB. */
export function onDuckDb(table: Table): Table {
  return { ...table, database: { tables: [], engine: "duckdb" } };
}
