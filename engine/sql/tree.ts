// A query once the dialect is applied: every name is looked up, every value has a type, and every conversion is
// written out. Both engines run this tree, and the notes read it.
import type { Cell, Column, Table } from "../table/types.js";
import { checkLimit } from "./limits.js";
import type { Modifiers, SortKey } from "./parse/syntax.js";

/** `unknown` is any type that only DuckDB knows, such as an interval or a list. */
export type Type = "integer" | "number" | "text" | "date" | "timestamp" | "boolean" | "null" | "unknown";

export interface NamedTable {
  name: string;
  table: Table;
}

export interface Stored extends NamedTable {
  column: Column;
}

interface Typed {
  type: Type;
  /** The query's own words for it. */
  text?: string;
}

interface Literal extends Typed {
  kind: "literal";
  value: Cell;
  /** Set on a midnight that the query wrote as a plain date. */
  isDay?: boolean;
  /** Set on a time that the query wrote with an offset. */
  inUtc?: string;
}

/** A column of a source. */
export interface Field extends Typed {
  kind: "field";
  source: Source;
  /** `position` is the row's place in its source, from 1. */
  index: number | "position";
  /** Set to read a table's column of times in UTC, not by the clock. */
  isUtc?: boolean;
  name: string;
  /** The table's column whose values these are. */
  stored?: Stored;
  /** Set if it may be NULL because the file lacks a value. `rowid` tells in which of the table's records. */
  gaps?: NamedTable & { rowid: Field };
}

export interface Call extends Typed, Modifiers<Expr> {
  kind: "call";
  name: string;
  args: Expr[];
  isAggregate?: boolean;
  /** Set on an aggregate that the dialect added for a bare column. */
  isImplied?: boolean;
  /** For `fail`, which stops the query if its argument is not NULL: the message for that value. */
  explain?: (value: string) => string;
  /** The operations in it. An operand that is used twice counts twice. */
  size: number;
}

export interface Subquery extends Typed {
  kind: "subquery";
  select: Select;
}

export type Expr = Literal | Field | Call | Subquery;

export type Relation =
  | ({ kind: "table" } & NamedTable)
  | { kind: "select"; select: Select }
  | { kind: "set"; operator: string; left: Select; right: Select }
  | { kind: "function"; call: Call };

/** One item of a FROM. */
export interface Source {
  id: number;
  relation: Relation;
  join?: string;
  on?: Expr;
}

export interface Select {
  from: Source[];
  where?: Expr;
  /** Set, though perhaps empty, if the rows are grouped. */
  groupBy?: Expr[];
  having?: Expr;
  qualify?: Expr;
  targets: Expr[];
  distinctOn?: Expr[];
  orderBy: SortKey<Expr>[];
  /** Further sort keys, which keep the file's order wherever ORDER BY leaves it open. Arquero keeps it by itself. */
  fileOrder: Expr[];
  limit?: Expr;
  offset?: Expr;
  /** The operations in it, and in its subqueries. */
  size?: number;
  /** Set on a SELECT that the dialect added. */
  isImplied?: boolean;
}

/** What an engine is told for one run. */
export interface RunOptions {
  /** Whether a table's duplicate rows are left out. */
  dropsDuplicates(table: Table): boolean;
  onDivisionByZero?: () => void;
  signal?: AbortSignal;
}

export function literal(value: Cell, type = typeOfValue(value)): Literal {
  return { kind: "literal", value, type };
}

function typeOfValue(value: Cell): Type {
  if (typeof value === "number") return Number.isSafeInteger(value) ? "integer" : "number";
  return value === null ? "null" : typeof value === "string" ? "text" : "boolean";
}

export function call(name: string, type: Type, ...args: Expr[]): Call {
  const size = args.reduce(
    (sum, arg) => sum + (arg.kind === "call" ? arg.size : arg.kind === "subquery" ? (arg.select.size ?? 1) : 1),
    1,
  );
  checkLimit("operations", size);
  return { kind: "call", name, type, args, size };
}

export const test = (name: string, ...args: Expr[]): Call => call(name, "boolean", ...args);
export const isPresent = (value: Expr): Call => test("not", test("is null", value));

export function aggregate(name: string, type: Type, ...args: Expr[]): Call {
  return { ...call(name, type, ...args), isAggregate: true };
}

export const countOf = (...values: Expr[]): Call => aggregate("count", "integer", ...values);
export const countDistinct = (value: Expr): Call => ({ ...countOf(value), distinct: true });

/** `value` where the condition holds, and otherwise NULL. */
export function when(condition: Expr, value: Expr): Call {
  return call("case", value.type, condition, value, literal(null));
}

export function allOf(...conditions: (Expr | undefined)[]): Expr | undefined {
  const given = conditions.filter((condition) => condition !== undefined);
  return given.length > 1 ? test("and", ...given) : given[0];
}

export function positionIn(source: Source): Field {
  return { kind: "field", source, index: "position", name: "", type: "integer" };
}

/** The arguments, if the expression is a call to one of these functions; otherwise none. */
export function argumentsOf(expr: Expr | undefined, ...names: string[]): Expr[] {
  return expr?.kind === "call" && names.includes(expr.name) ? expr.args : [];
}

export function literalValue(expr: Expr | undefined): Cell | undefined {
  return expr?.kind === "literal" ? expr.value : undefined;
}

export function storedIn(expr: Expr | undefined): Stored | undefined {
  return expr?.kind === "field" ? expr.stored : undefined;
}

/** Equal for two expressions that compute the same thing, however they were written. */
export function fingerprint(expr: Expr): string {
  return JSON.stringify(expr, (key, value) => {
    if (value?.kind === "field") return [value.source.id, value.index, value.isUtc];
    return key === "text" || key === "table" || value === false ? undefined : value;
  });
}
