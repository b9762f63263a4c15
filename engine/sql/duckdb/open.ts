import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "../../errors.js";
import { type LoadOptions, loadTable, type Table } from "../../table/index.js";
import { sameName } from "../dialect/names.js";
import type { NamedTable } from "../tree.js";
import { asPattern, countValues, type DirectFile, type Format, openDirect } from "./direct.js";
import { sessionOf } from "./session.js";

/** The reading options apply to the first file only. */
export interface DatabaseOptions extends LoadOptions {
  /** The tables beside `data`, by name. Each is a path, or a path with its own reading options. */
  tables?: Record<string, string | ({ path: string } & LoadOptions)>;
  /** DuckDB reads a larger CSV file directly, which is faster but cleans nothing. By default, our reader's own limit. */
  cleanUpToMb?: number;
  /** By default, half of the machine's memory. */
  memoryLimitMb?: number;
  /** With `duckdb`, ordinary queries run there too. The results are the same. */
  engine?: "duckdb";
}

/** Loads a file as the table `data`, and any others beside it. It also takes Parquet, and files too large for our reader. */
export async function loadDatabase(path: string, options: DatabaseOptions = {}): Promise<Table> {
  const data = await openFiles(path, options);
  for (const table of [data, ...(data.database?.tables ?? []).map(({ table }) => table)])
    if (table.isSample) await countValues(sessionOf(data), table);
  return data;
}

/** Like `loadDatabase`, but it saves the pass that counts the rows and values of a file that DuckDB reads. */
export async function openFiles(path: string, given: DatabaseOptions): Promise<Table> {
  const { tables = {}, cleanUpToMb = Infinity, memoryLimitMb, engine, ...reading } = given;
  const files = new Map<string, Table | DirectFile>();
  for (const [name, file] of [["data", { ...reading, path }] as const, ...Object.entries(tables)]) {
    if (!/^[\p{L}_][\p{L}\d_]*$/u.test(name) || [...files.keys()].some((other) => sameName(other, name)))
      throw new InputError("bad_option", `A table cannot be called "${name}". Give a new name of letters and digits.`);
    const { path, ...options } = typeof file === "string" ? { path: file } : file;
    const found = await cleanedOrFormat(path, options, cleanUpToMb).catch(blame(name));
    files.set(name, typeof found === "string" ? { ...options, path: resolve(path), format: found } : found);
  }

  const paths = [...files.values()].flatMap((file) => ("path" in file ? [file.path, asPattern(file.path)] : []));
  const opened: NamedTable[] = [];
  const database = { tables: opened, engine };
  const session = sessionOf({ database }, paths, memoryLimitMb);
  for (const [name, file] of files)
    opened.push({ name, table: "path" in file ? await openDirect(session, name, file).catch(blame(name)) : file });
  return Object.assign(opened.shift()?.table as Table, { database });
}

/** An error in a table beside `data` says which. */
function blame(name: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof InputError && name !== "data"
      ? new InputError(error.kind, `In ${name}: ${error.message}`)
      : error;
  };
}

/** How DuckDB would read a file. Undefined for a workbook, and for a path that is no readable file. */
async function formatOf(path: string): Promise<Format | undefined> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  const start = await buffer(createReadStream(path, { end: 63 })).then(String, () => undefined);
  if (start === undefined || start.startsWith("PK\x03\x04")) return undefined;
  return start.startsWith("PAR1\x15") ? "parquet" : /^\s*(\{\s*"|\[\s*\{)/.test(start) ? "json" : "csv";
}

/** The table as our reader cleans it or, for a file that is left to DuckDB, its format. */
async function cleanedOrFormat(path: string, options: LoadOptions, cleanUpToMb: number): Promise<Table | Format> {
  const format = await formatOf(path);
  const { sheet, headerRow, encoding, locale, dropDuplicates, keepRows, skipRows, columns, latestYear } = options;
  const needsOurReader =
    dropDuplicates ||
    (sheet ?? headerRow ?? encoding ?? locale ?? keepRows ?? skipRows ?? columns ?? latestYear) !== undefined;
  const isLarge = format === "csv" && (await stat(path)).size > cleanUpToMb * 1e6;
  if (format === "parquet" || (isLarge && !needsOurReader)) return format;
  return loadTable(path, options).catch((error) =>
    format && error.kind === "too_large" ? format : Promise.reject(error),
  );
}
