import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { describe, expect, test } from "vitest";

const database = await (await DuckDBInstance.create(":memory:")).connect();
await database.run(`
  CREATE TABLE clean AS FROM read_csv('data/branch_sales.csv');
  CREATE TABLE raw AS FROM read_csv('data/branch_sales_dirty.csv', types = {net_sales: 'VARCHAR'});
  CREATE TABLE dirty AS SELECT DISTINCT * REPLACE (
    replace(net_sales, ',', '')::DOUBLE AS net_sales,
    CASE WHEN branch ILIKE 'mill_lane' THEN 'Mill Lane' ELSE branch END AS branch
  ) FROM raw`);

async function selectOne(select) {
  const rows = (await database.runAndReadAll(`SELECT ${select}`)).getRowsJS();
  expect(rows).toHaveLength(1);
  return typeof rows[0][0] === "bigint" ? Number(rows[0][0]) : rows[0][0];
}

const sales = (condition) => `sum(net_sales) FILTER (${condition})`;
const MONTH_NUMBER = "month(strptime(month, '%B'))";
const transactions = (branch) => `sum(transactions) FILTER (branch = '${branch}')`;

const SELECTS = {
  "dev-01": "net_sales FROM clean WHERE branch = 'Orchard Park' AND month = 'March'",
  "dev-02": "items_returned FROM clean WHERE branch = 'Quayside' AND month = 'November'",
  "dev-03": "DISTINCT region FROM clean WHERE branch = 'Stonebridge'",
  "dev-04": "arg_max(month, transactions) FROM clean WHERE branch = 'Foxglove'",
  "dev-05": "sum(net_sales) FROM clean WHERE region = 'North'",
  "dev-06": "avg(cost) FROM clean WHERE tier = 'Express'",
  "dev-07": "sum(transactions) FROM clean WHERE month IN ('June', 'July')",
  "dev-08": `${sales("month = 'December'")} - ${sales("month = 'January'")} FROM clean WHERE branch = 'Canal Street'`,
  "dev-09": "region FROM clean GROUP BY 1 ORDER BY sum(cost) LIMIT 1",
  "dev-10": `100 * ${sales("branch = 'Kingsway'")} / sum(net_sales) FROM clean`,
  "dev-11": "branch FROM clean GROUP BY 1 ORDER BY sum(net_sales) / sum(transactions) DESC LIMIT 1",
  "dev-12": "count(*) FROM (SELECT branch FROM clean GROUP BY 1 HAVING sum(net_sales) > 600000)",
  "holdout-01": "cost FROM clean WHERE branch = 'Foxglove' AND month = 'September'",
  "holdout-02": "net_sales FROM clean WHERE branch = 'Thornfield' AND month = 'May'",
  "holdout-03": "DISTINCT branch FROM clean WHERE tier = 'Express' AND region = 'East'",
  "holdout-04": "month FROM clean WHERE branch = 'Kingsway' QUALIFY rank() OVER (ORDER BY cost) = 1",
  "holdout-05": "transactions > 1000 FROM clean WHERE branch = 'Orchard Park' AND month = 'June'",
  "holdout-06": `sum(cost) FROM clean WHERE tier = 'Flagship' AND ${MONTH_NUMBER} BETWEEN 4 AND 6`,
  "holdout-07": "sum(transactions) FROM clean WHERE tier = 'Standard'",
  "holdout-08": "avg(net_sales) FROM clean WHERE month = 'February'",
  "holdout-09": "100 * cost / net_sales FROM clean WHERE branch = 'Stonebridge' AND month = 'November'",
  "holdout-10": "median(items_returned) FROM clean WHERE month = 'December'",
  "holdout-11": `${transactions("Kingsway")} - ${transactions("Canal Street")} FROM clean`,
  "holdout-12": "region FROM clean GROUP BY 1 ORDER BY sum(cost) / sum(transactions) DESC LIMIT 1",
  "holdout-13": `month FROM clean WHERE branch = 'Mill Lane'
    QUALIFY sum(net_sales) OVER (ORDER BY ${MONTH_NUMBER}) > 400000 ORDER BY ${MONTH_NUMBER} LIMIT 1`,
  "holdout-14": "avg(net_sales) FROM clean GROUP BY branch ORDER BY sum(items_returned) LIMIT 1",
  "holdout-15": `count(*) FROM (
    SELECT branch FROM clean GROUP BY 1 HAVING ${sales("month = 'June'")} > ${sales("month = 'May'")})`,
  "holdout-16": "100 * sum(net_sales - cost) FILTER (tier = 'Express') / sum(net_sales - cost) FROM clean",
  "holdout-17": `${sales("tier = 'Express'")} > ALL (SELECT sum(net_sales) FROM clean GROUP BY branch) FROM clean`,
  "holdout-18": "month FROM clean GROUP BY month QUALIFY rank() OVER (ORDER BY sum(items_returned) DESC) = 2",
  "dirty-01": "sum(net_sales) FROM dirty",
  "dirty-02": "sum(net_sales) FROM dirty WHERE branch = 'Kingsway'",
  "dirty-03": "avg(cost) FROM dirty WHERE branch = 'Stonebridge'",
  "dirty-04": "sum(net_sales) FROM dirty WHERE region = 'East' AND month = 'September'",
  "dirty-05": "net_sales - cost FROM dirty WHERE branch = 'Canal Street' AND month = 'October'",
  "dirty-06": "sum(transactions) FROM dirty WHERE branch = 'Thornfield' AND month(strptime(month, '%B')) <= 4",
  "dirty-07": "branch FROM dirty GROUP BY 1 ORDER BY sum(net_sales) DESC LIMIT 1",
  "dirty-08": "month FROM dirty GROUP BY 1 ORDER BY sum(net_sales) LIMIT 1",
  "dirty-09": "median(net_sales) FROM dirty WHERE tier = 'Express'",
  "dirty-10": "tier FROM dirty GROUP BY 1 ORDER BY sum(items_returned) DESC LIMIT 1",
  "dirty-11": "sum(net_sales) FROM dirty WHERE branch = 'Mill Lane'",
  "dirty-12": "transactions FROM dirty WHERE branch = 'Mill Lane' AND month = 'August'",
  "dirty-13": "arg_max(month, net_sales) FROM dirty WHERE branch = 'Mill Lane'",
  "dirty-14": "count(DISTINCT branch) FROM dirty",
  "dirty-15": `100 * ${sales("region = 'South'")} / sum(net_sales) FROM dirty`,
  "dirty-16": `100 * ${sales("month = 'March'")} / ${sales("month = 'February'")} - 100 FROM dirty`,
  "dirty-17": "sum(cost) FROM dirty GROUP BY branch ORDER BY sum(transactions) DESC LIMIT 1",
  "dirty-18":
    "count(*) FROM (FROM dirty WHERE branch = 'Orchard Park' QUALIFY net_sales > avg(net_sales) OVER ()) AS better",
  "dirty-19": `${sales("region = 'North'")} - ${sales("region = 'West'")} FROM dirty`,
  "dirty-20": "net_sales FROM dirty WHERE branch = 'Foxglove' AND month = 'June'",
  "dirty-21": "sum(net_sales) FROM dirty WHERE tier = 'Flagship'",
  "dirty-22": "transactions FROM dirty WHERE branch = 'Quayside' AND month = 'December'",
  "dirty-27": "count(*) FROM dirty WHERE cost IS NULL",
  "dirty-28": "branch FROM dirty WHERE net_sales < 0",
  "dirty-29": "branch FROM dirty GROUP BY 1 HAVING count(*) < 12",
  "dirty-30": "count(*) - (SELECT count(*) FROM dirty) FROM raw",
};

