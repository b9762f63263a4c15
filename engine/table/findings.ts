import { counted } from "../text.js";
import { repeatedHeader } from "./names.js";
import type { TypedColumn } from "./reading.js";
import { CodedStore, NumberStore, rowsWhere, type Store } from "./stores.js";
import type { Column, Note } from "./types.js";
import { layoutNote } from "./wording.js";

/** If more than this share of a column is negative, as with temperatures, negatives are normal and get no note. */
const RARE_NEGATIVES = 0.1;

export function missingRows(store: Store): number[] {
  const rows: number[] = [];
  if (store instanceof CodedStore) {
    for (let row = store.codes.indexOf(0); row >= 0; row = store.codes.indexOf(0, row + 1)) rows.push(row);
  } else {
    for (let row = 0; row < store.length; row++) if (Number.isNaN(store.numbers[row])) rows.push(row);
  }
  return rows;
}

/** `rows` are all the rows with a missing value. `column.missing` does not count those that are dropped duplicates. */
export function missingNotes({ name, missing }: Column, rows: number[]): Note[] {
  if (rows.length === 0) return [];
  return [{ kind: "gaps", text: `${name} has ${counted(missing, "missing value")}.`, columns: [name], rows }];
}

export function negativeNotes({ name, store }: TypedColumn, { missing }: Column, dropped: ReadonlySet<number>): Note[] {
  if (!(store instanceof NumberStore)) return [];
  const { numbers } = store;
  const rows = rowsWhere(numbers.length, (row) => (numbers[row] as number) < 0);
  const filled = numbers.length - dropped.size - missing;
  const seen = rows.filter((row) => !dropped.has(row)).length;
  if (seen === 0 || seen > Math.max(filled * RARE_NEGATIVES, filled >= 5 ? 1 : 0)) return [];
  const lowest = rows.reduce((low, row) => Math.min(low, numbers[row] as number), 0);
  const text = `${name} has ${counted(seen, "negative value")} (${seen > 1 ? "lowest " : ""}${lowest}).`;
  return [{ kind: "negatives", text, columns: [name], rows }];
}

export function duplicateNotes(rows: number[], dropped: boolean): Note[] {
  if (rows.length === 0) return [];
  const text = `${counted(rows.length, "duplicate row")} ${rows.length === 1 ? "is" : "are"} ${dropped ? "left out" : "included"}.`;
  return [{ kind: "duplicates", text, columns: [], rows }];
}

export function repeatedHeaderNotes(columns: readonly Column[]): Note[] {
  const headerOf = ({ repeats }: Column): string | undefined => repeats?.toLowerCase();
  return [...new Set(columns.map(headerOf))].filter(Boolean).map((header) => {
    const group = columns.filter((column) => headerOf(column) === header);
    return layoutNote(repeatedHeader(group[0]?.repeats ?? "", group), ...group.map(({ name }) => name));
  });
}
