import { query } from "../../engine/sql/index.js";
import { type LoadOptions, loadTable, type Table } from "../../engine/table/index.js";
import type { TableFlags } from "./flags.js";
import { noteLines, print, showStatus } from "./output.js";

/** A load that takes longer than this shows its progress. */
const QUIET_MS = 700;

export function readingOptions({ sheet, locale, headerRow, encoding, dropDuplicates, type }: TableFlags): LoadOptions {
  return { sheet, locale, headerRow, encoding, dropDuplicates, types: type };
}

export function openTable(file: string, flags: TableFlags): Promise<Table> {
  const started = performance.now();
  const onProgress = (fraction: number): void => {
    const isUnderWay = fraction > 0 && fraction < 1;
    if (isUnderWay && performance.now() - started > QUIET_MS) showStatus("Reading the file", fraction);
  };
  return loadTable(file, { ...readingOptions(flags), onProgress });
}

export async function queryCommand(file: string, sql: string, flags: TableFlags): Promise<void> {
  const { columns, rows, notes, used } = await query(await openTable(file, flags), sql);
  // Measuring the width of text takes time to load, and JSON has no need of it.
  const table = flags.json ? "" : (await import("../display/text-table.js")).textTable(columns, rows);
  print(flags, { columns, rows, notes, used }, () =>
    [table, ...(notes.length > 0 ? ["", ...noteLines(notes)] : [])].join("\n"),
  );
}

export async function profileCommand(file: string, flags: TableFlags): Promise<void> {
  const table = await openTable(file, flags);
  const { profileJson, profileText } = await import("./profile-view.js");
  print(flags, profileJson(table), () => profileText(table));
}
