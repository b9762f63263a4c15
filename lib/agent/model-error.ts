import type { Usage } from "./types.js";

/** The model could not give a reply: an outage, a bad key, a spent quota. The run stops with `model_error`. */
export class ModelError extends Error {
  override name = "ModelError";
  /** Tokens spent on replies that could not be used. They count towards the run. */
  usage?: Usage;

  constructor(
    readonly kind: string,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}
