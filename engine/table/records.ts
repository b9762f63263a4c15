import { checkSkipped, type Grid } from "./grid.js";
import { checkLimit } from "./limits.js";
import { type RawCell, RawColumn } from "./raw-column.js";
import type { LoadOptions } from "./types.js";
import { badFile } from "./wording.js";

/** Objects nested this deep become columns such as `address.city`. Deeper ones, and lists, stay JSON text. */
const DEEPEST = 3;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function toRawCell(value: unknown): RawCell {
  if (typeof value === "string") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : "";
  if (value === null || value === undefined) return "";
  if (value instanceof Date) return value.toJSON()?.replace(/(?:T00:00:00)?\.000Z$|Z$/, "") ?? "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Objects as columns, with every key that any of them has. */
export function recordsToGrid(records: Iterable<unknown>, { skipRows }: LoadOptions): Grid {
  const columns = new Map<string, RawColumn>();
  const skipped = new Set(skipRows);
  const rowNumbers: number[] = [];
  let number = 0;
  const padded = (column: RawColumn): RawColumn => {
    while (column.length < rowNumbers.length) column.push("");
    return column;
  };
  const put = (record: Record<string, unknown>, prefix: string, depth: number): void => {
    for (const [key, value] of Object.entries(record)) {
      if (isObject(value) && depth < DEEPEST) {
        put(value, `${prefix}${key}.`, depth + 1);
        continue;
      }
      const column = columns.get(prefix + key) ?? new RawColumn(16);
      checkLimit("columns", columns.set(prefix + key, column).size);
      if (column.length > rowNumbers.length) throw badFile(`Record ${number} has two values for ${prefix}${key}.`);
      padded(column).push(toRawCell(value));
    }
  };
  for (const record of records) {
    if (skipped.has(++number)) continue;
    if (!isObject(record)) throw badFile(`Record ${number} is not an object with named fields.`);
    put(record, "", 1);
    checkLimit("rows", rowNumbers.push(number));
    checkLimit("cells", rowNumbers.length * columns.size);
  }
  checkSkipped(skipped, number);
  const cells = [...columns.values()].map(padded);
  return { headers: [...columns.keys()], columns: cells, rowNumbers, notes: [], usualMark: "." };
}
