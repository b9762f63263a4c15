import { z } from "zod";
import { InputError } from "../../engine/errors.js";
import { jsonText } from "../../engine/text.js";
import type { Call, Run } from "../../lib/types.js";
import { readStored, writeStored } from "../storage/files.js";
import { migrated } from "../storage/migrate.js";

/**
 * Writes a run atomically.
 *
 * @example
 * await runAgent(agent, question, { save: (run) => saveRun("run.json", run) });
 */
export function saveRun(path: string, run: Run): Promise<void> {
  const storable: Run = { ...run, steps: run.steps.map((step) => ({ ...step, calls: step.calls.map(storableCall) })) };
  return writeStored(path, storable);
}

/** A tool's value that JSON cannot hold is left out. The text that the model read is still there. */
function storableCall(call: Call): Call {
  try {
    return call.value === undefined ? call : { ...call, value: JSON.parse(jsonText(call.value)) };
  } catch {
    return { ...call, value: undefined };
  }
}

export async function loadRun(path: string): Promise<Run> {
  const run = await loadRunIfPresent(path);
  if (!run) throw new InputError("no_file", `There is no run at ${path}.`);
  return run;
}

export async function loadRunIfPresent(path: string): Promise<Run | undefined> {
  const usage = z.object({ inputTokens: z.number(), outputTokens: z.number() });
  const calls = z.array(z.object({ tool: z.string(), ms: z.number() }));
  const outline = z.object({
    question: z.string(),
    answer: z.string(),
    stop: z.string(),
    reason: z.string(),
    model: z.string(),
    steps: z.array(z.object({ text: z.string(), calls, usage, ms: z.number() })),
    usage,
    messages: z.array(z.object({ role: z.string() })),
  });
  const run = await readChecked<Run>(path, "run", outline);
  return run && migrated(run);
}

/** Reads a stored file, and refuses one that lacks the outline of its format. */
export async function readChecked<T extends { version: number }>(
  path: string,
  what: string,
  outline: z.ZodType,
): Promise<T | undefined> {
  const value = await readStored<T>(path, what);
  const field = value && outline.safeParse(value).error?.issues[0]?.path.join(".");
  if (field) throw new InputError("bad_file", `${path} is not a ${what}: its "${field}" is missing or wrong.`);
  return value;
}