describe("DuckDB gives every gold", () => {
  const answerable = ["data/dev.jsonl", "data/holdout.jsonl", "data/dirty_30.jsonl"]
    .flatMap((path) => readFileSync(path, "utf8").trimEnd().split("\n"))
    .map((line) => JSON.parse(line))
    .filter(({ answer }) => answer !== null);

  test.each(answerable)("$id", async ({ id, answer }) => {
    expect(await selectOne(SELECTS[id])).toEqual(typeof answer === "number" ? expect.closeTo(answer, 5) : answer);
  });
});

test.each([
  ["8 branches by 12 months when clean", "count(DISTINCT (branch, month)) FROM clean", 96],
  ["numbers as text", "count(*) FROM raw WHERE try_cast(net_sales AS DOUBLE) IS NULL", 95],
  ["one branch spelled three ways", "count(DISTINCT branch) FROM raw WHERE branch ILIKE 'mill%'", 3],
  ["three missing costs", "count(*) - count(cost) FROM raw", 3],
  ["a duplicated row", "count(*) - count(DISTINCT raw) FROM raw", 1],
  ["a negative month", "count(*) FROM dirty WHERE net_sales < 0", 1],
  ["a branch that opens in March", "min(month(strptime(month, '%B'))) FROM raw WHERE branch = 'Thornfield'", 3],
])("the tables have %s", async (_trait, select, expected) => {
  expect(await selectOne(select)).toBe(expected);
});
