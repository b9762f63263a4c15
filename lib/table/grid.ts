import { InputError } from "../errors.js";
import { Body } from "./body.js";
import { filledCells, findHeader, firstText, givesUnits, isRecord, type Row, withGroupNames } from "./header.js";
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
export function toGrid(batches: Iterable<Row[]>, expectedRows: number, headerRow?: number): Grid {
  let head: Row[] = [];
  let body: Body | undefined;
  for (const batch of batches) {
    if (body) body.add(batch);
    else head = head.concat(batch);
    if (!body && head.length >= (headerRow ?? 0) + HEAD_ROWS && head.some((row) => filledCells(row) > 0)) {
      body = startBody(head, expectedRows, headerRow);
    }
  }
  const { headers, columns, notes } = (body ?? startBody(head, expectedRows, headerRow)).finish();
  return { headers, columns, notes };
}

function startBody(rows: Row[], expectedRows: number, headerRow?: number): Body {
  const start = rows.findIndex((row) => filledCells(row) > 0);
  if (start < 0) throw new InputError("empty_table", "The file is empty.");
  const top = rows.slice(start, start + HEAD_ROWS);
  checkLimit("columns", Math.max(...top.map((row) => row.length)));
  const index = headerRow === undefined ? start + findHeader(top) : Math.max(headerRow - 1, 0);
  const row = rows[headerRow === 0 ? start : index] ?? [];
  if (filledCells(row) === 0) throw new InputError("bad_option", `Row ${headerRow} is empty: check --header-row.`);

  const below = rows.slice(index + 1, index + HEAD_ROWS).filter((each) => filledCells(each) > 0);
  const headless = headerRow === undefined ? isRecord(row, below) : headerRow === 0;
  const grouped = headless || headerRow ? undefined : withGroupNames(row, rows[index - 1] ?? []);
  const headers = grouped ?? row.map((cell) => (headless ? "" : String(cell)));
  const notes: Note[] = [];
  if (headerRow === undefined && headless) {
    notes.push(
      layoutNote(`Row ${index + 1} is read as a record, not a header; --header-row ${index + 1} changes that.`),
    );
  } else if (headerRow === undefined && index > start) {
    const where = grouped ? `rows ${index} and ${index + 1}` : `row ${index + 1}`;
    notes.push(layoutNote(`The header is read from ${where}; --header-row changes that.`));
  }
  const hasUnits = !headless && givesUnits(rows[index + 1] ?? [], below.slice(1));
  if (hasUnits)
    notes.push(
      layoutNote(`Left out row ${index + 2}, which gives units (${quote(firstText(rows[index + 1] ?? []))}).`),
    );
  const skipped = headless ? index : index + (hasUnits ? 2 : 1);
  const body = new Body(headers, notes, { header: headless ? [] : row, sample: below, skipped, expectedRows });
  body.add(rows.slice(skipped));
  return body;
}
