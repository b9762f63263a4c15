import type { DecimalMark } from "./numbers.js";
import type { Draft } from "./reading.js";
import type { Note } from "./types.js";
export function removeTotals(_drafts: Draft[], _mark?: DecimalMark): Note[] {
  return [];
}
