import { type ColumnTable, escape as closure, desc, table } from "arquero";
import type { Cell } from "../table/types.js";
import { comparable } from "./convert.js";
import type { Expr, RowList } from "./plan.js";

// Arquero's verbs, over a table of row numbers. Arquero compiles strings into code, so all that it gets from here is
// closures and column names of our own.

export interface SortKey {
  value: Expr;
  descending: boolean;
  nullsFirst: boolean;
}

function byRow(read: (row: number) => unknown): object {
  return closure(({ row }: { row: number }) => read(row));
}

function rowsOf(result: ColumnTable, rows: RowList): RowList {
  const positions = result.indices();
  const picked = new Int32Array(positions.length);
  for (let i = 0; i < picked.length; i++) picked[i] = rows[positions[i] as number] as number;
  return picked;
}

export function allRows(count: number): RowList {
  const rows = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

export function filter(rows: RowList, keep: (row: number) => boolean): RowList {
  return rowsOf(table({ row: rows }).filter(byRow(keep)), rows);
}

/** Rows that tie keep their order. */
export function sort(rows: RowList, keys: SortKey[]): RowList {
  if (keys.length === 0 || rows.length < 2) return rows;
  const columns: Record<string, Cell[]> = {};
  const order = keys.flatMap(({ value, descending, nullsFirst }, i) => {
    const values = Array.from(rows, comparable(value).at);
    columns[`value${i}`] = values;
    const byValue = descending ? desc(`value${i}`) : `value${i}`;
    if (!values.includes(null)) return [byValue];
    columns[`null${i}`] = values.map((cell) => (cell === null) !== nullsFirst);
    return [`null${i}`, byValue];
  });
  return rowsOf(table(columns).orderby(order), rows);
}

/** Groups in order of first appearance: the group of each position in `rows`, and the first row of each group. */
export function group(rows: RowList, keys: Expr[]): { groupAt: ArrayLike<number>; firsts: RowList } {
  if (keys.length === 0) return { groupAt: new Uint8Array(rows.length), firsts: rows.slice(0, 1) };
  const groups = table({ row: rows })
    .groupby({ key: byRow(numbering(keys)) })
    .groups();
  return { groupAt: groups.keys, firsts: Int32Array.from(groups.rows, (position) => rows[position] as number) };
}

/** Numbers each combination of values. Arquero joins keys into text, which is slower and can make two keys collide. */
function numbering(keys: Expr[]): (row: number) => number {
  const numbered = (read: (row: number) => Cell): ((row: number) => number) => {
    const numbers = new Map<Cell, number>();
    return (row) => {
      const value = read(row);
      return numbers.get(value) ?? numbers.set(value, numbers.size).size - 1;
    };
  };
  const MAP_CAPACITY = 2 ** 24;
  return keys
    .map((key) => numbered(comparable(key).at))
    .reduce((a, b) => numbered((row) => a(row) + b(row) * MAP_CAPACITY));
}
