import { InputError } from "../errors.js";

export const LIMITS = {
  queryLength: 20_000,
  nesting: 200,
  /** Operations in a query once its aliases are written out. */
  operations: 20_000,
  /** Characters in one computed value. */
  textLength: 10_000_000,
  rowsExamined: 50_000_000,
};

/** Work other than reading a row, in rows' worth, so that one limit bounds both time and memory. */
export const COST = {
  operation: 1 / 8,
  character: 1 / 8,
  cell: 2,
  group: 8,
  sortKey: 4,
  window: 4,
  spelling: 10,
  subquery: 1000,
};

export function tooLarge(message: string): never {
  throw new InputError("query_limit", message);
}

export function checkTextLength(length: number): void {
  if (length > LIMITS.textLength) tooLarge(`The query builds a text of more than ${LIMITS.textLength} characters.`);
}

/** Counts the work of one query, and stops it at the limit. */
export class Budget {
  operations = 0;
  private spent = 0;

  addOperation(): void {
    if (++this.operations > LIMITS.operations) tooLarge(`The query has more than ${LIMITS.operations} operations.`);
  }

  spend(rows: number): void {
    this.spent += rows;
    if (this.spent <= LIMITS.rowsExamined) return;
    tooLarge(
      `The query examines more than ${LIMITS.rowsExamined} rows. Filter first, or use GROUP BY in place of a subquery for each row.`,
    );
  }
}
