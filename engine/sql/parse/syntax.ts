// A query as it was written. Its names are not yet looked up, and it has no types.
import type { Cell } from "../../table/types.js";

/** `text` is the expression in the query's own words. An operator, such as `+` or CASE, is a call. */
export type Syntax = { text?: string } & (
  | { kind: "literal"; value: Cell }
  | { kind: "name"; path: string[]; inDoubleQuotes?: boolean }
  | { kind: "subquery"; select: SelectSyntax }
  | CallSyntax
);

export interface CallSyntax extends Modifiers<Syntax> {
  kind: "call";
  name: string;
  args: Syntax[];
  text?: string;
}

/** What may follow the arguments of an aggregate or a window function. */
export interface Modifiers<E> {
  distinct?: boolean;
  ignoreNulls?: boolean;
  orderBy?: SortKey<E>[];
  filter?: E;
  over?: Window<E>;
}

export interface SortKey<E> {
  value: E;
  descending?: boolean;
  nullsFirst?: boolean;
}

export interface Window<E> {
  /** The name of a window from the WINDOW clause that this one builds on. */
  base?: string;
  partitionBy: E[];
  orderBy: SortKey<E>[];
  frame: string;
}

export type TargetSyntax = { value: Syntax; alias?: string } | { star: { table?: string; exclude: string[] } };

export type SourceSyntax = { alias?: string; columns?: string[] } & (
  | { kind: "table"; name: string }
  | { kind: "select"; select: SelectSyntax }
  | { kind: "set"; operator: string; left: SelectSyntax; right: SelectSyntax }
  | { kind: "function"; name: string; args: Syntax[] }
);

export interface JoinSyntax {
  /** How it joins the sources before it, such as `left join` or a comma. The first has none. */
  join?: string;
  source: SourceSyntax;
  on?: Syntax;
  using?: string[] | "shared";
}

export interface SelectSyntax {
  with?: { name: string; columns?: string[]; select: SelectSyntax }[];
  distinct?: Syntax[] | "all";
  targets: TargetSyntax[];
  from: JoinSyntax[];
  where?: Syntax;
  groupBy?: Syntax[] | "all";
  having?: Syntax;
  windows?: Map<string, Window<Syntax>>;
  qualify?: Syntax;
  orderBy?: SortKey<Syntax>[];
  limit?: Syntax;
  offset?: Syntax;
}

export const callOf = (name: string, ...args: Syntax[]): CallSyntax => ({ kind: "call", name, args });
export const literalOf = (value: Cell): Syntax => ({ kind: "literal", value });
