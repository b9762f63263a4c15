import { setMaxListeners } from "node:events";

/** A longer delay overflows `setTimeout`, which then fires at once. */
export const LONGEST_DELAY_MS = 2 ** 31 - 1;

interface Clock {
  left(): number;
  /** Stops the clock, and gives the function that starts it again. Pauses may overlap. */
  pause(): () => void;
}

/** The clock behind each signal that was made here. */
const clocks = new WeakMap<AbortSignal, Clock>();

/** Milliseconds until a `timeLimit`'s signal fires. For any other signal that is unknown, and the result is Infinity. */
export function timeLeft(signal: AbortSignal | undefined): number {
  return (signal && clocks.get(signal)?.left()) ?? Infinity;
}

/** Stops the clock of a `timeLimit`'s signal until the result is called. Its parent, and any other signal, can still fire. */
export function pauseLimit(signal: AbortSignal | undefined): (() => void) | undefined {
  return signal && clocks.get(signal)?.pause();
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
  const own = new AbortController();
  const clock = startClock(ms, () => own.abort(new DOMException(`The limit of ${ms} ms passed.`, "TimeoutError")));
  const signal = parent ? AbortSignal.any([parent, own.signal]) : own.signal;
  clocks.set(signal, { ...clock, left: () => Math.min(clock.left(), timeLeft(parent)) });
  setMaxListeners(0, signal); // Every request and call listens, so Node must not warn about more than ten listeners.
  return { signal, expired: () => signal.aborted && signal.reason === own.signal.reason, clear: clock.pause };
}

function startClock(ms: number, expire: () => void): Clock {
  let due = performance.now() + ms;
  let timer = setTimeout(expire, Math.min(ms, LONGEST_DELAY_MS));
  let pauses = 0;
  let pausedAt = 0;
  const left = (): number => due - (pauses > 0 ? pausedAt : performance.now());
  function resume(): void {
    if (--pauses > 0) return;
    due += performance.now() - pausedAt;
    timer = setTimeout(expire, Math.min(Math.max(0, left()), LONGEST_DELAY_MS));
  }
  function pause(): () => void {
    if (pauses++ === 0) pausedAt = performance.now();
    clearTimeout(timer);
    return resume;
  }
  return { left, pause };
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
