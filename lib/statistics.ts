// How much a score on a few questions can tell you.

/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

const Z = 1.959963984540054;

/** Wilson's 95% interval for a share. Unlike "share ± 2 errors", it holds up for few questions and for scores near 0 or 1. */
export function wilson(successes: number, total: number): Interval {
  const centre = successes + Z ** 2 / 2;
  const spread = Z * Math.sqrt((successes * (total - successes)) / total + Z ** 2 / 4);
  return {
    low: successes === 0 ? 0 : (centre - spread) / (total + Z ** 2),
    high: successes === total ? 1 : (centre + spread) / (total + Z ** 2),
  };
}

/** How many questions two agents, A and B, got right. */
export interface Pairs {
  both: number;
  onlyA: number;
  onlyB: number;
  neither: number;
}

/** Newcombe's 95% interval for B's share minus A's: two Wilson intervals, combined with the pairs' correlation. */
export function pairedInterval(pairs: Pairs): Interval {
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
