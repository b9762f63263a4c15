import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { totalmem } from "node:os";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "../../engine/errors.js";
import { quoteValue } from "../../engine/sql/index.js";
import { type LoadOptions, loadTable, type Table } from "../../engine/table/index.js";
import type { SqlResult } from "../../engine/table/types.js";
import { importDuckDb, run } from "./connection.js";
import { asPattern, copyTable, createView, type Format, sampledTable } from "./load.js";
import { type Opened, type Source, same, select } from "./select.js";

/** The reading options apply to the first file only. */
export interface DatabaseOptions extends LoadOptions {
  /** The tables beside `data`, by name. Each is a path, or a path with its own reading options. */
  tables?: Record<string, string | ({ path: string } & LoadOptions)>;
  /** DuckDB reads a larger CSV file directly, which is faster but cleans nothing. By default, our reader's own limit. */
  cleanUpToMb?: number;
  /** By default, half of the machine's memory. */
  memoryLimitMb?: number;
}

const DIALECT =
  "Write one SELECT in DuckDB's SQL; JOIN, WITH, QUALIFY, ROLLUP, RANGE frames and regular expressions all work. " +
  "Only the listed tables can be read, 7 / 2 is 3.5, and division by zero gives NULL.";

/** Loads a file as the table `data`, and any others beside it, into DuckDB. `query` and the analyst then run there. */
export async function loadDatabase(path: string, options: DatabaseOptions = {}): Promise<Table> {
  const { db, sources } = await openFiles(path, options);
  const tables: { name: string; table: Table }[] = [];
  for (const source of sources)
    tables.push({ name: source.name, table: source.cleaned ?? (await sampledTable(db, source)) });
  const data = tables.shift()?.table as Table;
  data.database = { dialect: DIALECT, tables, query: (sql, signal) => select({ db, sources }, sql, signal) };
  return data;
}

/** Runs one query on the files. It is faster than `loadDatabase`, which first counts every column's values. */
export async function queryFiles(path: string, sql: string, options: DatabaseOptions = {}): Promise<SqlResult> {
  const { db, sources } = await openFiles(path, options);
  return select({ db, sources }, sql).finally(() => db.closeSync());
}

/** How DuckDB would read a file. Undefined for a workbook, and for a path that is no readable file. */
export async function formatOf(path: string): Promise<"parquet" | "json" | "csv" | undefined> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  const start = await buffer(createReadStream(path, { end: 63 })).then(String, () => undefined);
  if (start === undefined || start.startsWith("PK\x03\x04")) return undefined;
  return start.startsWith("PAR1\x15") ? "parquet" : /^\s*(\{\s*"|\[\s*\{)/.test(start) ? "json" : "csv";
}

/** Puts the files into a new in-memory database, then locks it so that it can reach no others. */
async function openFiles(path: string, given: DatabaseOptions): Promise<Opened> {
  const { tables = {}, cleanUpToMb = Infinity, memoryLimitMb = totalmem() / 2e6, ...reading } = given;
  const db = await (await importDuckDb()).DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    memory_limit: `${Math.ceil(memoryLimitMb)}MB`,
    temp_directory: "",
  });
  // Times and division behave as in our own SQL layer.
  for (const setting of ["TimeZone = 'UTC'", "error_on_division_by_zero = false", "ieee_floating_point_ops = false"])
    await run(db, `SET GLOBAL ${setting}`);
  const sources: Source[] = [];
  const allowed: string[] = [];
  for (const [name, file] of [["data", { ...reading, path }] as const, ...Object.entries(tables)]) {
    if (!/^[\p{L}_][\p{L}\d_]*$/u.test(name) || sources.some((source) => same(source.name, name)))
      throw new InputError("bad_option", `A table cannot be called "${name}". Give a new name of letters and digits.`);
    const { path, ...options } = typeof file === "string" ? { path: file } : file;
    try {
      const found = await cleanedOrFormat(path, options, cleanUpToMb);
      if (typeof found === "object") sources.push(await copyTable(db, name, found));
      else sources.push(await createView(db, name, { ...options, path: resolve(path), format: found }));
      if (typeof found === "string") allowed.push(resolve(path), asPattern(resolve(path)));
    } catch (error) {
      if (!(error instanceof InputError) || name === "data") throw error;
      throw new InputError(error.kind, `In ${name}: ${error.message}`);
    }
  }
  await run(db, `SET allowed_paths = [${allowed.map(quoteValue)}]`);
  await run(db, "SET enable_external_access = false; SET lock_configuration = true");
  return { db, sources };
}

/** The table as our reader cleans it or, for a file that is left to DuckDB, its format. */
async function cleanedOrFormat(path: string, options: LoadOptions, cleanUpToMb: number): Promise<Table | Format> {
  const format = await formatOf(path);
  const { sheet, headerRow, encoding, locale, dropDuplicates, keepRows, skipRows } = options;
  const needsOurReader =
    dropDuplicates || (sheet ?? headerRow ?? encoding ?? locale ?? keepRows ?? skipRows) !== undefined;
  const isLarge = format === "csv" && (await stat(path)).size > cleanUpToMb * 1e6;
  if (format === "parquet" || (isLarge && !needsOurReader)) return format;
  return loadTable(path, options).catch((error) =>
    format && error.kind === "too_large" ? format : Promise.reject(error),
  );
}
