/** The model could not give a reply: an outage, a bad key, a spent quota. The run stops with `model_error`. */
export class ModelError extends Error {
  override name = "ModelError";

  constructor(
    readonly kind: string,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}
