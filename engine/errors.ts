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

const INTERRUPTIONS = /^(\w*TimeoutError|AbortError|ETIMEDOUT|ECONNRESET|ECONNABORTED|EPIPE|UND_ERR_SOCKET)$/;

/** Whether an exception, or its cause, says that an answer never came. The request may still have been carried out. */
export function isInterruption(error: unknown): boolean {
  const faults = [error, (error as Error | undefined)?.cause] as (NodeJS.ErrnoException | undefined)[];
  const names = faults.flatMap((fault) => [fault?.name, fault?.code]);
  return names.some((name) => typeof name === "string" && INTERRUPTIONS.test(name));
}
