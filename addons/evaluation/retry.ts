import { setTimeout as sleep } from "node:timers/promises";
import type { Attempt } from "../../lib/questions.js";

const PASSING = new Set(["rate_limit", "unreachable"]);
const RETRIES = 3;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 120_000;

export function hitPassingOutage(run: Attempt): boolean {
  return PASSING.has(run.failure?.kind ?? "");
}

/** Asks again after an outage that may pass, waiting as long as the provider said, or else twice as long each time. */
export async function withRetries(ask: () => Promise<Attempt>, signal?: AbortSignal): Promise<Attempt> {
  for (let retry = 0; ; retry++) {
    const run = await ask();
    const waitMs = run.failure?.retryAfterMs ?? FIRST_WAIT_MS * 2 ** retry;
    if (!hitPassingOutage(run) || retry === RETRIES || waitMs > LONGEST_WAIT_MS) return run;
    const waited = await sleep(waitMs, true, { signal }).catch(() => false);
    if (!waited) return run;
  }
}
