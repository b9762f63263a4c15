import { readColumn } from "../columns.js";
import { mistake } from "../mistakes.js";
import { causesOfNull } from "../nulls.js";
import type { JoinSyntax, SourceSyntax } from "../parse/syntax.js";
import { allOf, call, type Expr, type Field, positionIn, type Relation, type Source, storedIn } from "../tree.js";
import { compare } from "./compare.js";
import { unified } from "./convert.js";
import { bindCondition } from "./expression.js";
import { applyFunction } from "./functions.js";
import { columnNamed, renamed, sameName, unknownName, unknownTable } from "./names.js";
import type { Bound, Entry, Scope } from "./scope.js";

const MORE_TABLES = " The user can add tables with --table NAME=FILE.";

/** Adds one item of a FROM to the scope, with its join. */
export function addSource(before: Scope, { join, source: syntax, on, using }: JoinSyntax): Scope {
  const { source, fields } = bindSource(syntax, before);
  const written = fields.map(({ name }) => name);
  const names = renamed(written, syntax.columns);
  const columns = names.map((name, i): Entry => ({ name, value: { ...(fields[i] as Field), name } }));
  const name = syntax.alias ?? ("name" in syntax ? syntax.name : "");
  if (name && before.sources.some((other) => sameName(other.name, name)))
    mistake(`Two tables are called ${name}. Give each an alias, as in FROM data a JOIN data b.`);
  const rowid = source.relation.kind === "table" ? { ...positionIn(source), name: "rowid" } : undefined;
  const own: Scope = { ...before, from: [source], sources: [{ name, columns, rowid }], columns };
  const scope: Scope = {
    ...before,
    from: [...before.from, source],
    sources: [...before.sources, ...own.sources],
    columns: [...before.columns, ...columns],
  };
  source.join = join;
  source.on = on && bindCondition(on, { ...scope, clause: "ON" });

  const shared = names.filter((each) => before.columns.some((column) => sameName(column.name, each)));
  if (using === "shared" && shared.length === 0) mistake("These tables share no column. Write JOIN … ON a.x = b.y.");
  for (const key of using === "shared" ? shared : (using ?? [])) {
    const keyIn = (side: Scope): Expr => columnNamed([key], side) ?? unknownName([key], side);
    const [left, right] = [keyIn(before), keyIn(own)];
    source.on = allOf(source.on, compare("=", left, right, scope));
    // The two columns become one, with the value of the side that always has a row.
    const value =
      join === "full join" ? applyFunction("coalesce", [left, right]) : join === "right join" ? right : left;
    const kept = scope.columns.filter((column) => column.value !== right);
    scope.columns = kept.map((column) => (column.value === left ? { ...column, value } : column));
  }
  return scope;
}

function bindSource(syntax: SourceSyntax, scope: Scope): { source: Source; fields: Field[] } {
  const { context, named } = scope;
  const sourceOf = (relation: Relation): Source => ({ id: ++context.operations, relation });
  // A subquery in FROM sees the sources before it.
  const around = scope.from.length > 0 ? { ...scope, outer: scope } : scope;
  if (syntax.kind === "select") return selectSource(context.bindSelect(syntax.select, around), sourceOf);
  if (syntax.kind === "function") {
    const args = syntax.args.map((arg) => context.bind(arg, { ...scope, clause: "FROM" }));
    const source = sourceOf({ kind: "function", call: call(syntax.name, "unknown", ...args) });
    const type = args.every((arg) => arg.type === "integer") ? "integer" : "unknown";
    return { source, fields: [{ kind: "field", source, index: 0, name: syntax.name, type }] };
  }
  if (syntax.kind === "set") {
    const [left, right] = [context.bindSelect(syntax.left, around), context.bindSelect(syntax.right, around)];
    const [width, otherWidth, operator] = [left.names.length, right.names.length, syntax.operator];
    if (width !== otherWidth)
      mistake(
        `Both sides of ${operator.toUpperCase()} must select as many columns: here ${width} and ${otherWidth}. Add or remove some.`,
      );
    const pairs = left.select.targets.map((target, i) => unified([target, right.select.targets[i] as Expr]));
    const side = ({ select }: Bound, i: number) => ({
      ...select,
      targets: pairs.map(({ values }) => values[i] as Expr),
    });
    const source = sourceOf({ kind: "set", operator, left: side(left, 0), right: side(right, 1) });
    return {
      source,
      fields: pairs.map(({ type }, index) => ({ kind: "field", source, index, name: left.names[index] ?? "", type })),
    };
  }

  const query = named.get(syntax.name);
  if (query) return selectSource(query, sourceOf);
  const known = context.tables.map(({ name }) => name);
  const found =
    context.tables.find(({ name }) => sameName(name, syntax.name)) ??
    unknownTable(syntax.name, [...known, ...named.keys()], MORE_TABLES);
  const source = sourceOf({ kind: "table", ...found });
  const gaps = { ...found, rowid: positionIn(source) };
  const fields = found.table.columns.map((column, index): Field => {
    const { type } = readColumn(found.table, column);
    const stored = { ...found, column };
    return { kind: "field", source, index, name: column.name, type, stored, gaps: column.missing ? gaps : undefined };
  });
  return { source, fields };
}

/** A subquery that passes single records on also passes on their rowids, unseen, for the notes on missing values. */
function selectSource(
  { select, names }: Bound,
  sourceOf: (relation: Relation) => Source,
): { source: Source; fields: Field[] } {
  const source = sourceOf({ kind: "select", select });
  const fields = names.map((name, index): Field => {
    const target = select.targets[index] as Expr;
    const gaps = select.groupBy ? undefined : causesOfNull(target)[0]?.field.gaps;
    if (gaps && !select.targets.includes(gaps.rowid)) select.targets.push(gaps.rowid);
    const passedOn = gaps && { ...gaps, rowid: { ...positionIn(source), index: select.targets.indexOf(gaps.rowid) } };
    return { kind: "field", source, index, name, type: target.type, stored: storedIn(target), gaps: passedOn };
  });
  return { source, fields };
}
