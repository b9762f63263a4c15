/** A due date or an expiry lies at most this many years ahead. */
const AHEAD = 10;
/** A year above this is in the last century, unless the column's other years run up to it. */
const OLD = 60;

/**
 * The last of the hundred years in which a column's two-digit years lie. Undefined if the years leave that open:
 * 45 and 52 may be births or the ends of loans, but beside 68 and 85 they are births.
 */
export function latestYearOf(years: number[], thisYear = new Date().getUTCFullYear()): number | undefined {
  const now = thisYear % 100;
  const sorted = [...new Set(years)].sort((a, b) => a - b);
  const highest = sorted.at(-1) ?? 0;
  if (highest <= now + AHEAD) return thisYear + AHEAD;
  if (!sorted.some((year) => year > now && year <= OLD)) return thisYear;
  // Counted from next year, the past runs from 0 to 99. It is the right reading if no other makes the span shorter.
  const past = sorted.map((year) => (year - now + 99) % 100).sort((a, b) => a - b);
  const outside = 100 - ((past.at(-1) ?? 0) - (past[0] ?? 0));
  const isShortest = past.every((year, at) => year - (past[at - 1] ?? year) <= outside);
  return highest > OLD && isShortest ? thisYear : undefined;
}

/** An ISO day moved into the hundred years that end with `latestYear`. */
export function inCentury(day: string, latestYear: number): string {
  return latestYear - ((latestYear - Number(day.slice(2, 4))) % 100) + day.slice(4);
}
