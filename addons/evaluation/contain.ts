// Your own code runs inside an evaluation. It must not hang it, or leave actions for a person to approve.
import { LONGEST_DELAY_MS } from "../../engine/time-limit.js";
import { withScratchStore } from "../production/store.js";

/** One function for each piece of work in flight, which gives up on it. */
const inFlight = new Set<(why: string) => void>();

/** Node is about to exit with nothing left to run, so no promise that is still pending can ever settle. */
function giveUpOnAll(): void {
  setImmediate(() => {
    for (const giveUp of inFlight) giveUp("It waits for a promise that never settles.");
  });
}

/** Runs `work` with a store of its own. Throws if it can never finish, or has not finished by the deadline. */
export function contained<T>(work: () => T | Promise<T>, deadlineMs = LONGEST_DELAY_MS): Promise<T> {
  return withScratchStore(async () => {
    let giveUp = (_why: string): void => {};
    const givenUp = new Promise<never>((_, reject) => {
      giveUp = (why) => reject(new Error(why));
    });
    const late = `It did not finish within ${deadlineMs / 1000} s.`;
    const timer = setTimeout(giveUp, Math.min(deadlineMs, LONGEST_DELAY_MS), late).unref();
    if (inFlight.add(giveUp).size === 1) process.on("beforeExit", giveUpOnAll);
    try {
      return await Promise.race([work(), givenUp]);
    } finally {
      clearTimeout(timer);
      inFlight.delete(giveUp);
      if (inFlight.size === 0) process.off("beforeExit", giveUpOnAll);
    }
  });
}
