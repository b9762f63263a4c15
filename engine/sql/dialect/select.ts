import type { Note } from "../../table/types.js";
import { mistake } from "../mistakes.js";
import type { SelectSyntax, Syntax, TargetSyntax } from "../parse/syntax.js";
import {
  aggregate,
  call,
  type Expr,
  fingerprint,
  literalValue,
  type NamedTable,
  positionIn,
  type Select,
} from "../tree.js";
import { callsIn, checkedSize, fieldsIn, outputsOf, within } from "../walk.js";
import { convert } from "./convert.js";
import { bind, bindCondition } from "./expression.js";
import { groupAggregates, groupKeys, settleGroups } from "./grouping.js";
import { columnNamed, columnsOf, named, renamed, sameName, unknownName } from "./names.js";
import type { Bound, Scope } from "./scope.js";
import { addSource } from "./sources.js";

/** One column of a SELECT list. It has its `syntax`, or, if it came from `*`, its `value`. */
type Target = { name: string; isAliased?: boolean } & ({ syntax: Syntax } | { value: Expr });

const NO_SOURCES = { from: [], sources: [], columns: [], aliases: [], isHidden: undefined, clause: "WHERE" };

/** Applies the dialect to a query, once for both engines. */
export function bindQuery(syntax: SelectSyntax, tables: NamedTable[]): Bound & { remarks: Note[] } {
  const context = { tables, remarks: [], operations: 0, depth: 0, bind, bindSelect };
  return { ...bindSelect(syntax, { ...NO_SOURCES, context, named: new Map() }), remarks: context.remarks };
}

function bindSelect(syntax: SelectSyntax, around: Scope): Bound {
  const empty = withNamed(syntax, { ...around, ...NO_SOURCES, windows: syntax.windows });
  const sources = syntax.from.reduce(addSource, empty);
  const listed = syntax.targets.flatMap((target) => targetsOf(target, sources));
  const aliasesOf = (targets: Target[]): Scope["aliases"] =>
    targets.flatMap((target) => (target.isAliased && "syntax" in target ? target : []));
  const scope = { ...sources, aliases: aliasesOf(listed) };
  const bindTarget = (target: Target, clause: string): Expr => {
    const aliases = "syntax" in target ? aliasesOf(listed.slice(0, listed.indexOf(target))) : [];
    return "syntax" in target ? bind(target.syntax, { ...scope, clause, aliases }) : target.value;
  };

  const where = syntax.where && bindCondition(syntax.where, scope);
  const keys = (Array.isArray(syntax.groupBy) ? syntax.groupBy : []).map((key) => {
    const target = key.kind === "name" && columnNamed(key.path, scope) ? undefined : pick(key, listed, "GROUP BY");
    return target ? bindTarget(target, "GROUP BY") : bind(key, { ...scope, clause: "GROUP BY" });
  });
  const targets = listed.map((target) => bindTarget(target, "SELECT"));
  if (syntax.groupBy === "all") keys.push(...targets.filter(isRowValue));

  const select: Select = { from: scope.from, where, targets, orderBy: [], fileOrder: scope.from.map(positionIn) };
  if (keys.length > 0 || syntax.having || groupAggregates(within(...targets)).length > 0) select.groupBy = keys;
  const grouped = new Set(groupKeys(select).map(fingerprint));
  const isHidden = (column: Expr): boolean => select.groupBy !== undefined && !grouped.has(fingerprint(column));
  const late = (clause: string): Scope => ({ ...scope, clause, isHidden });
  const bindKey = (key: Syntax, clause: string): Expr => {
    const target = pick(key, listed, clause);
    return (target && targets[listed.indexOf(target)]) ?? bind(key, late(clause));
  };
  select.having = syntax.having && bindCondition(syntax.having, late("HAVING"));
  select.qualify = syntax.qualify && bindCondition(syntax.qualify, late("QUALIFY"));
  select.orderBy = (syntax.orderBy ?? []).flatMap((key) => {
    const isAll = key.value.kind === "call" && key.value.name === "all";
    return (isAll ? targets : [bindKey(key.value, "ORDER BY")]).map((value) => ({ ...key, value }));
  });
  select.distinctOn =
    syntax.distinct === "all" ? [...targets] : syntax.distinct?.map((key) => bindKey(key, "DISTINCT ON"));
  select.limit = syntax.limit && bindCount(syntax.limit, { ...empty, clause: "LIMIT" });
  select.offset = syntax.offset && bindCount(syntax.offset, { ...empty, clause: "OFFSET" });
  if (groupAggregates(outputsOf(select)).length > 0) select.groupBy = keys;
  select.size = checkedSize(select);
  const names = listed.map(({ name }) => name);
  return { select: select.groupBy ? settleGroups(withGroupOrder(select)) : select, names };
}

