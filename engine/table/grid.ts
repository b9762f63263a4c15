import { InputError } from "../errors.js";
import { keepTest, type Records, TableBody } from "./body.js";
import {
  extent,
  filledCells,
  findHeader,
  isBlank,
  isLabel,
  isRecord,
  namesIndex,
  type RawRow,
  withGroupNames,
} from "./header.js";
import { checkLimit } from "./limits.js";
import type { DecimalMark } from "./numbers.js";
import type { SheetColumn } from "./sheet-columns.js";
import { firstTable } from "./side-by-side.js";
import type { LoadOptions } from "./types.js";
import { badOption, layoutNote } from "./wording.js";

/** A file's records in columns, before any cell is interpreted. */
export interface Grid extends Records {
  /** Numbers that a line above the header declares to stand for a missing value. */
  missingCodes?: number[];
  /** The decimal mark to assume for "1.234" when no cell of the file proves one. */
  usualMark?: DecimalMark;
  sheetColumns?: SheetColumn[];
}

const HEAD_ROWS = 100;
const SAYS_MISSING =
  /missing|\bno.?(?:data|value|reading|obs)|fill.?value|(?:not |un)available|invalid|unknown|\b(?:n\/?a|null)\b|fehl|manquant/i;
/** A negative number or a run of nines. In "Missing values: 12", the number is a count. */
const MISSING_CODE = /(?<![\w.-])(?:-\d+(?:\.\d+)?|9{2,}(?:\.[09]+)?)(?![\w%]|\.\d)/g;

/** Turns a sheet's rows, which come in batches, into columns: finds the header, and leaves out what is not a record. */
export function toGrid(batches: Iterable<RawRow[]>, expectedRows: number, options: LoadOptions): Grid {
  const { headerRow } = options;
  const skipped = new Set(options.skipRows);
  const wanted = options.columns && new Set(options.columns);
  const above: RawRow[] = [];
  const top: RawRow[] = [];
  let seen = 0;
  let body: TableBody | undefined;
  for (const written of batches) {
    const kept = skipped.size > 0 ? written.map((row) => (skipped.has(++seen) ? [] : row)) : written;
    const batch = wanted ? kept.map((row) => row.map((cell, at) => (wanted.has(at + 1) ? cell : ""))) : kept;
    body?.add(batch);
    if (body) continue;
    for (const row of batch) {
      const isAbove = top.length === 0 && (headerRow ? above.length < headerRow - 1 : filledCells(row) === 0);
      checkLimit("rows", (isAbove ? above : top).push(row));
    }
    if (top.length >= HEAD_ROWS) body = startBody(top, above, expectedRows, options);
  }
  checkSkipped(skipped, seen);
  const grid = (body ?? startBody(top, above, expectedRows, options)).finish();
  const lines = above.map((row) => row.join(" ")).filter((line) => SAYS_MISSING.test(line));
  const missingCodes = lines.flatMap((line) => line.match(MISSING_CODE) ?? []).map(Number);
  return { ...(wanted ? grid : firstTable(grid)), missingCodes };
}

export function checkSkipped(skipped: Set<number>, last: number): void {
  const absent = [...skipped].find((row) => row > last);
  if (absent) throw badOption(`There is no row ${absent}: check --skip-rows.`);
}

/** `rows` start after those `above`, which are blank or above `headerRow`. Any titles are added to `above`. */
function startBody(
  rows: RawRow[],
  above: RawRow[],
  expectedRows: number,
  { headerRow, keepRows, columns }: LoadOptions,
): TableBody {
  if (filledCells(rows[0] ?? []) === 0) {
    if (headerRow) throw badOption(`Row ${headerRow} is empty: check --header-row.`);
    if (columns) throw badOption("Those columns are empty: check --columns.");
    throw new InputError("empty_table", "The file is empty.");
  }
  const top = rows.slice(0, HEAD_ROWS);
  checkLimit("columns", Math.max(...top.map((row) => row.length)));
  const searching = headerRow === undefined;
  const index = searching ? findHeader(top) : 0;
  const number = above.push(...top.slice(0, index)) + 1;
  const row = top[index] ?? [];
  const filledFrom = (from: number): RawRow[] => top.slice(from).filter((each) => filledCells(each) > 0);

  const headless = searching ? isRecord(row, filledFrom(index + 1)) : headerRow === 0;
  const grouped = headless ? undefined : withGroupNames(row, top[index - 1] ?? []);
  const names = grouped ?? row.map((cell) => (headless ? "" : String(cell)));
  const next = top[index + 1] ?? [];
  // pandas names each row of a header in the first column, as in "measure" over "statistic".
  const namesLevels = grouped && !isBlank(row[0]) && !isBlank(top[index - 1]?.[0]) && extent(next) === 1;
  if (namesLevels && isLabel(next[0])) names[0] = "";
  const hasIndexRow = (grouped || searching) && namesIndex(next, names, filledFrom(index + 2));
  const indexRows = hasIndexRow && !keepTest(keepRows)(number + 1) ? 1 : 0;
  const headers = names.map((name, column) => (indexRows && column < extent(next) ? String(next[column]) : name));
  const [first, last] = [grouped ? number - 1 : number, number + indexRows];
  const where = first === last ? `row ${first}` : `rows ${first} ${last - first > 1 ? "to" : "and"} ${last}`;
  const notes = [
    searching && headless && `Row ${number} is read as a record, not a header; --header-row ${number} changes that.`,
    !headless && index + indexRows > 0 && `The header is read from ${where}; --header-row changes that.`,
  ].flatMap((text) => (text ? [layoutNote(text)] : []));

  const sample = filledFrom(index + 1 + indexRows);
  const [header, rowsAbove] = headless ? [[], number - 1] : [row, last];
  const body = new TableBody(headers, notes, { header, sample, rowsAbove, expectedRows, keepRows });
  body.add(rows.slice(headless ? index : index + 1 + indexRows));
  return body;
}
