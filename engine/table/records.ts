import { InputError } from "../errors.js";
import type { Grid } from "./grid.js";
import { checkLimit } from "./limits.js";
import { type RawCell, RawColumn } from "./raw-column.js";

/** Objects nested this deep become columns such as `address.city`. Deeper ones, and lists, stay JSON text. */
const DEEPEST = 3;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function toRawCell(value: unknown): RawCell {
  if (typeof value === "string") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : "";
  if (value === null || value === undefined) return "";
  // Workbooks give a cell's own date and time as if it were UTC.
  if (value instanceof Date) return value.toJSON()?.replace(/(?:T00:00:00)?\.000Z$|Z$/, "") ?? "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Objects as columns, with every key that any of them has. */
export function recordsToGrid(records: Iterable<unknown>): Grid {
  const columns = new Map<string, RawColumn>();
  let rows = 0;
  const padded = (column: RawColumn): RawColumn => {
    while (column.length < rows) column.push("");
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
      if (column.length > rows)
        throw new InputError("bad_file", `Record ${rows + 1} has two values for ${prefix}${key}.`);
      padded(column).push(toRawCell(value));
    }
  };
  for (const record of records) {
    if (!isObject(record)) throw new InputError("bad_file", `Record ${rows + 1} is not an object with named fields.`);
    put(record, "", 1);
    checkLimit("rows", ++rows);
    checkLimit("cells", rows * columns.size);
  }
  return { headers: [...columns.keys()], columns: [...columns.values()].map(padded), notes: [], usualMark: "." };
}
