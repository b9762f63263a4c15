/** A fault in what the user gave us. The command prints its message as one line, with no stack trace. */
export class InputError extends Error {
  override name = "InputError";

  constructor(
    readonly kind: string,
    message: string,
  ) {
    super(message);
  }
}
