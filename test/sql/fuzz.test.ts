import { expect, test } from "vitest";
import { compareEngines, QUERIES_PER_TABLE } from "./fuzz/compare.js";

test("random queries on random tables give the same on Arquero and on DuckDB", async () => {
  const seeds = Array.from({ length: 5 }, (_, seed) => seed);
  const { onArquero, disagreed } = await compareEngines(seeds);
  expect(disagreed).toEqual([]);
  expect(onArquero).toBeGreaterThan((seeds.length * QUERIES_PER_TABLE) / 3);
}, 120_000);
