import { checkLimit } from "./limits.js";
import type { SortKey } from "./parse/syntax.js";
import type { Call, Expr, Field, Select, Source } from "./tree.js";

type Change = (expr: Expr) => Expr;

const mapKeys = (keys: SortKey<Expr>[], change: Change): SortKey<Expr>[] =>
  keys.map((key) => ({ ...key, value: change(key.value) }));

/** A copy of an expression, with each of its direct parts changed. A subquery has no such parts. */
export function mapParts(expr: Expr, change: Change): Expr {
  if (expr.kind !== "call") return expr;
  const { args, filter, orderBy, over } = expr;
  return {
    ...expr,
    args: args.map(change),
    filter: filter && change(filter),
    orderBy: orderBy && mapKeys(orderBy, change),
    over: over && { ...over, partitionBy: over.partitionBy.map(change), orderBy: mapKeys(over.orderBy, change) },
  };
}

/** A copy of a SELECT, with a change to each expression that is computed after the rows are grouped. */
export function mapOutputs(select: Select, change: Change): Select {
  const { targets, having, qualify, distinctOn, orderBy, fileOrder } = select;
  return {
    ...select,
    targets: targets.map(change),
    having: having && change(having),
    qualify: qualify && change(qualify),
    distinctOn: distinctOn?.map(change),
    orderBy: mapKeys(orderBy, change),
    fileOrder: fileOrder.map(change),
  };
}

/** These expressions and all that they hold, in the order written. It does not enter subqueries. */
export function within(...roots: (Expr | undefined)[]): Expr[] {
  const found: Expr[] = [];
  const visit: Change = (expr) => {
    found.push(expr);
    return mapParts(expr, visit);
  };
  for (const root of roots) if (root) visit(root);
  return found;
}

export function outputsOf({ targets, having, qualify, distinctOn = [], orderBy }: Select): Expr[] {
  return within(...targets, having, qualify, ...distinctOn, ...orderBy.map(({ value }) => value));
}

/** Every expression of one SELECT. */
export function expressionsOf(select: Select): Expr[] {
  const { from, where, groupBy = [], limit, offset } = select;
  const sources = from.flatMap(({ on, relation }) => [on, relation.kind === "function" ? relation.call : undefined]);
  return [...within(...sources, where, ...groupBy, limit, offset), ...outputsOf(select)];
}

export const fieldsIn = (exprs: Expr[]): Field[] => exprs.filter((expr) => expr.kind === "field");
export const callsIn = (exprs: Expr[]): Call[] => exprs.filter((expr) => expr.kind === "call");
export const aggregatesIn = (exprs: Expr[]): Call[] => callsIn(exprs).filter((call) => call.isAggregate);

export function selectsIn({ relation }: Source): Select[] {
  return relation.kind === "set"
    ? [relation.left, relation.right]
    : relation.kind === "select"
      ? [relation.select]
      : [];
}

function subqueriesOf(select: Select): Select[] {
  const inValues = expressionsOf(select).flatMap((expr) => (expr.kind === "subquery" ? expr.select : []));
  return [...select.from.flatMap(selectsIn), ...inValues];
}

/** A SELECT and all those inside it, the inner ones first. */
export function selectsOf(select: Select, found = new Set<Select>()): Select[] {
  for (const inner of subqueriesOf(select)) if (!found.has(inner)) selectsOf(inner, found);
  return [...found.add(select)];
}

/** Refuses a SELECT that would be too large once all that it uses twice is written out twice. Gives its operations. */
export function checkedSize(select: Select): number {
  const size = subqueriesOf(select).reduce((sum, inner) => sum + (inner.size ?? 0), expressionsOf(select).length);
  checkLimit("operations", size);
  return size;
}

/** Whether a SELECT can run by itself, as it reads no column of a query around it. */
export function standsAlone(select: Select): boolean {
  const selects = selectsOf(select);
  const own = new Set(selects.flatMap(({ from }) => from.map(({ id }) => id)));
  return fieldsIn(selects.flatMap(expressionsOf)).every(({ source }) => own.has(source.id));
}
