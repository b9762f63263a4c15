import type { RawColumn } from "./raw-column.js";

const [NEWLINE, SPACE, QUOTE] = [10, 32, 34];

/**
 * Moves lines of CSV text straight into the columns, with no string made for a cell, which halves the time of a long
 * load. It stops at the first line that is not plainly a record, and leaves that to the parser and the rules for rows.
 */
export function takePlainLines(
  text: string,
  separator: number,
  columns: RawColumn[],
  firstHeader: string,
): { rows: number; length: number } {
  const starts = new Int32Array(columns.length);
  const ends = new Int32Array(columns.length);
  const isFilled = (cell: number): boolean => {
    const first = text.charCodeAt(starts[cell] as number);
    return ends[cell] !== starts[cell] && first > SPACE && (first < 127 || String.fromCharCode(first).trim() !== "");
  };
  const last = text.lastIndexOf("\n");
  let rows = 0;
  let length = 0;
  while (length < last) {
    const next = findCells(text, length, separator, starts, ends);
    if (next < 0 || !isFilled(0) || !isFilled(Math.min(1, columns.length - 1))) break;
    const start = starts[0] as number;
    if (ends[0] === start + firstHeader.length && text.startsWith(firstHeader, start)) break;
    for (let cell = 0; cell < columns.length; cell++)
      (columns[cell] as RawColumn).pushPart(text, starts[cell] as number, ends[cell] as number);
    length = next;
    rows++;
  }
  return { rows, length };
}

/** Where the next line starts, or -1 if this one has another number of cells, or quotes that do not enclose a cell. */
function findCells(text: string, from: number, separator: number, starts: Int32Array, ends: Int32Array): number {
  let at = from;
  for (let cell = 0; cell < starts.length; cell++) {
    const isQuoted = text.charCodeAt(at) === QUOTE;
    const closer = isQuoted ? QUOTE : separator;
    if (isQuoted) at++;
    starts[cell] = at;
    let char = text.charCodeAt(at);
    while (char !== closer && char !== NEWLINE && char !== QUOTE) char = text.charCodeAt(++at);
    ends[cell] = at;
    if (isQuoted) char = char === QUOTE ? text.charCodeAt(++at) : -1;
    if (char !== (cell === starts.length - 1 ? NEWLINE : separator)) return -1;
    at++;
  }
  return at;
}
