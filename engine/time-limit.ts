import { setMaxListeners } from "node:events";

/** A longer delay overflows `setTimeout`, which then fires at once. */
export const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** When each signal made here is due to fire, by `performance.now()`. */
const dueTimes = new WeakMap<AbortSignal, number>();

/** Milliseconds until a `timeLimit`'s signal fires. For any other signal that is unknown, and the result is Infinity. */
export function timeLeft(signal: AbortSignal | undefined): number {
  return ((signal && dueTimes.get(signal)) ?? Infinity) - performance.now();
}

export interface TimeLimit {
  /** Fires when the time is up or the parent signal fires. */
  signal: AbortSignal;
  expired(): boolean;
  clear(): void;
}

/** Unlike `AbortSignal.timeout`, its timer keeps the process alive while work hangs, and can be cleared after. */
export function timeLimit(ms: number, parent?: AbortSignal): TimeLimit {
  if (ms === Infinity && parent) return { signal: parent, expired: () => false, clear: () => {} };
  const clock = new AbortController();
  const expire = (): void => clock.abort(new DOMException(`The limit of ${ms} ms passed.`, "TimeoutError"));
  const timer = setTimeout(expire, Math.min(ms, LONGEST_DELAY_MS));
  const signal = parent ? AbortSignal.any([parent, clock.signal]) : clock.signal;
  dueTimes.set(signal, performance.now() + Math.min(ms, timeLeft(parent)));
  setMaxListeners(0, signal); // Every request and call listens, so Node must not warn about more than ten listeners.
  return {
    signal,
    expired: () => signal.aborted && signal.reason === clock.signal.reason,
    clear: () => clearTimeout(timer),
  };
}

/** Stops waiting as soon as the signal fires, even if the work itself ignores it. */
export function untilAborted<T>(work: T | Promise<T>, signal: AbortSignal): Promise<T> {
  setMaxListeners(0, signal); // Many runs may share the caller's signal.
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}
