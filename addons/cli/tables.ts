import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type DatabaseOptions, loadDatabase, openFiles } from "../../engine/sql/duckdb/open.js";
import { query } from "../../engine/sql/index.js";
import type { LoadOptions, Table } from "../../engine/table/index.js";
import type { QueryResult } from "../../engine/table/types.js";
import { printable } from "../../engine/text.js";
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

/** `--locale`, `--latest-year` and `--drop-duplicates` apply to every table, and `--type NAME.COLUMN=TYPE` to the table NAME. */
function databaseOptions(flags: Flags): DatabaseOptions & { tables: Record<string, { path: string } & LoadOptions> } {
  const { table: named = {}, locale, latestYear, dropDuplicates } = flags;
  const typesOf = (table: string | undefined): LoadOptions["types"] => {
    const own = Object.entries(flags.type ?? {})
      .filter(([column]) => Object.keys(named).find((name) => column.startsWith(`${name}.`)) === table)
      .map(([column, type]) => [table ? column.slice(table.length + 1) : column, type]);
    return own.length > 0 ? Object.fromEntries(own) : undefined;
  };
  const tables = Object.entries(named).map(([name, file]) => {
    const [, path = file, sheet] = (!existsSync(file) && file.match(/^(.+\.xls[xm])#(.+)$/is)) || [];
    return [name, { path, sheet, locale, latestYear, dropDuplicates, types: typesOf(name) }];
  });
  return {
    ...readingOptions(flags),
    types: typesOf(undefined),
    tables: Object.fromEntries(tables),
    cleanUpToMb: flags.engine && !flags.clean ? CLEAN_UP_TO_MB : undefined,
    memoryLimitMb: flags.memoryLimit,
    engine: flags.engine,
  };
}

/** The options for all the files. A load that takes long shows its progress. */
function openingOptions(flags: Flags): DatabaseOptions {
  const started = performance.now();
  const onProgress = (fraction: number): void => {
    const isUnderWay = fraction > 0 && fraction < 1;
    if (isUnderWay && performance.now() - started > QUIET_MS) showStatus("Reading the file", fraction);
  };
  return { ...databaseOptions(flags), onProgress };
}

export function openTable(file: string, flags: Flags): Promise<Table> {
  return loadDatabase(file, openingOptions(flags));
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
export function printCsv({ columns, rows, notes }: Pick<QueryResult, "columns" | "rows" | "notes">): void {
  for (const line of noteLines(notes)) showStatus(line);
  const text = csvText(columns, rows);
  process.stdout.write(process.stdout.isTTY ? printable(text) : text);
}

export async function queryCommand(file: string, sql: string, flags: Flags & { csv?: boolean }): Promise<void> {
  const { columns, rows, notes, remarks, used, verbs } = await query(await openFiles(file, openingOptions(flags)), sql);
  if (flags.csv) return printCsv({ columns, rows, notes });
  // Measuring the width of text takes time to load, and JSON has no need of it.
  const table = flags.json ? "" : (await import("../display/text-table.js")).textTable(columns, rows);
  print(flags, { columns, rows, notes, remarks, used, verbs }, () =>
    [table, ...(notes.length > 0 ? ["", ...noteLines(notes)] : [])].join("\n"),
  );
}

export async function profileCommand(file: string, flags: Flags): Promise<void> {
  const table = await openTable(file, flags);
  const { profileJson, profileText } = await import("./profile-view.js");
  print(flags, profileJson(table), () => profileText(table));
}
