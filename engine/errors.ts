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

/** Anything can be thrown, even a value that cannot be made into a string. */
export function messageOf(error: unknown): string {
  try {
    const message = (error as Error | undefined)?.message;
    return typeof message === "string" && message !== "" ? message : String(error);
  } catch {
    return "Unknown error";
  }
}
