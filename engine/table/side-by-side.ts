import type { Records } from "./body.js";
import { isBlank, isLabel } from "./header.js";
import type { RawColumn } from "./raw-column.js";
import { rowsWhere } from "./stores.js";
import { saysTotal } from "./total-labels.js";
import { layoutNote } from "./wording.js";

/** Where tables stand side by side, with a blank column between them, keeps the first. */
export function firstTable(grid: Records): Records {
  const { headers, columns, rowNumbers } = grid;
  const isUsed = columns.map(
    ({ forms, digits }, at) => !isBlank(headers[at]) || digits || !forms.slice(2).every(isBlank),
  );
  const starts = rowsWhere(columns.length, (at) => Boolean(isUsed[at] && !isUsed[at - 1]));
  for (const start of starts.slice(1)) {
    const end = [...isUsed, false].findIndex((used, at) => at > start && !used);
    const [left, right] = [columns.slice(0, start), columns.slice(start, end)];
    if (!standApart(left, right, headers.slice(start, end).every(isBlank))) continue;
    const kept = filledRows(left);
    const blank = rowsWhere(rowNumbers.length, (row) => !isFilled(left, row));
    for (const column of left) column.remove(blank);
    const text = `Left out a second table beside the first; --columns ${start + 1}-${end} reads it, and --columns 1-${columns.length} reads them as one.`;
    const notes = [...grid.notes, layoutNote(text)];
    return { ...grid, columns: left, rowNumbers: kept.map((row) => rowNumbers[row] as number), notes };
  }
  return grid;
}

const isFilled = (block: RawColumn[], row: number): boolean => block.some(({ codes }) => codes[row] !== 0);
const filledRows = (block: RawColumn[]): number[] => rowsWhere(block[0]?.length ?? 0, (row) => isFilled(block, row));

/** A blank column may only space out one table. A second table has its own labels, and its own length or total. */
function standApart(left: RawColumn[], right: RawColumn[], startsLower: boolean): boolean {
  const [ours, theirs] = [filledRows(left), filledRows(right)];
  const isUnbroken = (rows: number[]): boolean => rows.length > 0.75 * ((rows.at(-1) ?? 0) - (rows[0] ?? 0));
  const [labels, first] = [right[0] as RawColumn, theirs[0] ?? 0];
  if (theirs.length === 0 || !isUnbroken(ours) || !isUnbroken(theirs)) return false;
  if ((theirs.at(-1) ?? 0) > (ours.at(-1) ?? 0)) return true;
  if (right.length < 2 || !isLabel(labels.text(first)) || (first > 0 && !startsLower)) return false;
  const isOwnTotal = (row: number): boolean =>
    saysTotal(labels.text(row)) && !left.some((column) => saysTotal(column.text(row)));
  return startsLower || theirs.at(-1) !== ours.at(-1) || isOwnTotal(theirs.at(-1) ?? 0);
}
