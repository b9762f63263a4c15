import { setImmediate, setTimeout } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { timeLeft } from "../time-limit.js";

/** How long the timer or the program's Ctrl-C handler gets to fire the signal, before the work starts again. */
const HANDLER_MS = 100;

/**
 * Runs synchronous work, during which no timer or Ctrl-C handler can fire the signal. Node's `vm` watches for both from
 * another thread and stops the work, which therefore must be safe to abandon at any point.
 */
export async function interruptible<T>(work: () => T, signal: AbortSignal): Promise<T> {
  let hasTimedOut = false;
  // A Ctrl-C that has just arrived reaches its handler only after a whole turn of the event loop.
  await setImmediate();
  await setImmediate();
  for (;;) {
    signal.throwIfAborted();
    // A limit that was cleared never fires.
    const left = hasTimedOut ? Infinity : timeLeft(signal);
    const timeout = left < 2 ** 31 ? Math.max(1, Math.ceil(left)) : undefined;
    try {
      return runInNewContext("work()", { work }, { timeout, breakOnSigint: true, displayErrors: false });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // `vm` took the Ctrl-C, so it is passed on to whoever would have had it.
      if (code === "ERR_SCRIPT_EXECUTION_INTERRUPTED")
        process.emit("SIGINT", "SIGINT") || process.kill(process.pid, "SIGINT");
      else if (code === "ERR_SCRIPT_EXECUTION_TIMEOUT") hasTimedOut = true;
      else throw error;
    }
    await setTimeout(HANDLER_MS, undefined, { signal }).catch(() => {});
  }
}
