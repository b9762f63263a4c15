import type { ColumnRef } from "libpg-query";
import { InputError } from "../errors.js";
import { findColumn, nearest, plainName, spellingKey } from "../table/index.js";
import { clip, mistake } from "./mistakes.js";
import type { Expr, Field, RowSource, Scope } from "./plan.js";
import { quoteName } from "./quote.js";
import { isStar, namesOf } from "./tree.js";

const COLUMNS_LISTED = 40;
const SPELLINGS: ((name: string) => string)[] = [
  (name) => name,
  (name) => name.toLowerCase(),
  spellingKey,
  (name) => plainName(name).toLowerCase(),
  (name) => plainName(name.replace(/\p{Sc}/gu, "")).toLowerCase(),
];

const ROWID: Field = { name: "rowid", type: "number", at: (row) => row + 1 };
/** A table may have thousands of columns, so the spellings of their names are worked out once. */
const spelledNames = new WeakMap<object, string[][]>();

/** Those with this name: as written if any, else in any case, else with any separators and no currency sign. */
export function named<T extends { name: string }>(candidates: T[], name: string): T[] {
  const spelled = spelledNames.get(candidates) ?? SPELLINGS.map((spell) => candidates.map((each) => spell(each.name)));
  spelledNames.set(candidates, spelled);
  for (const [i, spell] of SPELLINGS.entries()) {
    const [wanted, names = []] = [spell(name), spelled[i]];
    if (names.includes(wanted)) return candidates.filter((_, j) => names[j] === wanted);
  }
  return [];
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The column of this source that a name refers to, if any. */
export function fieldOf(reference: ColumnRef | undefined, source: RowSource): Field | undefined {
  const [name, qualifier, ...schema] = namesOf(reference?.fields).reverse();
  if (name === undefined || isStar(reference) || schema.length > 0) return undefined;
  if (qualifier !== undefined && !sameName(qualifier, source.name)) return undefined;
  const found = named(source.fields, name);
  if (source.isTable && sameName(name, "rowid") && !found.some((field) => sameName(field.name, name))) return ROWID;
  if (found.length > 1) {
    const choices = found.map((field) => quoteName(field.name)).join(" or ");
    mistake(`${quoteName(name)} could be ${choices}. Write the exact name, or give the columns different aliases.`);
  }
  return found[0];
}

/** Reads a column, and records that the query did. */
export function readField(field: Field, { context: { budget, trace }, grouping }: Scope): Expr {
  if (field.column) trace.columns.add(field.column);
  grouping?.mention(field);
  return {
    ...field,
    at(row) {
      // An aggregate over no rows has one result, which has no source row to read.
      const value = row < 0 ? null : field.at(row);
      if (value === null) trace.lastMissing = field.name;
      return budget.read(value);
    },
  };
}

/** Looks for a name among the source's columns, then the aliases, then in the queries around this one. */
export function findName(reference: ColumnRef, scope: Scope): Expr | undefined {
  const { aliases, grouping, outer } = scope;
  const [name = "", ...rest] = namesOf(reference.fields);
  const field = fieldOf(reference, scope.source);
  const alias = rest.length === 0 ? aliases.findLastIndex((candidate) => sameName(candidate.name, name)) : -1;
  // In `SUM(sales) AS sales … HAVING sales > 5`, only the alias makes sense.
  const aliasWins = !field || (scope.clause !== "SELECT" && grouping?.hides(field));
  if (alias >= 0 && aliasWins) return scope.bind(aliases[alias]?.node, { ...scope, aliases: aliases.slice(0, alias) });
  if (field?.column?.ambiguity) throw new InputError("ambiguous_column", field.column.ambiguity);
  if (field) return readField(field, scope);

  const value = outer && findName(reference, outer.scope);
  if (!outer || !value) return undefined;
  const read = { ...value, literal: false, at: () => value.at(outer.row) };
  outer.reads.push(read);
  return read;
}

export function bindName(reference: ColumnRef, scope: Scope): Expr {
  if (isStar(reference)) mistake("* stands only in SELECT * and COUNT(*). Name a column.");
  return findName(reference, scope) ?? unknownName(reference, scope);
}

export function unknownTable(name: string, known: string[], advice = ""): never {
  const choices = known.map(quoteName).join(" or ");
  throw new InputError("unknown_table", `No table ${quoteName(clip(name))}. Use ${choices}.${advice}`);
}

function unknownName(reference: ColumnRef, scope: Scope): never {
  const [name = "", qualifier] = namesOf(reference.fields).reverse();
  const sources: RowSource[] = [];
  for (let level: Scope | undefined = scope; level; level = level.outer?.scope) sources.push(level.source);
  const source = sources.find((candidate) => qualifier === undefined || sameName(candidate.name, qualifier));
  const known = sources.map((candidate) => candidate.name || "the column's name alone");
  if (!source) unknownTable(qualifier ?? "", known);

  // A header that the file repeats has its own message, which findColumn throws.
  const { table } = scope.context;
  if (source.isTable && table.columns.some(({ repeats = "" }) => sameName(repeats, name))) findColumn(table, name);

  const names = source.fields.map((field) => field.name);
  const closest = nearest(clip(name, 200), names);
  const listed = names.slice(0, COLUMNS_LISTED).map((column) => quoteName(clip(column)));
  if (names.length > COLUMNS_LISTED) listed.push(`and ${names.length - COLUMNS_LISTED} more`);
  const guess = closest === undefined ? "" : ` Did you mean ${quoteName(closest)}?`;
  const help = names.length > 0 ? `Columns: ${listed.join(", ")}.` : "To use columns, write SELECT … FROM data.";
  throw new InputError("unknown_column", `No column ${quoteName(clip(name))}.${guess} ${help}`);
}
