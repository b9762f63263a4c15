import { InputError } from "../errors.js";
import type { Cell } from "../table/types.js";

export const LIMITS = {
  queryLength: 20_000,
  nesting: 200,
  /** Operations in a query once its aliases are written out. */
  operations: 20_000,
  /** Characters in one computed value. */
  textLength: 10_000_000,
  /** Cells in the results of a query and of all its parts. */
  cells: 40_000_000,
  rowsExamined: 50_000_000,
  /** A query may always examine this many times the table's rows, even if that is more than `rowsExamined`. */
  passesOverTable: 20,
};

/** The cost of other work, measured in rows read, so that one limit bounds the time of any query. */
export const COST = {
  operation: 1 / 8,
  character: 1 / 8,
  characterRead: 1 / 64,
  keptValue: 2,
  sortKey: 4,
  window: 4,
  group: 8,
  subquery: 1000,
};

/** The memory that an array itself takes, measured in cells. */
const ROW_OVERHEAD = 6;

function tooLarge(message: string): never {
  throw new InputError("query_limit", message);
}

export function checkQueryLength(length: number): void {
  if (length > LIMITS.queryLength) tooLarge(`The query is longer than ${LIMITS.queryLength} characters.`);
}

export function checkNesting(depth: number): void {
  if (depth > LIMITS.nesting) tooLarge(`The query is nested more than ${LIMITS.nesting} levels deep.`);
}

export function checkTextLength(length: number): void {
  if (length > LIMITS.textLength) tooLarge(`The query builds a text of more than ${LIMITS.textLength} characters.`);
}

/** Counts the work of one query, and stops it at a limit. */
export class Budget {
  operations = 0;
  /** How deep in an expression the binding is. Aliases can take it deeper than the query's text goes. */
  depth = 0;
  private cells = 0;
  private spent = 0;
  private readonly allowed: number;

  constructor(tableRows: number) {
    this.allowed = Math.max(LIMITS.rowsExamined, tableRows * LIMITS.passesOverTable);
  }

  /** An expression that is computed several times for a row must be counted each time. */
  addOperations(count: number): void {
    this.operations += count;
    if (this.operations > LIMITS.operations) tooLarge(`The query has more than ${LIMITS.operations} operations.`);
  }

  /** What `bind` returns, and how many operations it added. */
  measure<T>(bind: () => T): [bound: T, operations: number] {
    const before = this.operations;
    return [bind(), this.operations - before];
  }

  spend(rows: number): void {
    this.spent += rows;
    if (this.spent <= this.allowed) return;
    tooLarge(
      `The query examines more than ${this.allowed} rows. Filter first, or use GROUP BY in place of a subquery for each row.`,
    );
  }

  /** Long texts are slow to compare, so they count as extra work. */
  read(value: Cell): Cell {
    if (typeof value === "string") this.spend(value.length * COST.characterRead);
    return value;
  }

  hold(rows: number, columns: number): void {
    this.cells += rows * (columns + ROW_OVERHEAD);
    if (this.cells > LIMITS.cells) tooLarge("The query's result is too large. Aggregate, or add a LIMIT.");
  }
}
