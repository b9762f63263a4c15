import { totalmem } from "node:os";
import type { DuckDBInstance } from "@duckdb/node-api";
import type { Column, Table } from "../../table/types.js";
import { readColumn } from "../columns.js";
import { quoteValue } from "../quote.js";
import { importDuckDb, type Rows, run } from "./connection.js";
import { CREATE_MACROS } from "./macros.js";
import { SQL_TYPES } from "./print.js";

const BATCH_ROWS = 100_000;
const sessions = new WeakMap<object, Session>();

/** The session of a table and of those beside it. The first call gives it the files that it may read, and its memory. */
export function sessionOf(table: Pick<Table, "database">, paths: string[] = [], memoryMb = totalmem() / 2e6): Session {
  const owner = table.database ?? table;
  const session = sessions.get(owner) ?? new Session(paths, memoryMb);
  sessions.set(owner, session);
  return session;
}

/** An in-memory DuckDB, which starts on first use. It can read the files that it is given here, and nothing else. */
export class Session {
  private db?: Promise<DuckDBInstance>;
  /** What DuckDB holds of each table. */
  private readonly held = new Map<Table["data"], { name: string; columns: Set<Column> }>();
  private copying: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly paths: string[],
    private readonly memoryLimitMb: number,
  ) {}

  async run(sql: string, signal?: AbortSignal, values?: string[]): Promise<Rows> {
    this.db ??= this.start();
    return run(await this.db, sql, signal, values);
  }

  private async start(): Promise<DuckDBInstance> {
    const db = await (await importDuckDb()).DuckDBInstance.create(":memory:", {
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
      memory_limit: `${Math.ceil(this.memoryLimitMb)}MB`,
      temp_directory: "",
    });
    await run(db, `SET GLOBAL TimeZone = 'UTC'; SET GLOBAL error_on_division_by_zero = false; ${CREATE_MACROS}`);
    // Otherwise 0 / 0 is NaN, which DuckDB takes for the largest number.
    await run(db, "SET GLOBAL ieee_floating_point_ops = false");
    await run(db, `SET allowed_paths = [${this.paths.map(quoteValue)}]`);
    await run(db, "SET enable_external_access = false; SET lock_configuration = true");
    return db;
  }

  /** Registers the view through which DuckDB reads a table's file. */
  addView(table: Table, name: string): void {
    this.held.set(table.data, { name, columns: new Set() });
  }

  /** The SQL for a table's rows, with the columns c0, c1, … and `position`. */
  rowsOf(table: Table, dropsDuplicates: boolean): string {
    const name = this.held.get(table.data)?.name;
    return dropsDuplicates && !table.isSample ? `(FROM ${name} WHERE NOT is_duplicate)` : `${name}`;
  }

  /** Copies in those of these columns that no query has needed before. One copy is made at a time. */
  copy(table: Table, columns: Column[], signal?: AbortSignal): Promise<void> {
    const copied = this.copying.then(() => this.copyNow(table, columns, signal));
    this.copying = copied.catch(() => {});
    return copied;
  }

  private async copyNow(table: Table, wanted: Column[], signal?: AbortSignal): Promise<void> {
    if (table.isSample) return;
    const length = table.data.totalRows();
    const held = this.held.get(table.data) ?? { name: `copy${this.held.size}`, columns: new Set() };
    if (!this.held.has(table.data)) {
      const isDuplicate = "range IN (SELECT unnest($1::VARCHAR::JSON::BIGINT[])) AS is_duplicate";
      const rows = `SELECT range + 1 AS position, ${isDuplicate} FROM range(${length}) ORDER BY 1`;
      const duplicates = JSON.stringify(table.duplicates.rows);
      await this.run(`CREATE OR REPLACE TABLE ${held.name} AS ${rows}`, signal, [duplicates]);
      this.held.set(table.data, held);
    }
    const columns = [...new Set(wanted)].filter((column) => !held.columns.has(column));
    if (columns.length === 0) return;
    const read = columns.map((column) => ({ key: column.key, ...readColumn(table, column) }));
    await this.run(`CREATE OR REPLACE TABLE fresh (${read.map(({ key, type }) => `${key} ${SQL_TYPES[type]}`)})`);
    // A column at a time, as JSON, is much faster than DuckDB's appender, which takes a call for each cell.
    const lists = read.map((_, i) => `unnest($${i + 1}::VARCHAR::JSON::VARCHAR[])`);
    for (let start = 0; start < length; start += BATCH_ROWS) {
      const size = { length: Math.min(BATCH_ROWS, length - start) };
      const batch = read.map(({ cells }) => JSON.stringify(Array.from(size, (_, row) => cells.at(start + row))));
      await this.run(`INSERT INTO fresh SELECT ${lists}`, signal, batch);
    }
    await this.run(`CREATE OR REPLACE TABLE ${held.name} AS FROM ${held.name} POSITIONAL JOIN fresh; DROP TABLE fresh`);
    for (const column of columns) held.columns.add(column);
  }
}
