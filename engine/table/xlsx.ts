import { strFromU8, type Unzipped, unzipSync, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/node";
import { InputError } from "../errors.js";
import { type Grid, toGrid } from "./grid.js";
import { checkLimit } from "./limits.js";
import type { RawCell } from "./raw-column.js";
import { toRawCell } from "./records.js";
import type { LoadOptions } from "./types.js";
import { layoutNote, list, quote } from "./wording.js";

interface Sheet {
  sheet: string;
  data: unknown[][];
}

const LISTED_SHEETS = 12;
const COVER = /^(?:about|cover(?: sheet)?|read ?me|notes|info|contents|metadata|instructions)$/i;

export async function readWorkbook(bytes: Buffer, { sheet: wanted, headerRow }: LoadOptions): Promise<Grid> {
  const { sheets, parts } = await unpack(bytes).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
    throw new InputError("bad_file", "The file is damaged, or a zip that is no xlsx workbook: save it as xlsx or CSV.");
  });
  const chosen = chooseSheet(sheets, wanted);
  const hasDurations = /\[h+\]|numFmtId="46"/i.test(strFromU8(parts["xl/styles.xml"] ?? new Uint8Array()));
  const rows = chosen.data.map((row) => row.map((value) => toCell(value, hasDurations ? 10_000 : 24)));
  fillMergedCells(rows, sheetXml(parts, sheets.indexOf(chosen)));
  const grid = toGrid([rows], rows.length, headerRow);

  const others = sheets.filter((sheet) => sheet !== chosen && sheet.data.length > 0);
  if (wanted === undefined && others.length > 0) {
    grid.notes.unshift(layoutNote(`Sheet ${quote(chosen.sheet)} is read; --sheet picks another: ${names(others)}.`));
  }
  return { ...grid, usualMark: "." };
}

/** The reader sets no limits of its own, so it is handed only parts that have been measured. */
async function unpack(bytes: Buffer): Promise<{ sheets: Sheet[]; parts: Unzipped }> {
  const isXml = (name: string): boolean => /\.xml(?:\.rels)?$/.test(name);
  let size = 0;
  unzipSync(bytes, {
    filter({ name, size: packed, originalSize }) {
      if (isXml(name)) size += Math.max(originalSize, packed);
      return false;
    },
  });
  checkLimit("bytes in an unpacked workbook", size, "Save the sheet as CSV.");
  const parts = unzipSync(bytes, { filter: ({ name }) => isXml(name) });
  const cells = Object.values(parts).reduce((sum, part) => sum + spannedCells(strFromU8(part)), 0);
  checkLimit("cells in a workbook", cells, "Clear any stray cell far from the table, or save the sheet as CSV.");
  const checked = zipSync(parts, { level: 0 });
  return { sheets: await readXlsxFile(Buffer.from(checked.buffer), { trim: false }), parts };
}

const columnIndex = (letters: string): number =>
  [...letters].reduce((n, letter) => n * 26 + letter.charCodeAt(0) - 64, 0) - 1;

/** The reader fills in every cell up to the last row and column, however few hold a value. */
function spannedCells(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = "", row, closed] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["'][^<>]{0,200}?(\/?)>/g)) {
    rows = Math.max(rows, Number(row));
    if (!closed) columns = Math.max(columns, columnIndex(letters) + 1);
  }
  return rows * columns;
}

const names = (sheets: Sheet[]): string =>
  list(
    sheets.map(({ sheet }) => quote(sheet)),
    LISTED_SHEETS,
  );

/** Without `--sheet`, the first that holds a table rather than a cover note. */
function chooseSheet(sheets: Sheet[], wanted: string | number | undefined): Sheet {
  const holdsTable = ({ data }: Sheet): boolean =>
    data.filter((row) => row.filter((cell) => cell !== null).length > 1).length > 1;
  const tables = sheets.filter(holdsTable);
  const isNamed = ({ sheet }: Sheet): boolean => sheet.trim().toLowerCase() === String(wanted).trim().toLowerCase();
  const chosen =
    wanted === undefined
      ? (tables.find(({ sheet }) => !COVER.test(sheet)) ?? tables[0] ?? sheets.find(({ data }) => data.length > 0))
      : (sheets.find(isNamed) ?? sheets[Number(wanted) - 1]);
  if (chosen) return chosen;
  if (wanted === undefined) throw new InputError("empty_table", "The workbook is empty.");
  throw new InputError("bad_option", `No sheet ${quote(String(wanted))}. Sheets: ${names(sheets)}.`);
}

/** Excel keeps times as fractions of a day, a hair off the second, and a time alone or a duration as a day near 1900. */
function toCell(value: unknown, mostHours: number): RawCell {
  if (!(value instanceof Date)) return toRawCell(value);
  const rounded = new Date(Math.round(value.getTime() / 1000) * 1000);
  const hours = Math.floor((rounded.getTime() - Date.UTC(1899, 11, 30)) / 3_600_000);
  if (!(hours >= 0 && hours < mostHours)) return toRawCell(rounded);
  return String(hours).padStart(2, "0") + rounded.toJSON().slice(13, 19);
}

function sheetXml(parts: Unzipped, index: number): string {
  const part = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
  const id = [...part("xl/workbook.xml").matchAll(/<(?:\w+:)?sheet\s[^<>]*:id=("[^"]*")/g)][index]?.[1];
  const link = part("xl/_rels/workbook.xml.rels")
    .split("<")
    .find((tag) => tag.includes(`Id=${id}`));
  return part(`xl/${/Target="(?:\/xl\/)?([^"]*)"/.exec(link ?? "")?.[1]}`);
}

/** A label merged down a column belongs to each of its rows. A number is not repeated, as it would be counted again. */
function fillMergedCells(rows: RawCell[][], xml: string): void {
  for (const [, letters = "", top, bottom] of xml.matchAll(/mergeCell ref="([A-Z]+)(\d+):\1(\d+)"/g)) {
    const column = columnIndex(letters);
    const label = rows[Number(top) - 1]?.[column];
    // Merged headers are left to the header's own rules, which expect blanks under them.
    if (typeof label !== "string" || !rows[Number(top) - 1]?.some((cell) => typeof cell === "number")) continue;
    for (const row of rows.slice(Number(top), Number(bottom))) row[column] ||= label;
  }
}
