import type OpenAI from "openai";
import { ModelError, type Usage } from "../../../lib/types.js";
import { type Draft, outputCap } from "./draft.js";
import type { Failure } from "./failure.js";
import { estimateTokens, lowerCap, MARGIN, readLimit, SMALLEST_CAP, trim, USUAL_CAP } from "./fit.js";

/** In a smaller request, the server's own template is much of the count, so it says little about our estimate. */
const FEWEST_TO_CALIBRATE = 300;

export interface Window {
  tokens: number;
  /** How a user widens it. */
  advice: string;
  /** Asks the server for its real window, where `tokens` is only the least that it may be. */
  measure?(client: OpenAI, signal?: AbortSignal): Promise<number | undefined>;
}

/** Sizes each request before it is sent, from a stated window and from the limits that earlier refusals named. */
export class Room {
  #totalLimit = Infinity;
  #outputLimit = Infinity;
  /** The server's count of a request's tokens, divided by our estimate. */
  #scale = 1;

  constructor(
    private readonly model: string,
    private window?: Window,
  ) {}

  /** Most requests fit the least window, and the server need not be asked. */
  async measureIfTight(draft: Draft, client: OpenAI, signal?: AbortSignal): Promise<void> {
    const { window } = this;
    if (!window?.measure || this.#tokens(draft) + (outputCap(draft) ?? SMALLEST_CAP) <= window.tokens) return;
    const tokens = await window.measure(client, signal).catch(() => signal?.throwIfAborted());
    if (tokens) this.window = { tokens, advice: window.advice };
  }

  /** Takes a request that was answered, and the failures on the way to it. */
  learn(draft: Draft, { inputTokens }: Usage, failures: Failure[]): void {
    for (const { error } of failures.filter(({ fault }) => fault === "too_large")) {
      const { limit, counts } = readLimit(draft, error);
      if (limit > 0 && counts === "both") this.#totalLimit = limit;
      if (limit > 0 && counts === "output") this.#outputLimit = limit;
    }
    if (inputTokens < FEWEST_TO_CALIBRATE || !(this.window || this.#totalLimit < Infinity)) return;
    // A server that drops messages counts only those it kept, so its count may raise the estimate but not lower it.
    this.#scale = Math.max(inputTokens / estimateTokens(draft), this.window ? 1 : 0);
  }

  fit(draft: Draft): Draft {
    if (this.window) return this.#fitWindow(draft, this.window);
    if (Math.min(this.#totalLimit, this.#outputLimit) === Infinity) return draft;
    const room = Math.min(this.#outputLimit * MARGIN, this.#totalLimit * MARGIN - this.#tokens(draft));
    return lowerCap(draft, Math.min(room, outputCap(draft) ?? USUAL_CAP)) ?? draft;
  }

  /** The prompt and the reply share the window. The history is shortened first, and only then the reply. */
  #fitWindow(draft: Draft, { tokens, advice }: Window): Draft {
    const room = Math.max(tokens / 2, tokens - (outputCap(draft) ?? SMALLEST_CAP));
    let fitted = draft;
    while (this.#tokens(fitted) > room) {
      const trimmed = trim(fitted, (room * MARGIN) / this.#tokens(fitted));
      if (!trimmed) break;
      fitted = trimmed;
    }
    const left = tokens - this.#tokens(fitted);
    if (left >= SMALLEST_CAP) return (outputCap(fitted) && lowerCap(fitted, left)) || fitted;
    throw new ModelError("context_overflow", `${this.model}: The request is over ${tokens} tokens. ${advice}`);
  }

  #tokens(draft: Draft): number {
    return estimateTokens(draft) * this.#scale;
  }
}
