import type { Cell } from "./types.js";

/** What Arquero asks of a column: a length, `at` and iteration. */
abstract class BaseStore {
  abstract readonly length: number;
  abstract at(row: number): Cell;

  *[Symbol.iterator](): Iterator<Cell> {
    for (let row = 0; row < this.length; row++) yield this.at(row);
  }
}

/** Numbers, with NaN standing for a gap. */
export class NumberStore extends BaseStore {
  readonly length: number;

  constructor(readonly numbers: Float64Array) {
    super();
    this.length = numbers.length;
  }

  at(row: number): number | null {
    const number = this.numbers[row] as number;
    return Number.isNaN(number) ? null : number;
  }
}

/** Text, dates or booleans, as codes for the column's different values. Code 0 is the gap. */
export class CodedStore extends BaseStore {
  readonly length: number;

  constructor(
    readonly codes: Int32Array,
    readonly dictionary: readonly Cell[],
  ) {
    super();
    this.length = codes.length;
  }

  at(row: number): Cell {
    return this.dictionary[this.codes[row] as number] as Cell;
  }
}

export type Store = NumberStore | CodedStore;

/** Gives each form's cells the value `valueFor` it, and equal values one code. Takes over `codes`. */
export function recode(codes: Int32Array, counts: Int32Array, valueFor: (form: number) => Cell): CodedStore {
  const dictionary = new Map<Cell, number>([[null, 0]]);
  const newCodes = counts.map((cells, form) => {
    if (cells === 0) return 0;
    const value = valueFor(form);
    if (!dictionary.has(value)) dictionary.set(value, dictionary.size);
    return dictionary.get(value) as number;
  });
  for (let row = 0; row < codes.length; row++) codes[row] = newCodes[codes[row] as number] as number;
  return new CodedStore(codes, [...dictionary.keys()]);
}

export function rowsWhere(length: number, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < length; row++) if (test(row)) rows.push(row);
  return rows;
}
