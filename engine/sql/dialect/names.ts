import { InputError } from "../../errors.js";
import { findColumn, nearest, plainName, spellingKey } from "../../table/index.js";
import { clip, mistake } from "../mistakes.js";
import { quoteName } from "../quote.js";
import { call, type Expr, literal, storedIn } from "../tree.js";
import type { Entry, Scope } from "./scope.js";

const COLUMNS_LISTED = 40;
const SPELLINGS: ((name: string) => string)[] = [
  (name) => name,
  (name) => name.toLowerCase(),
  spellingKey,
  (name) => plainName(name).toLowerCase(),
  (name) => plainName(name.replace(/\p{Sc}/gu, "")).toLowerCase(),
];

/** Those with this name: as written if any, else in any case, else with any separators and no currency sign. */
export function named<T extends { name: string }>(candidates: T[], name: string): T[] {
  for (const spell of SPELLINGS) {
    const wanted = spell(name);
    const found = candidates.filter((candidate) => spell(candidate.name) === wanted);
    if (found.length > 0) return found;
  }
  return [];
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The column of this SELECT's own sources that a name refers to, if any. */
export function columnNamed(path: string[], scope: Scope): Expr | undefined {
  const [name = "", table, ...schema] = path.toReversed();
  const sources = scope.sources.filter((source) => table === undefined || sameName(source.name, table));
  if (schema.length > 0) return undefined;
  const found = named(table === undefined ? scope.columns : sources.flatMap(({ columns }) => columns), name);
  if (sameName(name, "rowid") && !found.some((column) => sameName(column.name, name))) return sources[0]?.rowid;
  if (found.length > 1) {
    const isJoin = sources.length > 1;
    const home = (column: object): string =>
      sources.find(({ columns }) => columns.some((c) => c === column))?.name ?? "";
    const choices = found.map((column) => (isJoin ? `${home(column)}.` : "") + quoteName(column.name)).join(" or ");
    const advice = isJoin ? "Write one of those." : "Write the exact name, or give the columns different aliases.";
    throw new InputError("ambiguous_column", `${quoteName(name)} could be ${choices}. ${advice}`);
  }
  const ambiguity = storedIn(found[0]?.value)?.column.ambiguity;
  if (ambiguity) throw new InputError("ambiguous_column", ambiguity);
  return found[0]?.value;
}

/** Looks for a name among the columns, then the aliases, then in the queries around this one. */
export function findName(path: string[], scope: Scope): Expr | undefined {
  const { aliases, outer, context } = scope;
  const column = columnNamed(path, scope);
  const at = aliases.findLastIndex(({ name }) => sameName(name, path.join(".")));
  const alias = aliases[at];
  // In `SUM(sales) AS sales … HAVING sales > 5`, only the alias makes sense.
  if (alias && (!column || scope.isHidden?.(column)))
    return context.bind(alias.syntax, { ...scope, aliases: aliases.slice(0, at) });
  const found = column ?? (outer && findName(path, outer));
  // Parquet and JSON columns can have fields of their own.
  const parent = found || path.length === 1 ? undefined : findName(path.slice(0, -1), scope);
  return parent?.type === "unknown" ? call("struct_extract", "unknown", parent, literal(path.at(-1) ?? "")) : found;
}

export function unknownTable(name: string, known: string[], advice = ""): never {
  const choices = known.map((each) => (each ? quoteName(each) : "the column's name alone")).join(" or ");
  throw new InputError("unknown_table", `No table ${quoteName(clip(name))}. Use ${choices || "FROM data"}.${advice}`);
}

/** The columns of the source that has this name, here or in a query around. With no name, all of this SELECT's. */
export function columnsOf(table: string | undefined, scope: Scope): Entry[] {
  if (table === undefined) return scope.columns;
  const sources: Scope["sources"] = [];
  for (let level: Scope | undefined = scope; level; level = level.outer) sources.push(...level.sources);
  const known = sources.map(({ name }) => name);
  return sources.find(({ name }) => sameName(name, table))?.columns ?? unknownTable(table, known);
}

export function unknownName(path: string[], scope: Scope): never {
  const [name = "", table] = path.toReversed();
  const columns = columnsOf(table, scope);
  // A header that the file repeats has its own message, which findColumn throws.
  const stored = columns.flatMap(({ value }) => storedIn(value)?.column ?? []);
  if (stored.some(({ repeats = "" }) => sameName(repeats, name))) findColumn({ columns: stored }, name);

  const names = columns.map((column) => column.name);
  const closest = nearest(clip(name, 200), names);
  const listed = names.slice(0, COLUMNS_LISTED).map((column) => quoteName(clip(column)));
  if (names.length > COLUMNS_LISTED) listed.push(`and ${names.length - COLUMNS_LISTED} more`);
  const guess = closest === undefined ? "" : ` Did you mean ${quoteName(closest)}?`;
  const help = names.length > 0 ? `Columns: ${listed.join(", ")}.` : "To use columns, write SELECT … FROM data.";
  throw new InputError("unknown_column", `No column ${quoteName(clip(name))}.${guess} ${help}`);
}

/** Applies the list of names in `AS t(a, b)`. */
export function renamed(names: string[], given: string[] = []): string[] {
  if (given.length > names.length) mistake(`${given.length} names are given to ${names.length} columns. Give fewer.`);
  return names.map((name, i) => given[i] ?? name);
}
