/** A seeded source of choices (a 32-bit linear congruential generator, read from its high bits). */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) ^ (seed >>> 3);
  }

  integer(least: number, most: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return least + Math.floor((this.state / 2 ** 32) * (most - least + 1));
  }

  chance(percent: number): boolean {
    return this.integer(1, 100) <= percent;
  }

  pick<T>(options: readonly T[]): T {
    return options[this.integer(0, options.length - 1)] as T;
  }
}