/** Groups come in the order of their first rows, and the totals of ROLLUP after them. */
function withGroupOrder(select: Select): Select {
  const { groupBy = [], fileOrder: positions } = select;
  const keys = groupKeys(select);
  const fileOrder =
    positions.length > 1 ? [aggregate("min", "unknown", call("row", "unknown", ...positions))] : positions;
  if (keys.some((key) => !groupBy.includes(key)))
    return { ...select, fileOrder: [call("grouping", "integer", ...keys), ...fileOrder] };
  const sorted = select.orderBy.map(({ value }) => fingerprint(value));
  return { ...select, fileOrder: keys.every((key) => sorted.includes(fingerprint(key))) ? [] : fileOrder };
}

function isRowValue(value: Expr): boolean {
  const parts = within(value);
  return fieldsIn(parts).length > 0 && !callsIn(parts).some(({ isAggregate, over }) => isAggregate || over);
}

/** Adds the queries of a WITH. Each sees those before it. */
function withNamed(syntax: SelectSyntax, around: Scope): Scope {
  const scope = { ...around, named: new Map(around.named) };
  for (const { name, columns, select: body } of syntax.with ?? []) {
    const { select, names } = bindSelect(body, scope);
    scope.named.set(name.toLowerCase(), { select, names: renamed(names, columns) });
  }
  return scope;
}

/** Writes `*` out. A column without an alias is named as the query wrote it. */
function targetsOf(target: TargetSyntax, scope: Scope): Target[] {
  if ("value" in target) {
    const { value: syntax, alias } = target;
    const column = syntax.kind === "name" && alias === undefined ? columnNamed(syntax.path, scope) : undefined;
    const written = syntax.kind === "name" ? syntax.path.at(-1) : syntax.text;
    const name = alias ?? (column?.kind === "field" ? column.name : written) ?? "";
    return [{ name, syntax, isAliased: alias !== undefined }];
  }
  const { table, exclude } = target.star;
  const columns = columnsOf(table, scope);
  const excluded = exclude.flatMap((name) =>
    named(columns, name)[0] ? named(columns, name) : unknownName([name], scope),
  );
  const kept = columns.filter((column) => !excluded.includes(column));
  return kept.length > 0 ? kept : mistake("Nothing is selected. Write SELECT … FROM data.");
}

/** The column of the SELECT list that `ORDER BY 2` or `ORDER BY total` points to. */
function pick(key: Syntax, targets: Target[], clause: string): Target | undefined {
  if (key.kind === "name") {
    const found = targets.filter(({ name }) => sameName(name, key.path.join(".")));
    return found.find(({ isAliased }) => isAliased) ?? (found.length === 1 ? found[0] : undefined);
  }
  if (key.kind !== "literal") return undefined;
  if (typeof key.value === "string") mistake(`${clause} needs a column, without single quotes.`);
  const missing = `${clause} ${key.value} points to no column: the query selects ${targets.length}. Name the column.`;
  return typeof key.value === "number" ? (targets[key.value - 1] ?? mistake(missing)) : undefined;
}

function bindCount(syntax: Syntax, scope: Scope): Expr {
  const count = convert(bind(syntax, scope), "integer");
  if (Number(literalValue(count)) < 0) mistake(`${scope.clause} cannot be negative. Use 0 or more.`);
  return count;
}
