import type { Note } from "../../table/types.js";
import { quoteName } from "../quote.js";
import { argumentsOf, type Call, type Expr, type Select, type Stored } from "../tree.js";
import { callsIn, expressionsOf, selectsIn } from "../walk.js";

/** A suspicion. It becomes a note at once, or only if `proof` finds a row and `meant` in the call's place changes the result. */
export type Doubt = Note & { meant?: Expr; proof?: Select };
export type Rule = (call: Call, select: Select, isResult: boolean) => Doubt | undefined;

export const COMPARISON = /^(<>|[<>]?=|[<>])$/;

export const wordsFor = (expr: Expr): string => expr.text ?? (expr.kind === "field" ? quoteName(expr.name) : "…");

/** The values whose order a SELECT depends on. Listing, grouping and testing for a value do not. */
export function orderedValues(select: Select): Expr[] {
  const inCalls = callsIn(expressionsOf(select)).flatMap((each) => {
    const keys = [...(each.orderBy ?? []), ...(each.over?.orderBy ?? [])].map(({ value }) => value);
    const ranked = argumentsOf(each, "<", "<=", ">", ">=", "min", "max", "least", "greatest", "quantile_disc");
    return each.isImplied ? [] : [...keys, ...ranked, ...argumentsOf(each, "arg_min", "arg_max").slice(1)];
  });
  return [...inCalls, ...select.orderBy.map(({ value }) => value)];
}

/** These take or make a fixed number of characters, which is how a query puts such text in order. */
const FIXED_WIDTH = /^(substr|left|right|lpad)$/;

/** The columns that a SELECT orders as text, also where it first trims them, say, or passes them through a subquery. */
export function orderedColumns(select: Select): Stored[] {
  const values = new Set(orderedValues(select));
  for (const value of values) for (const origin of value.type === "text" ? originsOf(value) : []) values.add(origin);
  return [...values].flatMap((value) => (value.kind === "field" && value.type === "text" && value.stored) || []);
}

function originsOf(value: Expr): Expr[] {
  if (value.kind === "subquery") return value.select.targets.slice(0, 1);
  if (value.kind === "field")
    return selectsIn(value.source).flatMap(({ targets }) => targets[Number(value.index)] ?? []);
  return value.kind === "call" && !FIXED_WIDTH.test(value.name) ? value.args : [];
}
