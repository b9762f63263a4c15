// Arithmetic that is exact on short decimals such as prices, where 0.1 + 0.2 is 0.3, and plain floating point otherwise.

const EXACT_BELOW = 1e15;
const FINEST = 1e9;

/** The least power of ten, from `scale` up, that makes `value` a whole number; NaN if none does. */
function scaleOf(value: number, scale = 1): number {
  for (let tried = scale; tried <= FINEST; tried *= 10) {
    const whole = Math.round(value * tried);
    if (whole / tried === value) return Math.abs(whole) < EXACT_BELOW ? tried : Number.NaN;
  }
  return Number.NaN;
}

/** Rounds away floating-point noise from a result that is known to be a whole number at `scale`. */
function snap(value: number, scale: number): number {
  return Math.abs(value * scale) < EXACT_BELOW ? Math.round(value * scale) / scale : value;
}

export function add(a: number, b: number): number {
  return snap(a + b, Math.max(scaleOf(a), scaleOf(b)));
}

export function multiply(a: number, b: number): number {
  return snap(a * b, scaleOf(a) * scaleOf(b));
}

export function divide(a: number, b: number): number {
  const scale = Math.max(scaleOf(a), scaleOf(b));
  return scale > 1 ? Math.round(a * scale) / Math.round(b * scale) : a / b;
}

export function remainder(a: number, b: number): number {
  const scale = Math.max(scaleOf(a), scaleOf(b));
  return scale > 1 ? (Math.round(a * scale) % Math.round(b * scale)) / scale : a % b;
}

/** Rounds the number as it is written, with halves away from zero: 1.005 to two places is 1.01. */
export function round(value: number, places = 0, toWhole: (value: number) => number = Math.round): number {
  const unit = 10 ** Math.min(308, Math.abs(Math.trunc(places)));
  if (places < 0) return Math.sign(value) * toWhole(divide(Math.abs(value), unit)) * unit;
  const shifted = multiply(Math.abs(value), unit);
  return shifted > Number.MAX_SAFE_INTEGER ? value : (Math.sign(value) * toWhole(shifted)) / unit;
}

/** A running total with Neumaier's compensation. Arquero's own sum loses cents over a million rows. */
export class Total {
  count = 0;
  private sum = 0;
  private lost = 0;
  private scale = 1;

  add(value: number): void {
    const sum = this.sum + value;
    this.lost += Math.abs(this.sum) >= Math.abs(value) ? this.sum - sum + value : value - sum + this.sum;
    this.sum = sum;
    this.scale = scaleOf(value, this.scale);
    this.count++;
  }

  get value(): number {
    return snap(this.sum + this.lost, this.scale);
  }
}
