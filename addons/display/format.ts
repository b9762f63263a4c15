import { counted, oneLine } from "../../engine/text.js";
import type { Usage } from "../../lib/types.js";

/** For a label: "1,235", "12.3" or "0.00123", in every locale. */
export function figure(value: number): string {
  const digits = Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return value.toLocaleString("en-US", digits);
}

/** As `counted` in a note, but with thousands separators, which a person reads more easily than a model does. */
export function countedForPeople(count: number, noun: string): string {
  return counted(count, noun).replace(String(count), figure(count));
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function duration(ms: number): string {
  if (ms >= 600_000) return `${figure(Math.round(ms / 60_000))} min`;
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function tokens({ inputTokens, outputTokens }: Usage): string {
  return `${figure(inputTokens)} tokens in, ${figure(outputTokens)} out`;
}

export function dollars(cost: number | null): string {
  if (typeof cost !== "number") return "unknown price";
  return `$${cost === 0 || cost >= 0.1 ? cost.toFixed(2) : cost.toPrecision(2)}`;
}

/** Who gave `total` replies, of which some may have come from recordings. */
export function sourceText(model: string, replayed: number, total: number): string {
  if (model === "") return "model not recorded";
  if (model === "scripted") return "scripted replies, not a real model";
  return `${oneLine(model)}, ${replayed === 0 ? "live" : replayed === total ? "replayed" : "partly replayed"}`;
}
