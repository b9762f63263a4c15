import { InputError } from "../errors.js";
import { Body } from "./body.js";
import type { RawRow } from "./header.js";
import { filledCells, findHeader, firstText, givesUnits, isRecord, isRule, withGroupNames } from "./header.js";
import { checkLimit } from "./limits.js";
import type { DecimalMark } from "./numbers.js";
import type { RawColumn } from "./raw-column.js";
import type { Note } from "./types.js";
import { layoutNote, quote } from "./wording.js";

/** A file's records in columns, before any cell is interpreted. */
export interface Grid {
  headers: string[];
  columns: RawColumn[];
  notes: Note[];
  /** The decimal mark to assume for "1.234" when no cell of the file proves one. */
  usualMark?: DecimalMark;
}

const HEAD_ROWS = 100;

/** Turns a sheet's rows, which come in batches, into columns: finds the header, and leaves out what is not a record. */
export function toGrid(batches: Iterable<RawRow[]>, expectedRows: number, headerRow?: number): Grid {
  const top: RawRow[] = [];
  let passed = 0;
  let body: Body | undefined;
  const isAboveTable = (row: RawRow): boolean => (headerRow ? passed < headerRow - 1 : filledCells(row) === 0);
  for (const batch of batches) {
    if (body) {
      body.add(batch);
      continue;
    }
    for (const row of batch) {
      if (top.length === 0 && isAboveTable(row)) checkLimit("rows", ++passed);
      else top.push(row);
    }
    if (top.length >= HEAD_ROWS) body = startBody(top, passed, expectedRows, headerRow);
  }
  const { headers, columns, notes } = (body ?? startBody(top, passed, expectedRows, headerRow)).finish();
  return { headers, columns, notes };
}

/** `rows` start after the `passed` ones, which are blank or above `headerRow`. */
function startBody(rows: RawRow[], passed: number, expectedRows: number, headerRow?: number): Body {
  if (filledCells(rows[0] ?? []) === 0) {
    if (headerRow) throw new InputError("bad_option", `RawRow ${headerRow} is empty: check --header-row.`);
    throw new InputError("empty_table", "The file is empty.");
  }
  const top = rows.slice(0, HEAD_ROWS);
  checkLimit("columns", Math.max(...top.map((row) => row.length)));
  const searching = headerRow === undefined;
  const index = searching ? findHeader(top) : 0;
  const number = passed + index + 1;
  const [row = [], next = []] = top.slice(index);
  const below = top.slice(index + 1).filter((each) => filledCells(each) > 0);

  const headless = searching ? isRecord(row, below) : headerRow === 0;
  const grouped = headless ? undefined : withGroupNames(row, top[index - 1] ?? []);
  const hasUnits = !headless && givesUnits(next, below.slice(1));
  const ruled = !headless && isRule(next);
  const where = grouped ? `rows ${number - 1} and ${number}` : `row ${number}`;
  const notes = [
    searching && headless && `RawRow ${number} is read as a record, not a header; --header-row ${number} changes that.`,
    !headless && index > 0 && `The header is read from ${where}; --header-row changes that.`,
    ruled && `Left out row ${number + 1}, a line of dashes.`,
    hasUnits && `Left out row ${number + 1}, which gives units (${quote(firstText(next))}).`,
  ].flatMap((text) => (text ? [layoutNote(text)] : []));

  const first = index + (headless ? 0 : hasUnits || ruled ? 2 : 1);
  const headers = grouped ?? row.map((cell) => (headless ? "" : String(cell)));
  const body = new Body(headers, notes, {
    header: headless ? [] : row,
    sample: below,
    skipped: passed + first,
    expectedRows,
  });
  body.add(rows.slice(first));
  return body;
}
