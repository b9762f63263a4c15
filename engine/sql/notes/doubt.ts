import type { Remark } from "../../table/types.js";
import { quoteName } from "../quote.js";
import { argumentsOf, type Call, type Expr, type Select } from "../tree.js";
import { callsIn, expressionsOf } from "../walk.js";

/** A suspicion. It becomes a note at once, or only if `proof` finds a row and `meant` in the call's place changes the result. */
export type Doubt = Remark & { meant?: Expr; proof?: Select };
export type Rule = (call: Call, select: Select) => Doubt | undefined;

export const COMPARISON = /^(<>|[<>]?=|[<>])$/;

export const wordsFor = (expr: Expr): string => expr.text ?? (expr.kind === "field" ? quoteName(expr.name) : "…");

/** The values whose order a SELECT depends on. Listing, grouping and testing for a value do not. */
export function orderedValues(select: Select): Expr[] {
  const inCalls = callsIn(expressionsOf(select)).flatMap((each) => {
    const keys = [...(each.orderBy ?? []), ...(each.over?.orderBy ?? [])].map(({ value }) => value);
    const ranked = argumentsOf(each, "<", "<=", ">", ">=", "min", "max", "least", "greatest", "quantile_disc");
    return each.isImplied ? [] : [...keys, ...ranked, ...argumentsOf(each, "arg_min", "arg_max").slice(1)];
  });
  // A bare column of a group is sorted as the column is.
  return [
    ...inCalls,
    ...select.orderBy.map(({ value }) => (value.kind === "call" && value.isImplied ? (value.args[0] as Expr) : value)),
  ];
}
