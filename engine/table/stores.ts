import type { Cell } from "./types.js";

/** What Arquero asks of a column: a length, `at` and iteration. */
abstract class BaseStore {
  constructor(readonly length: number) {}

  abstract at(row: number): Cell;

  *[Symbol.iterator](): Iterator<Cell> {
    for (let row = 0; row < this.length; row++) yield this.at(row);
  }
}

/** Numbers, with NaN standing for a missing value. */
export class NumberStore extends BaseStore {
  constructor(readonly numbers: Float64Array) {
    super(numbers.length);
  }

  at(row: number): number | null {
    const number = this.numbers[row] as number;
    return Number.isNaN(number) ? null : number;
  }
}

/** Text, dates or booleans, as codes for the column's different values. Code 0 means a missing value. */
export class CodedStore extends BaseStore {
  constructor(
    readonly codes: Int32Array,
    readonly dictionary: readonly Cell[],
  ) {
    super(codes.length);
  }

  at(row: number): Cell {
    return this.dictionary[this.codes[row] as number] as Cell;
  }
}

export type Store = NumberStore | CodedStore;

/** Stores the value of each row, giving equal values the same code. */
export function codeBy(length: number, valueAt: (row: number) => Cell): CodedStore {
  const known = new Map<Cell, number>([[null, 0]]);
  const codes = new Int32Array(length).map((_, row) => {
    const value = valueAt(row);
    if (!known.has(value)) known.set(value, known.size);
    return known.get(value) as number;
  });
  return new CodedStore(codes, [...known.keys()]);
}

/** Like `codeBy`, but it works out a value only once for each form (see `RawColumn`). It overwrites `codes`. */
export function recode(codes: Int32Array, counts: Int32Array, valueFor: (form: number) => Cell): CodedStore {
  const { codes: newCodes, dictionary } = codeBy(counts.length, (form) => (counts[form] ? valueFor(form) : null));
  for (let row = 0; row < codes.length; row++) codes[row] = newCodes[codes[row] as number] as number;
  return new CodedStore(codes, dictionary);
}

export function rowsWhere(length: number, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < length; row++) if (test(row)) rows.push(row);
  return rows;
}
