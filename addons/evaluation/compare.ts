// Whether one evaluation is better than another, or only luckier.
import { InputError } from "../../engine/errors.js";
import { type Interval, type Row, type Summary, summarise, wilson } from "../../lib/scores.js";

/** A p-value below this is called significant. */
export const SIGNIFICANT = 0.05;

export interface Comparison {
  a: Summary;
  b: Summary;
  /** The questions compared: those with no `error` on either side, since an outage says nothing about an agent. */
  paired: number;
  leftOut: number;
  /** The questions that only one of the two runs has. */
  unshared: number;
  pairs: Pairs;
  /** B's share of right answers minus A's, over the paired questions. */
  difference: number;
  interval: Interval;
  pValue: number;
}

/** Compares two runs on the questions that they share. A repeated question is right if most of its shared runs are. */
export function compare(rowsA: Row[], rowsB: Row[]): Comparison {
  const shared = pairUp(rowsA, rowsB);
  const pairs = { both: 0, onlyA: 0, onlyB: 0, neither: 0 };
  for (const runs of shared) {
    const graded = runs.filter(({ a, b }) => a.grade !== "error" && b.grade !== "error");
    const isRight = (side: "a" | "b"): boolean =>
      graded.filter((run) => run[side].grade === "correct").length > graded.length / 2;
    if (isRight("a")) pairs[isRight("b") ? "both" : "onlyA"]++;
    else if (graded.length > 0) pairs[isRight("b") ? "onlyB" : "neither"]++;
  }
  const paired = pairs.both + pairs.onlyA + pairs.onlyB + pairs.neither;
  if (paired === 0) throw new InputError("nothing_to_compare", "No question has a grade in both runs.");
  return {
    a: summarise(rowsA),
    b: summarise(rowsB),
    paired,
    leftOut: shared.length - paired,
    unshared: new Set([...rowsA, ...rowsB].map((row) => row.id)).size - shared.length,
    pairs,
    difference: (pairs.onlyB - pairs.onlyA) / paired,
    interval: pairedInterval(pairs),
    pValue: mcnemar(pairs),
  };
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

/** For each question that both sides have, its runs side by side. */
function pairUp(rowsA: Row[], rowsB: Row[]): { a: Row; b: Row }[][] {
  const refuse = (why: string): InputError =>
    new InputError("different_questions", `The two runs are not of the same questions: ${why}.`);
  const key = ({ id, repeat = 1 }: Row): string => `${repeat} ${id}`;
  const inB = new Map(rowsB.map((row) => [key(row), row]));
  const byId = new Map<string, { a: Row; b: Row }[]>();
  for (const a of rowsA) {
    const b = inB.get(key(a));
    if (!b) continue;
    // A file of scores alone has no wording to check.
    const worded = a.question !== "" && b.question !== "";
    if (worded && a.question !== b.question) throw refuse(`"${a.id}" is worded differently`);
    if (worded && a.gold !== b.gold) throw refuse(`"${a.id}" has different golds`);
    byId.set(a.id, [...(byId.get(a.id) ?? []), { a, b }]);
  }
  if (byId.size === 0) throw refuse("they have no id in common");
  return [...byId.values()];
}

/** How many questions two agents, A and B, got right. */
export interface Pairs {
  both: number;
  onlyA: number;
  onlyB: number;
  neither: number;
}

/** Newcombe's 95% interval for B's share minus A's: two Wilson intervals, combined with the pairs' correlation. */
function pairedInterval(pairs: Pairs): Interval {
  const total = pairs.both + pairs.onlyA + pairs.onlyB + pairs.neither;
  const share = (right: number): { value: number; below: number; above: number } => {
    const { low, high } = wilson(right, total);
    return { value: right / total, below: right / total - low, above: high - right / total };
  };
  const a = share(pairs.both + pairs.onlyA);
  const b = share(pairs.both + pairs.onlyB);
  const reach = (x: number, y: number): number => Math.sqrt(x ** 2 + y ** 2 - 2 * correlation(pairs) * x * y);
  return { low: b.value - a.value - reach(b.below, a.above), high: b.value - a.value + reach(b.above, a.below) };
}

/** The phi coefficient, with Newcombe's continuity correction when it is positive. */
function correlation({ both, onlyA, onlyB, neither }: Pairs): number {
  const margins = (both + onlyA) * (onlyB + neither) * (both + onlyB) * (onlyA + neither);
  if (margins === 0) return 0;
  const cross = both * neither - onlyA * onlyB;
  const corrected = cross > 0 ? Math.max(0, cross - (both + onlyA + onlyB + neither) / 2) : cross;
  return corrected / Math.sqrt(margins);
}

/** McNemar's exact two-sided test: how often a fair coin would split the disagreements at least this unevenly. */
export function mcnemar({ onlyA, onlyB }: Pairs): number {
  const flips = onlyA + onlyB;
  // In logarithms, because 0.5 ** flips is zero past a thousand or so.
  let logChance = -flips * Math.LN2;
  let tail = 0;
  for (let heads = 0; heads <= Math.min(onlyA, onlyB); heads++) {
    tail += Math.exp(logChance);
    logChance += Math.log((flips - heads) / (heads + 1));
  }
  return Math.min(1, 2 * tail);
}
