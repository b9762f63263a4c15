// When a question fails: carry on, or stop. Nothing is asked again here, as the model's client has already retried.
import { isOutage } from "../../lib/grade.js";
import type { Run } from "../../lib/types.js";
import { EXCEPTION } from "./attempt.js";

/** Failures that the next question would meet too. */
const LASTING = new Set([
  ...["rate_limit", "unreachable", "quota", "auth", "blocked", "unknown_model"],
  ...["download_failed", "needs_download", "no_runtime", "not_recorded"],
]);
/** When this many first questions are all refused in the same way, the rest would be too. */
const FIRST_QUESTIONS = 3;

export function hitLastingFailure(run: Run): boolean {
  return LASTING.has(run.failure?.kind ?? "");
}

/** Makes a function that is given each finished run, and says whether to stop asking. */
export function stopRule(): (run: Run, failedBefore: boolean) => boolean {
  const firstKinds: (string | undefined)[] = [];
  return (run, failedBefore) => {
    const kind = isOutage(run) ? run.failure?.kind : undefined;
    // A question that always fails, or always crashes the server, must not block every resume.
    if (failedBefore) return hitLastingFailure(run) && kind !== "unreachable";
    firstKinds.push(kind);
    const isSameRefusal = firstKinds.length === FIRST_QUESTIONS && firstKinds.every((first) => first === kind);
    return hitLastingFailure(run) || (isSameRefusal && kind !== undefined && kind !== EXCEPTION);
  };
}
