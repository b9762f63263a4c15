import { expect, test } from "vitest";
import { query } from "../../engine/sql/index.js";
import { shops } from "./helpers.js";

const table = await shops();

const factsOf = async (sql) => (await query(table, sql)).facts;

test("columns, aggregates and order go by the table's names, through aliases and positions", async () => {
  const sql = `SELECT Branch AS b, SUM(net_sales) AS total, COUNT(DISTINCT month), COUNT(*) FROM data
    WHERE open GROUP BY b HAVING MIN(cost) > 1 ORDER BY total DESC, 1 LIMIT 3`;
  expect(await factsOf(sql)).toEqual({
    columns: {
      select: ["branch", "net_sales", "month"],
      where: ["open"],
      groupBy: ["branch"],
      having: ["cost"],
      orderBy: ["net_sales", "branch"],
    },
    comparisons: [],
    aggregates: [
      { name: "sum", column: "net_sales", distinct: false },
      { name: "count", column: "month", distinct: true },
      { name: "count", distinct: false },
      { name: "min", column: "cost", distinct: false },
    ],
    groupBy: ["branch"],
    orderBy: [
      { column: "net_sales", aggregate: "sum", descending: true },
      { column: "branch", descending: false },
    ],
    limit: 3,
  });
});

test("comparisons are found wherever they stand", async () => {
  const sql = `SELECT CASE region WHEN 'North' THEN 1 END, COUNT(*) FILTER (WHERE cost IS NULL) FROM data
    WHERE 5 < cost AND NOT branch = "Hill" AND month NOT IN ('March', 'April') AND cost > net_sales
    AND cost = (SELECT MAX(cost) FROM data WHERE branch LIKE 'H%' AND cost BETWEEN 1 AND 2)`;
  const { comparisons } = await factsOf(sql);
  expect(comparisons.map(({ column, operator, values, negated }) => [column, operator, values, negated])).toEqual([
    ["region", "=", ["North"], false],
    ["cost", "IS NULL", [], false],
    ["cost", ">", [5], false],
    ["branch", "=", ["Hill"], true],
    ["month", "NOT IN", ["March", "April"], false],
    ["branch", "LIKE", ["H%"], false],
    ["cost", "BETWEEN", [1, 2], false],
  ]);
});

test("comparisons joined by AND share a number, and no others do", async () => {
  const sql = "SELECT 1 FROM data WHERE cost = 1 AND (cost = 2 AND (cost = 3 OR cost = 4 AND cost = 5))";
  const [a, b, c, d, e] = (await factsOf(sql)).comparisons.map(({ conjunction }) => conjunction);
  expect([a === b, d === e, new Set([a, c, d]).size]).toEqual([true, true, 3]);
});
