import { setTimeout as sleep } from "node:timers/promises";
import { parseDuration } from "./duration.js";
import { LONGEST_WAIT_MS } from "./failure.js";

const POLL_MS = 20;
/** Room for the several requests of one run. */
const RUN_TOKENS = 6000;
/** How long a run that has just started is given to show what it costs. */
const HEAD_START_MS = 1000;

/** The provider's token allowance, as its last answer described it. It refills steadily. */
interface Allowance {
  limit: number;
  remaining: number;
  refillPerMs: number;
  seenAt: number;
}

/** Holds requests back until the provider has room for them. All the runs of one model share one pacer. */
export class Pacer {
  #allowance: Allowance | undefined;
  #hasHeard = false;
  #inFlight = 0;
  #pausedUntil = 0;
  #nextRunAt = 0;
  readonly #queue: symbol[] = [];

  /** Waits its turn, then counts the tokens as spent until `settle`. */
  async reserve(tokens: number, signal?: AbortSignal): Promise<void> {
    const ticket = Symbol();
    this.#queue.push(ticket);
    try {
      while (this.#queue[0] !== ticket || !this.#hasRoom(tokens)) await sleep(POLL_MS, undefined, { signal });
      this.#inFlight += tokens;
    } finally {
      this.#queue.splice(this.#queue.indexOf(ticket), 1);
    }
  }

  /** Replaces the estimate with what the provider says is left. */
  settle(tokens: number, headers?: Headers): void {
    this.#inFlight -= tokens;
    this.#allowance = (headers && readAllowance(headers)) ?? this.#allowance;
    this.#hasHeard = true;
    this.#nextRunAt = 0;
  }

  /** Holds every request for as long as the provider asked, and a little longer. */
  pause(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + ms * (1 + Math.random() / 10));
  }

  /** Waits until a whole new run is likely to fit. Runs under way go first. */
  async ready(signal?: AbortSignal): Promise<void> {
    const needed = (): number => Math.min(RUN_TOKENS, (this.#allowance?.limit ?? 0) * 0.9);
    while (this.#queue.length > 0 || performance.now() < this.#nextRunAt || !this.#hasRoom(needed())) {
      await sleep(POLL_MS, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
    const isTight = !this.#hasHeard || this.#available() < 2 * RUN_TOKENS;
    if (isTight) this.#nextRunAt = performance.now() + HEAD_START_MS;
  }

  #available(): number {
    if (!this.#allowance) return Infinity;
    const { limit, remaining, refillPerMs, seenAt } = this.#allowance;
    return Math.min(limit, remaining + refillPerMs * (performance.now() - seenAt)) - this.#inFlight;
  }

  #hasRoom(tokens: number): boolean {
    if (performance.now() < this.#pausedUntil) return false;
    if (!this.#allowance) return true;
    const missing = Math.min(tokens, this.#allowance.limit) - this.#available();
    // Rather than wait for hours on an estimate, ask: the provider's refusal names the quota.
    return missing <= 0 || (this.#inFlight === 0 && missing / this.#allowance.refillPerMs > LONGEST_WAIT_MS);
  }
}

/** Only the token headers: on Groq, the request headers describe the day. */
function readAllowance(headers: Headers): Allowance | undefined {
  const limit = Number.parseInt(headers.get("x-ratelimit-limit-tokens") ?? "", 10);
  const remaining = Number.parseInt(headers.get("x-ratelimit-remaining-tokens") ?? "", 10);
  if (!(limit > 0 && remaining >= 0)) return undefined;
  const untilFull = parseDuration(headers.get("x-ratelimit-reset-tokens"));
  const refillPerMs = untilFull && remaining < limit ? (limit - remaining) / untilFull : limit / 60_000;
  return { limit, remaining, refillPerMs, seenAt: performance.now() };
}
