import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../engine/errors.js";
import { query } from "../../engine/sql/index.js";
import { type LoadOptions, loadTable, type Table } from "../../engine/table/index.js";
import type { SqlResult } from "../../engine/table/types.js";
import { printable } from "../../engine/text.js";
import { type DatabaseOptions, formatOf, loadDatabase, queryFiles } from "../duckdb/index.js";
import { csvText } from "../storage/csv.js";
import { CLEAN_UP_TO_MB, type EngineFlags, type TableFlags } from "./flags.js";
import { noteLines, print, showStatus } from "./output.js";
import { rowOptions } from "./reading-flags.js";

type Flags = TableFlags & EngineFlags;

/** A load that takes longer than this shows its progress. */
const QUIET_MS = 700;

export function readingOptions(flags: TableFlags): LoadOptions {
  const { sheet, locale, headerRow, encoding, dropDuplicates, type } = flags;
  return { sheet, locale, headerRow, encoding, dropDuplicates, types: type, ...rowOptions(flags) };
}

/** `--locale` and `--drop-duplicates` apply to every table, and `--type NAME.COLUMN=TYPE` to the table NAME. */
function databaseOptions(flags: Flags): DatabaseOptions & { tables: Record<string, { path: string } & LoadOptions> } {
  const { table: named = {}, locale, dropDuplicates } = flags;
  const typesOf = (table: string | undefined): LoadOptions["types"] => {
    const own = Object.entries(flags.type ?? {})
      .filter(([column]) => Object.keys(named).find((name) => column.startsWith(`${name}.`)) === table)
      .map(([column, type]) => [table ? column.slice(table.length + 1) : column, type]);
    return own.length > 0 ? Object.fromEntries(own) : undefined;
  };
  const tables = Object.entries(named).map(([name, file]) => {
    const [, path = file, sheet] = (!existsSync(file) && file.match(/^(.+\.xls[xm])#(.+)$/is)) || [];
    return [name, { path, sheet, locale, dropDuplicates, types: typesOf(name) }];
  });
  return {
    ...readingOptions(flags),
    types: typesOf(undefined),
    tables: Object.fromEntries(tables),
    cleanUpToMb: flags.engine && !flags.clean ? CLEAN_UP_TO_MB : undefined,
    memoryLimitMb: flags.memoryLimit,
  };
}

async function needsDuckDb(file: string, { engine, table }: EngineFlags): Promise<boolean> {
  return Boolean(engine ?? table) || (await formatOf(file)) === "parquet";
}

export async function openTable(file: string, flags: Flags): Promise<Table> {
  const started = performance.now();
  const onProgress = (fraction: number): void => {
    const isUnderWay = fraction > 0 && fraction < 1;
    if (isUnderWay && performance.now() - started > QUIET_MS) showStatus("Reading the file", fraction);
  };
  if (await needsDuckDb(file, flags)) return loadDatabase(file, { ...databaseOptions(flags), onProgress });
  return loadTable(file, { ...readingOptions(flags), onProgress }).catch(async (error) => {
    if (error?.kind !== "too_large" || !(await formatOf(file))) throw error;
    throw new InputError(error.kind, `${error.message} Or add --engine duckdb, which reads larger files.`);
  });
}

/** A chat's default key. Earlier answers hold figures, so it changes when any file does, or is read another way. */
export function conversationAbout(file: string, flags: Flags): string {
  const stateOf = (path: string): number[] => [statSync(path).size, statSync(path).mtimeMs];
  const { tables, cleanUpToMb } = databaseOptions(flags);
  const others = Object.entries(tables).map(([name, { path, sheet }]) => [name, resolve(path), sheet, stateOf(path)]);
  const state = [...stateOf(file), readingOptions(flags), ...others, ...(cleanUpToMb ? [cleanUpToMb] : [])];
  return `${resolve(file)} ${createHash("sha256").update(JSON.stringify(state)).digest("hex").slice(0, 12)}`;
}

/** The rows on stdout, and the notes on stderr, where they cannot pass for rows. */
export function printCsv({ columns, rows, notes }: Pick<SqlResult, "columns" | "rows" | "notes">): void {
  for (const line of noteLines(notes)) showStatus(line);
  const text = csvText(columns, rows);
  process.stdout.write(process.stdout.isTTY ? printable(text) : text);
}

export async function queryCommand(file: string, sql: string, flags: Flags & { csv?: boolean }): Promise<void> {
  const { columns, rows, notes, used } = (await needsDuckDb(file, flags))
    ? await queryFiles(file, sql, databaseOptions(flags))
    : await query(await openTable(file, flags), sql);
  if (flags.csv) return printCsv({ columns, rows, notes });
  // Measuring the width of text takes time to load, and JSON has no need of it.
  const table = flags.json ? "" : (await import("../display/text-table.js")).textTable(columns, rows);
  print(flags, { columns, rows, notes, used }, () =>
    [table, ...(notes.length > 0 ? ["", ...noteLines(notes)] : [])].join("\n"),
  );
}

export async function profileCommand(file: string, flags: Flags): Promise<void> {
  const table = await openTable(file, flags);
  const { profileJson, profileText } = await import("./profile-view.js");
  print(flags, profileJson(table), () => profileText(table));
}
