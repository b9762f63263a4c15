// Compares the two SQL engines on random queries: npx tsx scripts/fuzz-sql.ts [queries] [first seed]
import { compareEngines, QUERIES_PER_TABLE } from "../test/sql/fuzz/compare.js";

const [queries = 2000, firstSeed = 1000] = process.argv.slice(2).map(Number);
const seeds = Array.from({ length: Math.ceil(queries / QUERIES_PER_TABLE) }, (_, i) => firstSeed + i);
const { agreed, onArquero, disagreed } = await compareEngines(seeds);

const shortestFirst = disagreed.toSorted((a, b) => a.sql.length - b.sql.length);
for (const { seed, sql, usual, duckdb } of shortestFirst.slice(0, 20)) {
  console.log(`seed ${seed}: ${sql}\n  usual  ${JSON.stringify(usual)}\n  DuckDB ${JSON.stringify(duckdb)}`);
}
console.log(
  `${seeds.length * QUERIES_PER_TABLE} queries on ${seeds.length} tables: ${agreed} agreed ` +
    `(${onArquero} with a value from Arquero), ${disagreed.length} disagreed.`,
);
process.exitCode = disagreed.length > 0 ? 1 : 0;
