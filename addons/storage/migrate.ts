// The one step that brings a run from an earlier release up to date, as it is read. Its file is left as it is.
import type { Note } from "../../engine/table/types.js";
import { type Answer, splitReply } from "../../lib/answer.js";
import type { Call, Run } from "../../lib/types.js";

export function migrated<Stored extends Run & Partial<Answer>>(stored: Stored): Stored {
  const steps = stored.steps.map((step) => ({ ...step, calls: step.calls.map(withRemarks) }));
  // An answer used to keep its value, but not how it was written, or the prose around it.
  const lacksReading = stored.inferred !== undefined && stored.prose === undefined;
  return { ...stored, steps, ...(lacksReading && splitReply(steps.at(-1)?.text ?? "")) };
}

/** A query's result used to hold its notes and its checks as bare text. */
function withRemarks(call: Call): Call {
  const { hints, background = [], ...result } = Object(call.value);
  if (typeof result.sql !== "string" || ![hints, background, result.notes].every(Array.isArray)) return call;
  const notes = result.notes.map(
    (text: string): Note => ({ kind: "unknown", text, isBackground: background.includes(text) }),
  );
  const checks = hints.map((text: string): Note => ({ kind: "check", text }));
  return { ...call, value: { ...result, remarks: [...notes, ...checks] } };
}
