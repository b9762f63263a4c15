/** A seeded source of numbers between `low` and `high` (the Park-Miller generator), the same on every machine. */
export function seededRandom(seed: number): (low: number, high: number) => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return (low, high) => {
    state = (state * 48_271) % modulus;
    return low + (high - low) * (state / modulus);
  };
}

export type Random = ReturnType<typeof seededRandom>;

/** One of the keys, each as likely as its weight makes it. */
export function pick<Key extends string>(between: Random, weights: Record<Key, number>): Key {
  const tickets = (Object.keys(weights) as Key[]).flatMap((key) => Array<Key>(weights[key]).fill(key));
  return tickets[Math.floor(between(0, tickets.length))] as Key;
}

/** ISO dates from the first day up to, but not including, the last, in order. */
export function sortedDates(between: Random, count: number, first: string, last: string): string[] {
  const times = Array.from({ length: count }, () => between(Date.parse(first), Date.parse(last)));
  return times.map((time) => new Date(time).toISOString().slice(0, 10)).sort();
}
