// Compares lib/sql with DuckDB on random queries: npx tsx scripts/fuzz-sql.ts [queries] [first seed]
import { compareWithDuckDb, QUERIES_PER_TABLE } from "../test/sql/fuzz/compare.js";

const [queries = 21_000, firstSeed = 1000] = process.argv.slice(2).map(Number);
const seeds = Array.from({ length: Math.ceil(queries / QUERIES_PER_TABLE) }, (_, i) => firstSeed + i);
const { agreed, withValues, refusedByDuckDb, disagreed } = await compareWithDuckDb(seeds);

const shortestFirst = disagreed.toSorted((a, b) => a.sql.length - b.sql.length);
for (const { seed, sql, ours, theirs } of shortestFirst.slice(0, 20)) {
  console.log(`seed ${seed}: ${sql}\n  ours   ${JSON.stringify(ours)}\n  DuckDB ${JSON.stringify(theirs)}`);
}
for (const error of new Set(refusedByDuckDb.map(({ error }) => error.slice(0, 70)))) console.log(`DuckDB: ${error}`);
console.log(
  `${seeds.length * QUERIES_PER_TABLE} queries on ${seeds.length} tables: ${agreed} agreed (${withValues} with a value), ` +
    `${disagreed.length} disagreed, ${refusedByDuckDb.length} refused by DuckDB.`,
);
process.exitCode = disagreed.length > 0 ? 1 : 0;
