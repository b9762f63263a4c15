import type { Summary } from "../../lib/scores.js";

/** A run's grades, and what an average question cost. */
export function costs(summary: Summary): Record<"correct" | "wrong" | "total" | "tokens" | "seconds", number> {
  const { correct, wrong, total, usage, seconds } = summary;
  const tokens = Math.round((usage.inputTokens + usage.outputTokens) / total);
  return { correct, wrong, total, tokens, seconds: Math.round(seconds / total) };
}
