import { type Comparison, compare, type Row, type Summary } from "../../lib/evaluate.js";

/** A p-value below this is called significant. */
export const SIGNIFICANT = 0.05;

/** A run's grades, and what an average question cost. */
export function costs(summary: Summary): Record<"correct" | "wrong" | "total" | "tokens" | "seconds", number> {
  const { correct, wrong, total, usage, seconds } = summary;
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

/** The same, for runs on a clean table and on its dirty copy. Their right answers differ, which `compare` refuses. */
export function pairedGrades(from: Row[], to: Row[]): Record<string, string | number> {
  const withoutGolds = (rows: Row[]): Row[] => rows.map((row) => ({ ...row, gold: "" }));
  return pairedText(compare(withoutGolds(from), withoutGolds(to)));
}
