// What to do when a question fails: ask it again, carry on, or stop.
import { setTimeout as sleep } from "node:timers/promises";
import type { Attempt } from "../../lib/grade.js";
import { isOutage } from "../../lib/grade.js";
import { EXCEPTION } from "./attempt.js";

const PASSING = new Set(["rate_limit", "unreachable"]);
const RETRIES = 3;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 120_000;

export function hitPassingOutage(run: Attempt): boolean {
  return PASSING.has(run.failure?.kind ?? "");
}

/** Asks again after an outage that may pass, waiting as long as the provider said, or else twice as long each time. */
export async function withRetries(
  ask: () => Promise<Attempt>,
  { signal, onStatus }: { signal?: AbortSignal; onStatus?(status: string): void },
): Promise<Attempt> {
  for (let retry = 0; ; retry++) {
    const run = await ask();
    const waitMs = run.failure?.retryAfterMs ?? FIRST_WAIT_MS * 2 ** retry;
    if (!hitPassingOutage(run) || retry === RETRIES || waitMs > LONGEST_WAIT_MS) return run;
    onStatus?.(`${run.reason} The question will be asked again in ${Math.ceil(waitMs / 1000)} s.`);
    const waited = await sleep(waitMs, true, { signal }).catch(() => false);
    if (!waited) return run;
  }
}

/** Failures that every later question would meet too. */
const LASTING = new Set([
  ...["quota", "auth", "blocked", "unknown_model"],
  ...["download_failed", "needs_download", "no_runtime", "not_recorded"],
]);
/** After this many questions in a row have used up their retries, the outage is not passing. */
const MOST_OUTAGES = 2;
/** When this many first questions are all refused in the same way, the rest would be too. */
const FIRST_QUESTIONS = 3;

/** Makes a function that is given each finished run, and says whether to stop asking. */
export function stopRule(): (run: Attempt, failedBefore: boolean) => boolean {
  let outages = 0;
  const firstKinds: (string | undefined)[] = [];
  return (run, failedBefore) => {
    const kind = isOutage(run) ? run.failure?.kind : undefined;
    outages = hitPassingOutage(run) ? outages + 1 : 0;
    // Questions that are asked again do not count, or three that always fail would block every resume.
    if (!failedBefore) firstKinds.push(kind);
    const isSameRefusal = firstKinds.length === FIRST_QUESTIONS && firstKinds.every((first) => first === kind);
    if (kind === undefined || kind === EXCEPTION) return false;
    return LASTING.has(kind) || outages >= MOST_OUTAGES || isSameRefusal;
  };
}
