import type { Column } from "../table/types.js";

/** A set of the table's rows, at a byte each. */
export class RowSet {
  size = 0;
  private readonly flags: Uint8Array;

  constructor(rows: number) {
    this.flags = new Uint8Array(rows);
  }

  add(row: number): void {
    if (this.flags[row] === 0) this.size++;
    this.flags[row] = 1;
  }

  has(row: number): boolean {
    return this.flags[row] === 1;
  }

  some(test: (row: number) => boolean): boolean {
    return this.flags.some((flag, row) => flag === 1 && test(row));
  }
}

/** What a query touched as it ran. Its notes are chosen from this. */
export class Trace {
  readonly columns = new Set<Column>();
  /** Rows that passed a filter on the table, dropped duplicates included. */
  readonly selected: RowSet;
  /** Rows that an aggregate left out for a gap. */
  readonly skipped: RowSet;
  /** Rows left out for a gap, by the step that left them out and the name of the column. */
  readonly gaps = { aggregate: new Map<string, RowSet>(), filter: new Map<string, RowSet>() };
  /** The column in which a gap was last read. It tells a gap in the file from a NULL that the query made. */
  lastGap: string | undefined;
  /** The SELECTs that aggregated no rows, so that their COUNT of 0 or SUM of NULL could be misread. */
  readonly emptyAggregates = new Set<object>();
  readonly remarks = new Set<string>();

  constructor(private readonly rows: number) {
    this.selected = new RowSet(rows);
    this.skipped = new RowSet(rows);
  }

  /** Records that a step left out a row, if the cause was a gap read since `lastGap` was cleared. */
  leftOut(step: "aggregate" | "filter", record: number | undefined): void {
    if (this.lastGap === undefined || record === undefined) return;
    const rows = this.gaps[step].get(this.lastGap) ?? new RowSet(this.rows);
    this.gaps[step].set(this.lastGap, rows);
    rows.add(record);
    if (step === "aggregate") this.skipped.add(record);
  }
}
