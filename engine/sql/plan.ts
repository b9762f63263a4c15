import type { FuncCall, Node, WindowDef } from "libpg-query";
import type { Cell, Column, ColumnType, Table } from "../table/types.js";
import type { Budget } from "./limits.js";
import type { Parsed } from "./parse.js";
import type { Trace } from "./trace.js";

// A query is first bound (its names are resolved and it becomes closures), and then run. The stages of a SELECT pass
// on row numbers and never copy a column. A group is identified by the number of one of its rows.

export type Present = NonNullable<Cell>;
/** Rows of a source, by their index in it. */
export type RowList = Int32Array;

/** `"null"` is the type of a bare NULL, which goes with any other. */
export type Type = ColumnType | "null";

export interface Expr {
  type: Type;
  at(row: number): Cell;
  /** Set when the value is written out in the query. */
  literal?: boolean;
  /** Set when the expression is a name alone. */
  name?: string;
  /** Set when its values are those of a column of the table, unchanged. */
  column?: Column;
}

export interface Field extends Expr {
  name: string;
}

/** What FROM names. */
export interface RowSource {
  name: string;
  fields: Field[];
  /** Gets the rows ready, and returns how many there are. */
  open(): number;
  /** The row of the table that a row stands for, if it stands for just one. */
  record(row: number): number | undefined;
  /** The table itself, which alone has a `rowid`. */
  isTable?: boolean;
}

export interface Result {
  rows: Cell[][];
  records: (number | undefined)[];
}

/** A SELECT that is ready to run. */
export interface Plan {
  fields: Omit<Field, "at">[];
  run(): Result;
}

/** What all parts of one query share. */
export interface QueryContext {
  table: Table;
  parsed: Parsed;
  budget: Budget;
  trace: Trace;
  /** Rows of the table that the query does not see: its duplicates, when they are dropped. */
  hiddenRows: ReadonlySet<number>;
}

/** A subquery's view of the query around it. */
export interface Outer {
  scope: Scope;
  row: number;
  /** The outer values that it reads. It is run again only for new ones. */
  reads: Expr[];
}

/** What a SELECT can see from outside itself. */
export interface Surroundings {
  context: QueryContext;
  named: ReadonlyMap<string, Plan>;
  outer?: Outer;
  /** Plans a SELECT inside this one. Passed down so that expressions need not import statements. */
  plan(select: Node | undefined, around: Surroundings): Plan;
}

/** What an expression can see. */
export interface Scope extends Surroundings {
  source: RowSource;
  /** Where the expression stands, for messages. */
  clause: string;
  aliases: { name: string; node: Node }[];
  /** Present where aggregates are allowed. */
  grouping?: Groups;
  /** Present where window functions are allowed. Each step fills in the values of one of them. */
  windows?: { definitions: WindowDef[]; steps: ((rows: RowList) => void)[] };
  bind(node: Node | undefined, scope: Scope): Expr;
}

export function bindAll(nodes: Node[] | undefined, scope: Scope): Expr[] {
  return (nodes ?? []).map((node) => scope.bind(node, scope));
}

export function literal(value: Cell, type: Type = typeOf(value)): Expr {
  return { type, at: () => value, literal: true };
}

function typeOf(value: Cell): Type {
  if (value === null) return "null";
  return typeof value === "string" ? "text" : typeof value === "number" ? "number" : "boolean";
}

/** Applies a function to an expression's values. NULL stays NULL. */
export function mapped(input: Expr, type: Type, change: (value: Present) => Cell): Expr {
  const { at } = input;
  const changed = (row: number): Cell => {
    const value = at(row);
    return value === null ? null : change(value);
  };
  return input.literal ? literal(changed(0), type) : { type, at: changed };
}

/** The same for two expressions. */
export function combined(left: Expr, right: Expr, type: Type, combine: (a: Present, b: Present) => Cell): Expr {
  return {
    type,
    at(row) {
      const a = left.at(row);
      const b = right.at(row);
      return a === null || b === null ? null : combine(a, b);
    },
  };
}

/** What an expression needs to know of its SELECT's GROUP BY and aggregates. */
export interface Groups {
  isKey(node: Node): boolean;
  /** Whether the query groups its rows, and this column is not one of the keys. */
  hides(field: Field): boolean;
  mention(field: Field): void;
  aggregate(node: FuncCall, scope: Scope): Expr;
}
