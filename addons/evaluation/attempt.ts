// Turns whatever an agent does with a question into a run: it may return a run, return text, or throw.
import { z } from "zod";
import { messageOf } from "../../engine/errors.js";
import { hideKeys, knownKeys } from "../../engine/secrets.js";
import { DEFAULT_LIMITS } from "../../lib/budget.js";
import type { ModelError, Run } from "../../lib/types.js";

/** The kind of failure of an agent that threw, or returned something that cannot be graded. */
export const EXCEPTION = "exception";

/** The parts of a run that grading and scoring read. */
export const RunOutline = z.object({
  answer: z.string(),
  stop: z.string(),
  steps: z.array(z.object({ calls: z.array(z.looseObject({})), ms: z.number() })),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number() }),
});

export async function attempt(
  solve: () => unknown,
  known: Pick<Run, "question" | "model" | "settings">,
  signal?: AbortSignal,
): Promise<Run> {
  const usage = { inputTokens: 0, outputTokens: 0 };
  const unknown = { usage, cost: null, limits: DEFAULT_LIMITS, instructions: "", messages: [] };
  const empty = { version: 1 as const, ...known, ...unknown, answer: "", steps: [] };
  const started = performance.now();
  try {
    const result = await solve();
    if (RunOutline.safeParse(result).success) return { ...empty, ...(result as Run) };
    if (!["string", "number", "boolean"].includes(typeof result))
      throw new Error("It returned neither text nor a run.");
    const step = { text: String(result), calls: [], usage, startMs: 0, ms: performance.now() - started };
    return { ...empty, answer: step.text, steps: [step], stop: "answered", reason: "The agent answered." };
  } catch (error) {
    // By name, because the command and the agent's module each have their own copy of the class.
    const { name, kind, retryAfterMs } = Object(error) as ModelError;
    const failure = name === "ModelError" ? { kind, retryAfterMs } : { kind: EXCEPTION };
    const stop = signal?.aborted && failure.kind === EXCEPTION ? "aborted" : "model_error";
    return { ...empty, stop, failure, reason: safeMessageOf(error) };
  }
}

/** An exception from your own code is saved, so any key from the environment that it quotes is hidden first. */
export function safeMessageOf(error: unknown): string {
  const keys = Object.entries(process.env).flatMap(([name, value = ""]) =>
    /KEY|TOKEN|SECRET|PASSWORD/i.test(name) && value.length >= 8 ? value : [],
  );
  return hideKeys(messageOf(error), [...knownKeys(), ...keys]);
}
