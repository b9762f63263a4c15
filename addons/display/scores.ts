import type { Row, Summary } from "../../lib/evaluate.js";
import { type Comparison, compare } from "../../lib/evaluate.js";

/** A run's grades, and what an average question cost. */
export function costs({
  correct,
  wrong,
  total,
  usage,
  seconds,
}: Summary): Record<"correct" | "wrong" | "total" | "tokens" | "seconds", number> {
  const tokens = Math.round((usage.inputTokens + usage.outputTokens) / total);
  return { correct, wrong, total, tokens, seconds: Math.round(seconds / total) };
}

/** A paired comparison, as the cells of a table's row. */
export function pairedText({ pairs, difference, interval, pValue }: Comparison): Record<string, string | number> {
  const points = (share: number): string => Math.round(100 * share).toLocaleString("en", { signDisplay: "exceptZero" });
  return {
    fixed: pairs.onlyB,
    broken: pairs.onlyA,
    points: points(difference),
    "95% interval": `${points(interval.low)} to ${points(interval.high)}`,
    p: pValue < 0.001 ? "< 0.001" : pValue.toFixed(3),
  };
}

/** The same, for runs on a clean table and its dirty twin. Their golds must differ, which `compare` alone would refuse. */
export function pairedGrades(from: Row[], to: Row[]): Record<string, string | number> {
  const withoutGolds = (rows: Row[]): Row[] => rows.map((row) => ({ ...row, gold: "" }));
  return pairedText(compare(withoutGolds(from), withoutGolds(to)));
}
