import { expect, test } from "vitest";
import { compareWithDuckDb, QUERIES_PER_TABLE } from "./fuzz/compare.js";

test("random queries on random tables give what DuckDB gives", async () => {
  const seeds = Array.from({ length: 12 }, (_, seed) => seed);
  const { agreed, withValues, disagreed } = await compareWithDuckDb(seeds);
  expect(disagreed).toEqual([]);
  expect(agreed).toBeGreaterThan(seeds.length * QUERIES_PER_TABLE * 0.98);
  expect(withValues).toBeGreaterThan(agreed / 2);
});
