import { readerFor, toNumbers } from "./number-column.js";
import type { DecimalMark } from "./numbers.js";
import type { ColumnDraft } from "./reading.js";

interface Tally {
  sum: number;
  count: number;
}

/** A column of numbers with running sums, so that any run of its rows is summed at once. */
export class Ledger {
  readonly #numbers: Float64Array;
  readonly #sums: Float64Array;
  readonly #counts: Int32Array;
  /** For the row after each one left out, all that has been left out above it. */
  readonly #leftOutAbove = new Map<number, Tally>([[0, { sum: 0, count: 0 }]]);
  #leftOut: Tally = { sum: 0, count: 0 };

  constructor(draft: ColumnDraft, mark: DecimalMark) {
    this.#numbers = toNumbers(draft, readerFor(mark));
    this.#sums = new Float64Array(this.#numbers.length + 1);
    this.#counts = new Int32Array(this.#numbers.length + 1);
    for (let row = 0; row < this.#numbers.length; row++) {
      this.#sums[row + 1] = (this.#sums[row] as number) + this.at(row);
      this.#counts[row + 1] = (this.#counts[row] as number) + (Number.isNaN(this.#numbers[row]) ? 0 : 1);
    }
  }

  /** A gap is 0. */
  at(row: number): number {
    return this.#numbers[row] || 0;
  }

  isGap(row: number): boolean {
    return Number.isNaN(this.#numbers[row]);
  }

  significantDigits(row: number): number {
    return String(this.at(row))
      .replace(/\D/g, "")
      .replace(/^0+|0+$/g, "").length;
  }

  /** Rows are left out from the top down. */
  leaveOut(row: number): void {
    const { sum, count } = this.#tally(row, row + 1);
    this.#leftOut = { sum: this.#leftOut.sum + sum, count: this.#leftOut.count + count };
    this.#leftOutAbove.set(row + 1, this.#leftOut);
  }

  /** Whether a row holds the sum, or the mean, of the rows `from` up to `to`, but for rounding. */
  sumsUp(row: number, from: number, to: number, asMean: boolean): boolean {
    const { sum, count } = this.#tally(from, to);
    if (count === 0 || (asMean && count < 3)) return false;
    const stated = this.at(row);
    const lastDigit = 10 ** -(String(stated).split(".")[1]?.length ?? 0);
    // Small whole numbers would agree by chance if they were allowed any slack.
    const slack = Math.min(asMean ? lastDigit / 2 : lastDigit * Math.sqrt(count), Math.abs(stated) / 500);
    return Math.abs((asMean ? sum / count : sum) - stated) <= slack + Math.abs(stated) * 1e-9;
  }

  /** Whether a row holds nearly as much as all the rows above it together, or more. */
  outweighs(row: number): boolean {
    const { sum, count } = this.#tally(0, row);
    return count > 1 && sum > 0 && this.at(row) >= sum * 0.8;
  }

  #tally(from: number, to: number): Tally {
    const before = this.#leftOutAbove.get(from) ?? this.#leftOut;
    return {
      sum: (this.#sums[to] as number) - (this.#sums[from] as number) - (this.#leftOut.sum - before.sum),
      count: (this.#counts[to] as number) - (this.#counts[from] as number) - (this.#leftOut.count - before.count),
    };
  }
}
