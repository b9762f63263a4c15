import type { Note } from "../../table/types.js";
import type { SelectSyntax, Syntax } from "../parse/syntax.js";
import type { Expr, Field, NamedTable, Select, Source } from "../tree.js";

/** A column that a query can name. */
export interface Entry {
  name: string;
  value: Expr;
}

export interface Bound {
  select: Select;
  names: string[];
}

/** What all the parts of one query share. */
export interface Context {
  tables: NamedTable[];
  /** What was read otherwise than it was written. */
  remarks: Note[];
  operations: number;
  depth: number;
  bind(syntax: Syntax, scope: Scope): Expr;
  bindSelect(syntax: SelectSyntax, around: Scope): Bound;
}

/** What a name can mean at one place in a query. */
export interface Scope {
  context: Context;
  /** The queries of WITH, by their names in lower case. */
  named: Map<string, Bound>;
  from: Source[];
  sources: { name: string; columns: Entry[]; rowid?: Field }[];
  /** What `*` stands for. A column of USING is here once. */
  columns: Entry[];
  aliases: { name: string; syntax: Syntax }[];
  /** Whether a column must give way to an alias of its name, because the rows are grouped by something else. */
  isHidden?: (column: Expr) => boolean;
  windows?: SelectSyntax["windows"];
  /** Such as WHERE. It decides whether aggregates and windows are allowed. */
  clause: string;
  outer?: Scope;
}
