// The limits of a run, and what its tokens cost.
import { InputError } from "../engine/errors.js";
import type { Agent, Limits, Price, Run, Usage } from "./types.js";

export const DEFAULT_LIMITS: Readonly<Limits> = { maxSteps: 8, deadlineMs: 45_000 };

/** List prices of December 2026, by `provider:model`. An agent's own `price` comes first. */
export const PRICES: Record<string, Price> = {
  "groq:openai/gpt-oss-120b": { input: 0.15, output: 0.6 },
  "groq:openai/gpt-oss-20b": { input: 0.075, output: 0.3 },
  // These run inside this process, so nobody sends a bill.
  "embedded:*": { input: 0, output: 0 },
  "scripted:*": { input: 0, output: 0 },
};

/** The agent's limits over the defaults. A limit that could not be enforced is refused. */
export function limitsOf(agent: Agent): Limits {
  const given = Object.entries(agent.limits ?? {}).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (typeof value !== "number" || !(value > 0))
      throw new InputError("bad_limit", `The limit ${name} must be a number above 0, not ${value}.`);
  }
  const limits: Limits = { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
  if (limits.maxCost !== undefined && !priceOf(agent)) {
    const advice = "Give the agent a price, or limit tokens instead.";
    throw new InputError(
      "unknown_price",
      `A cost limit needs the price of ${agent.model.name}, which is unknown. ${advice}`,
    );
  }
  return limits;
}

/** US dollars, or null when the price is unknown. */
export function costOf(usage: Usage, agent: Agent): number | null {
  const price = priceOf(agent);
  return price ? (usage.inputTokens * price.input + usage.outputTokens * price.output) / 1e6 : null;
}

function priceOf({ price, model: { provider, id, name } }: Agent): Price | undefined {
  const found = price ?? PRICES[`${provider}:${id}`] ?? PRICES[`${provider}:*`];
  if (found && !(found.input >= 0 && found.output >= 0))
    throw new InputError("bad_price", `The price of ${name} needs an input and an output of 0 or more.`);
  return found;
}

/** The budget that the run has used up, in words, or undefined while there is some left. */
export function spentBudget({ usage, cost, limits: { maxTokens, maxCost } }: Run): string | undefined {
  if (usage.inputTokens + usage.outputTokens >= (maxTokens ?? Infinity)) return `${maxTokens} tokens`;
  if ((cost ?? 0) >= (maxCost ?? Infinity)) return `$${maxCost}`;
  return undefined;
}
