/** A seeded source of numbers between `low` and `high` (the Park-Miller generator), the same on every machine. */
export function seededRandom(seed: number): (low: number, high: number) => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return (low, high) => {
    state = (state * 48_271) % modulus;
    return low + (high - low) * (state / modulus);
  };
}
