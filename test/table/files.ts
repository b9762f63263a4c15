import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findColumn, loadTable, values } from "../../engine/table/index.js";

/** Loads text or bytes as a file, or lines joined into one. */
export async function load(content, options = {}, name = "table.csv") {
  const folder = mkdtempSync(join(tmpdir(), "plainloop-table-"));
  try {
    writeFileSync(join(folder, name), Array.isArray(content) ? content.join("\n") : content);
    return await loadTable(join(folder, name), options);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const cells = (table, name) => values(table, findColumn(table, name));
export const contents = (table) => Object.fromEntries(table.columns.map(({ name }) => [name, cells(table, name)]));
export const notes = (table, kind) => table.notes.filter((note) => !kind || note.kind === kind).map(({ text }) => text);

/** Loads the cells as the column `x`, beside a row number. */
export function loadColumn(written, options = {}, separator = ",") {
  const rows = written.map((cell, row) => `r${row}${separator}"${cell.replaceAll('"', '""')}"`);
  return load([`id${separator}x`, ...rows], options);
}
