import { expect, test } from "vitest";
import { compareEngines, QUERIES_PER_TABLE } from "./fuzz/compare.js";

const TABLES = Number(process.env.FUZZ_TABLES ?? 5);

test(
  "random queries on random tables give the same on Arquero and on DuckDB",
  async () => {
    const seeds = Array.from({ length: TABLES }, (_, seed) => seed);
    const { onArquero, disagreed } = await compareEngines(seeds);
    expect(disagreed).toEqual([]);
    expect(onArquero).toBeGreaterThan((seeds.length * QUERIES_PER_TABLE) / 3);
  },
  TABLES * 24_000,
);
