// A trial of self-consistency: a second, differently prompted run, whose disagreement becomes a warning.
import { isDeepStrictEqual } from "node:util";
import type { Solver } from "../../addons/evaluation/solver.js";

export function withSecondQuery(first: Solver, second: Solver): Solver {
  return async (question) => {
    const [answer, other] = [await first(question), await second(question)];
    const agrees = answer.declined || other.declined || isDeepStrictEqual(cells(answer.value), cells(other.value));
    return agrees ? answer : { ...answer, warnings: [...answer.warnings, "A second query gave another answer."] };
  };
}

/** Two results agree whatever their columns are called and however their rows are ordered. */
function cells(value: unknown): string[] {
  const items = typeof value === "object" && value !== null && "rows" in value ? value.rows : value;
  return [items].flat(2).map(String).sort();
}
