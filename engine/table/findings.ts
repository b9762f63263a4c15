import { counted } from "../text.js";
import { repeatedHeader } from "./names.js";
import type { TypedColumn } from "./reading.js";
import { CodedStore, NumberStore, rowsWhere, type Store } from "./stores.js";
import type { Column, Note } from "./types.js";

/** Above this share, negatives are what the column holds, as with temperatures or changes. */
const RARE_NEGATIVES = 0.1;

export function gapRows(store: Store): number[] {
  const rows: number[] = [];
  if (store instanceof CodedStore) {
    for (let row = store.codes.indexOf(0); row >= 0; row = store.codes.indexOf(0, row + 1)) rows.push(row);
  } else {
    for (let row = 0; row < store.length; row++) if (Number.isNaN(store.numbers[row])) rows.push(row);
  }
  return rows;
}

/** `rows` are all the column's gaps, and `column.missing` counts those that queries see. */
export function gapNotes({ name, missing }: Column, rows: number[]): Note[] {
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
  const sharing = new Map<string, Column[]>();
  for (const column of columns) {
    const header = column.repeats?.toLowerCase();
    if (header !== undefined) sharing.set(header, [...(sharing.get(header) ?? []), column]);
  }
  return [...sharing.values()].map((group) => ({
    kind: "layout",
    text: repeatedHeader(group[0]?.repeats ?? "", group),
    columns: group.map(({ name }) => name),
  }));
}
