import { InputError } from "../errors.js";

/** Each limit, with the words that go before and after it in the error. */
const LIMITS = {
  length: [20_000, "The query is longer than", "characters."],
  nesting: [200, "The query is nested more than", "levels deep."],
  operations: [20_000, "The query has more than", "operations."],
  text: [10_000_000, "The query builds a text of more than", "characters."],
  cells: [40_000_000, "The query's result is too large: over", "cells. Aggregate, or add a LIMIT."],
  characters: [500_000_000, "The query's result is too large: over", "characters. Aggregate, or add a LIMIT."],
} as const;

/** The memory that an array itself takes, measured in cells. */
const ROW_OVERHEAD = 6;

export function checkLimit(limit: keyof typeof LIMITS, found: number): void {
  const [most, before, after] = LIMITS[limit];
  if (found > most) throw new InputError("query_limit", `${before} ${most} ${after}`);
}

export function checkResultSize(rows: number, columns: number): void {
  checkLimit("cells", rows * (columns + ROW_OVERHEAD));
}
