// Arithmetic that is exact on short decimals such as prices, where 0.1 + 0.2 is 0.3, and plain floating point otherwise.
// duckdb/macros.ts has the same rule.

/** The most that floating point can be off by in one operation, as a share of its operands. */
export const NOISE = 2 ** -51;
export const SHORT_SCALE = 10_000;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/**
 * The nearest decimal of 14 digits, or of whole cents, if only noise sets a result apart from it.
 * `size` is that of the operands, which may have cancelled out. A result that is not finite is NULL.
 */
export function tidy(value: number, size = Math.abs(value)): number | null {
  // Adding zero turns -0 into 0.
  if (Number.isInteger(value)) return value + 0;
  if (!Number.isFinite(value)) return null;
  const scale = POWERS_OF_TEN[Math.min(22, Math.max(2, 13 - Math.floor(Math.log10(size))))] as number;
  const short = round(value * scale) / scale;
  return Math.abs(short - value) <= size * NOISE ? short + 0 : value;
}

/** Short decimals are divided as whole numbers, which gives the nearest number to their true quotient. */
export function divide(a: number, b: number): number | null {
  const [wholeA, wholeB] = [round(a * SHORT_SCALE), round(b * SHORT_SCALE)];
  const areShort = wholeA / SHORT_SCALE === a && wholeB / SHORT_SCALE === b && Math.abs(wholeA) < 1e15;
  return areShort && b !== 0 ? wholeA / wholeB + 0 : tidy(a / b);
}

/** Halves go away from zero. */
export function round(value: number): number {
  return value < 0 ? 0 - Math.round(-value) : Math.round(value);
}

/** Adds by Neumaier's method, which keeps what each addition loses. */
export function sum(values: number[]): number | null {
  let [total, lost, size] = [0, 0, 0];
  for (const value of values) {
    const next = total + value;
    lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
    total = next;
    size += Math.abs(value);
  }
  return values.length > 0 ? tidy(total + lost, size) : null;
}

export function average(values: number[]): number | null {
  const total = sum(values);
  return total && divide(total, values.length);
}

export function median(values: number[]): number | null {
  const middle = new Float64Array(values).sort().subarray((values.length - 1) >> 1, (values.length >> 1) + 1);
  return middle.length > 0 ? tidy(((middle.at(0) as number) + (middle.at(-1) as number)) / 2) : null;
}
