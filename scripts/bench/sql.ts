// Ordinary queries in CPU time, notes included, and what the first query that needs DuckDB adds.
import assert from "node:assert/strict";
import { join } from "node:path";
import { tempFolder } from "../harness.js";
import { importBuilt, takeTurns } from "./measure.js";
import { writeOrders } from "./orders.js";

const ORDINARY = [
  "SELECT COUNT(*) FROM data",
  "SELECT * FROM data LIMIT 3",
  'SELECT sales FROM data WHERE "order" = 777',
  "SELECT SUM(sales) FROM data WHERE region = 'East' AND units > 5",
  "SELECT COUNT(*) FROM data WHERE product IN ('P1', 'P2') OR branch LIKE '%7'",
  "SELECT DISTINCT product FROM data",
  "SELECT * FROM data ORDER BY sales DESC LIMIT 5",
  "SELECT branch, SUM(sales), MAX(cost) FROM data GROUP BY branch ORDER BY 2 DESC",
  "SELECT region, product, COUNT(*) FROM data GROUP BY 1, 2 HAVING COUNT(*) > 60",
  "SELECT STRFTIME(date, '%Y-%m'), SUM(units * sales) FROM data GROUP BY 1 ORDER BY 1",
  "SELECT MEDIAN(cost), COUNT(DISTINCT product) FROM data WHERE cost > 100",
  "SELECT ROUND(100.0 * SUM(sales) FILTER (WHERE units > 9) / SUM(sales), 4) FROM data WHERE YEAR(date) = 2023",
];
const NESTED = "SELECT branch, COUNT(*) FROM data WHERE sales > (SELECT AVG(sales) FROM data) GROUP BY branch";

type Query = (sql: string) => Promise<unknown>;

export async function benchSql(checkout: string | undefined, isQuick: boolean): Promise<void> {
  const file = join(tempFolder(), "orders.csv");
  writeOrders(file, "plain", isQuick ? 1000 : 100_000);
  const ours = await open(".", file);
  const peers = checkout ? [await open(checkout, file)] : [];
  for (const sql of ORDINARY) {
    const timers = [ours, ...peers].map((query) => () => cpuMs(query, sql));
    const [ourBest = 0, peerBest] = (await takeTurns(isQuick ? 1 : 7, timers)).map((times) => Math.min(...times));
    for (const peer of peers) assert.deepEqual(await ours(sql), await peer(sql));
    console.log(
      `${ourBest.toFixed(1).padStart(6)} ms${peerBest ? `  ${(ourBest / peerBest).toFixed(2)}x` : ""}  ${sql}`,
    );
  }
  for (const turn of ["first", "second"])
    console.log(`The ${turn} query on DuckDB: ${(await cpuMs(ours, NESTED)).toFixed(0)} ms`);
}

async function open(checkout: string, file: string): Promise<Query> {
  const { loadTable, query } = await importBuilt(checkout);
  const table = await loadTable(file);
  return async (sql) => (await query(table, sql)).rows;
}

async function cpuMs(query: Query, sql: string): Promise<number> {
  const before = process.cpuUsage();
  await query(sql);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
