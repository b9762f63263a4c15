import { setTimeout as sleep } from "node:timers/promises";
import { pauseLimit } from "../../../engine/time-limit.js";
import { parseDuration } from "./duration.js";
import { LONGEST_WAIT_MS } from "./failure.js";

const POLL_MS = 20;
/** A shorter wait is not worth a message. */
const NOTICEABLE_MS = 1000;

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
  #inFlight = 0;
  #pausedUntil = 0;
  #announcedUntil = 0;
  readonly #queue: symbol[] = [];

  /** `onWait` is told once about each wait, however many requests share it. */
  constructor(private readonly onWait: (ms: number) => void = () => {}) {}

  /** Waits its turn, with the clock of `deadline` stopped. It then counts the tokens as spent until `settle`. */
  async reserve(tokens: number, signal?: AbortSignal, deadline?: AbortSignal): Promise<void> {
    const ticket = Symbol();
    this.#queue.push(ticket);
    let resume: (() => void) | undefined;
    try {
      while (this.#queue[0] !== ticket || !this.#hasRoom(tokens)) {
        resume ??= pauseLimit(deadline);
        await sleep(POLL_MS, undefined, { signal });
      }
      this.#inFlight += tokens;
    } finally {
      this.#queue.splice(this.#queue.indexOf(ticket), 1);
      resume?.();
    }
  }

  /** Replaces the estimate with what the provider says is left. */
  settle(tokens: number, headers?: Headers): void {
    this.#inFlight -= tokens;
    this.#allowance = (headers && readAllowance(headers)) ?? this.#allowance;
  }

  /** Holds every request for as long as the provider asked, and a little longer. */
  pause(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + ms * (1 + Math.random() / 10));
  }

  #hasRoom(tokens: number): boolean {
    const now = performance.now();
    const ms = Math.max(this.#pausedUntil - now, this.#untilRefilled(tokens));
    if (ms >= NOTICEABLE_MS && now >= this.#announcedUntil) {
      this.#announcedUntil = now + ms;
      this.onWait(ms);
    }
    return ms <= 0;
  }

  #untilRefilled(tokens: number): number {
    if (!this.#allowance) return 0;
    const { limit, remaining, refillPerMs, seenAt } = this.#allowance;
    const available = Math.min(limit, remaining + refillPerMs * (performance.now() - seenAt)) - this.#inFlight;
    const ms = (Math.min(tokens, limit) - available) / refillPerMs;
    // Rather than wait for hours on an estimate, ask: the provider's refusal names the quota.
    return this.#inFlight === 0 && ms > LONGEST_WAIT_MS ? 0 : ms;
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
