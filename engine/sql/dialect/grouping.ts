import { quoteName } from "../quote.js";
import {
  aggregate,
  allOf,
  argumentsOf,
  type Call,
  countOf,
  type Expr,
  type Field,
  fingerprint,
  literal,
  positionIn,
  type Select,
  test,
  when,
} from "../tree.js";
import { aggregatesIn, mapOutputs, mapParts, outputsOf } from "../walk.js";
import { failIf } from "./convert.js";

export function groupKeys({ groupBy = [] }: Select): Expr[] {
  return groupBy.flatMap((key) =>
    key.kind === "call" && /^(rollup|cube)$/.test(key.name) ? argumentsOf(key, key.name) : key,
  );
}

export function groupAggregates(exprs: Expr[]): Call[] {
  return aggregatesIn(exprs).filter(({ over }) => !over);
}

/**
 * Makes every output of a grouped SELECT a key or an aggregate. A bare column must have one value in each group, unless it
 * stands beside a lone MIN or MAX: then it comes from the row that has that value, as in SQLite.
 */
export function settleGroups(select: Select): Select {
  const keys = new Map(groupKeys(select).map((key) => [fingerprint(key), key]));
  const aggregates = new Map(groupAggregates(outputsOf(select)).map((call) => [fingerprint(call), call]));
  const [only] = aggregates.size === 1 ? aggregates.values() : [];
  const [extreme] = argumentsOf(only, "min", "max");
  const checks: Expr[] = [];

  const settle = (expr: Expr): Expr => {
    const key = keys.get(fingerprint(expr));
    if (key || (expr.kind === "call" && expr.isAggregate && !expr.over)) return key ?? expr;
    if (expr.kind !== "field" || !select.from.includes(expr.source)) return mapParts(expr, settle);
    // A group's place in the file is that of its first row.
    if (expr.name === "") return aggregate("min", "integer", expr);
    if (!extreme) checks.push(hasOneValue(expr));
    if (!extreme) return { ...aggregate("min", expr.type, expr), text: expr.text, isImplied: true };
    const ties = select.from.map((source) => ({ value: positionIn(source) }));
    const orderBy = [{ value: extreme, descending: only?.name === "max" }, ...ties];
    return { ...aggregate("first", expr.type, expr), orderBy, filter: only?.filter, isImplied: true };
  };
  const settled = mapOutputs(select, settle);
  return { ...settled, having: allOf(...checks, settled.having) };
}

function hasOneValue(field: Field): Expr {
  const implied = (each: Call): Expr => ({ ...each, isImplied: true });
  const [least, most] = ["min", "max"].map((name) => implied(aggregate(name, field.type, field))) as [Expr, Expr];
  const [present, all] = [implied(countOf(field)), implied(countOf())];
  const isPartlyNull = test("and", test(">", present, literal(0)), test("<", present, all));
  const varies = test("or", test("<>", least, most), isPartlyNull);
  const name = quoteName(field.name);
  const advice = /number|integer/.test(field.type) ? `Write SUM(${name}) in its place, or add` : "Leave it out, or add";
  const message = `${name} has several values in a group. ${advice} GROUP BY ${name}.`;
  const check = failIf(when(varies, literal(name)), () => message);
  return { ...test("is null", check), text: `${name} has one value` };
}
