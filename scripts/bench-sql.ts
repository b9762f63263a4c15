// Ordinary queries on 100,000 rows, in CPU time, and what the first query that needs DuckDB adds. Build first.
//   npm run bench:sql -- [another built checkout, to take turns with]
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const ROWS = 100_000;
const ROUNDS = 7;
const ORDINARY = [
  "SELECT COUNT(*) FROM data",
  "SELECT * FROM data LIMIT 3",
  "SELECT sales FROM data WHERE id = 777",
  "SELECT SUM(sales) FROM data WHERE region = 'Region 1' AND units > 5",
  "SELECT COUNT(*) FROM data WHERE product IN ('P1', 'P2') OR branch LIKE '%7'",
  "SELECT DISTINCT product FROM data",
  "SELECT * FROM data ORDER BY sales DESC LIMIT 5",
  "SELECT branch, SUM(sales), MAX(cost) FROM data GROUP BY branch ORDER BY 2 DESC",
  "SELECT region, product, COUNT(*) FROM data GROUP BY 1, 2 HAVING COUNT(*) > 60",
  "SELECT STRFTIME(day, '%Y-%m'), SUM(units * sales) FROM data GROUP BY 1 ORDER BY 1",
  "SELECT MEDIAN(cost), COUNT(DISTINCT product) FROM data WHERE cost > 100",
  "SELECT ROUND(100.0 * SUM(sales) FILTER (WHERE units > 9) / SUM(sales), 4) FROM data WHERE YEAR(day) = 2023",
];
const NESTED = "SELECT branch, COUNT(*) FROM data WHERE sales > (SELECT AVG(sales) FROM data) GROUP BY branch";

/** Some orders have no cost, and one in 1,000 is there twice, so the notes have work to do. */
const records = Array.from({ length: ROWS }, (_, row) => {
  const id = row % 1000 === 999 ? row - 1 : row;
  const below = (limit: number, salt: number): number => (((id + 1) * (id + salt) * 48_271) % 2_147_483_647) % limit;
  return {
    id,
    day: new Date(Date.UTC(2023, 0, 1 + below(730, 1))).toISOString().slice(0, 10),
    branch: `Branch ${below(40, 2)}`,
    region: `Region ${below(40, 2) % 4}`,
    product: `P${below(500, 3)}`,
    units: 1 + below(50, 4),
    sales: below(2_000_000, 5) / 100,
    cost: below(100, 6) === 0 ? null : below(1_000_000, 7) / 100,
  };
});

async function open(checkout: string): Promise<(sql: string) => Promise<{ rows: unknown }>> {
  const { query, tableFromRecords } = await import(pathToFileURL(resolve(checkout, "dist/index.js")).href);
  const table = await tableFromRecords(records);
  return (sql) => query(table, sql);
}

async function cpuMs(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const [ours, peer] = await Promise.all([".", ...process.argv.slice(2, 3)].map(open));
assert(ours);
for (const sql of ORDINARY) {
  let [ourBest, peerBest] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    ourBest = Math.min(ourBest, await cpuMs(() => ours(sql)));
    if (peer) peerBest = Math.min(peerBest, await cpuMs(() => peer(sql)));
  }
  if (peer) assert.deepEqual((await ours(sql)).rows, (await peer(sql)).rows);
  const ratio = peer ? `  ${(ourBest / peerBest).toFixed(2)}x` : "";
  console.log(`${ourBest.toFixed(1).padStart(6)} ms${ratio}  ${sql}`);
}
for (const turn of ["first", "second"])
  console.log(`The ${turn} query on DuckDB: ${(await cpuMs(() => ours(NESTED))).toFixed(0)} ms`);
