import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../engine/errors.js";
import { query } from "../../engine/sql/index.js";
import { tableFromRecords } from "../../engine/table/index.js";
import { randomQuery } from "./fuzz/grammar.js";
import { Random } from "./fuzz/random.js";
import { randomTable } from "./fuzz/tables.js";
import { onDuckDb, rowsOf, shops } from "./helpers.js";

const table = await shops();

describe("a mistake names its cause and the way out", () => {
  test.each([
    [
      "SELECT SUM(sales) FROM data",
      "No column sales. Did you mean net_sales? Columns: month, branch, region, net_sales, cost, open.",
    ],
    ["SELECT AVG(profit) FROM data", "No column profit. Columns: month,"],
    ['SELECT 1 FROM data WHERE cost > "costs"', "Did you mean cost?"],
    ["SELECT SUM(cost)", "write SELECT … FROM data"],
    ["SELECT * FROM sales", "No table sales. Use data. The user can add tables with --table NAME=FILE."],
    ["SELECT month FROM data a JOIN data b ON a.cost = b.cost", "month could be a.month or b.month."],
    ["SELECT 1 FROM data JOIN data USING (cost)", "Give each an alias"],
    ["SELECT 1 FROM data WHERE 100 < cost < 200", 'Syntax error at "< 200"'],
    ["SELECT region FROM data GROUP BY region,", "Syntax error at the end"],
    ["SELECT (1,200 + 5)", "without commas"],
    ["SELECT s.cost FROM data d", "No table s. Use d."],
    ["SELECT branch, SUM(cost) FROM data", "Leave it out, or add GROUP BY branch"],
    ["SELECT branch, MIN(cost), MAX(cost) FROM data", "add GROUP BY branch"],
    ["SELECT branch, cost FROM data GROUP BY branch", "Write SUM(cost) in its place"],
    ["SELECT region FROM data GROUP BY region ORDER BY cost", "cost has several values in a group"],
    ["SELECT 1 FROM data WHERE cost = MAX(cost)", "Use (SELECT MAX(cost) FROM data)"],
    ["SELECT AVG(SUM(cost)) FROM data", "cannot stand inside an aggregate"],
    ["SELECT 1 FROM data WHERE RANK() OVER (ORDER BY cost) = 1", "Compute it in a subquery"],
    ["SELECT RANK() FROM data", "needs a window"],
    ["SELECT 1 FROM data WHERE month = 3", 'month is text, not a number: it holds values such as "February".'],
    ["SELECT 1 FROM data WHERE cost = 'high'", '"high" is not a number'],
    ["SELECT 1 FROM data WHERE region = 'North' OR 'South'", "Write column IN"],
    ["SELECT 1 FROM data WHERE 'region' = 'North'", "For the column, write region."],
    ["SELECT MAX('cost') FROM data", "write MAX(cost)"],
    ["SELECT YEAR(month) FROM data", "month is text, not a date"],
    ["SELECT DATE '2024-02-30'", '"2024-02-30" is not a date'],
    ["SELECT (SELECT cost FROM data)", "gave 15 rows"],
    ["SELECT 1 IN (SELECT cost, month FROM data)", "one column, not 2"],
    ["SELECT 1 UNION SELECT 1, 2", "here 1 and 2"],
    ["SELECT cost FROM data ORDER BY 2", "ORDER BY 2 points to no column"],
    ["SELECT x FROM (SELECT 1 AS x, 2 AS x)", "different aliases"],
    ["SELECT ROUND()", "ROUND(number, [number])"],
    ["SELECT SUM(*) FROM data", "needs a column"],
    ["SELECT quantile_cont(cost, 90) FROM data", "between 0 and 1"],
    ["SELECT MEDIANN(cost) FROM data", "Did you mean MEDIAN?"],
    ["SELECT constructor(1)", "The function CONSTRUCTOR is not supported"],
    ["SELECT 1 FROM data LIMIT -1", "cannot be negative"],
    ["SELECT cost FROM data WHERE", "Syntax error at the end"],
    ["SELECT 'é' + FROM data", 'Syntax error at "FROM data"'],
    ["SELECT 'open", "never closed"],
    ["SELECT 1; SELECT 2", "one SELECT at a time"],
    [" ; ", "The query is empty"],
  ])("%s", async (sql, message) => {
    await expect(query(table, sql)).rejects.toThrow(message);
    await expect(query(onDuckDb(table), sql)).rejects.toThrow(message);
  });

  test("a sum of text shows a value that is no number", async () => {
    await expect(
      query(await shops({ asIs: true }), "SELECT SUM(net_sales) FROM data WHERE branch = 'Hill'"),
    ).rejects.toThrow('net_sales is text, not a number: it holds values such as "1,000.10".');
  });

  test.each([
    [["1,200.50", "3", "12,000"], 13_203.5],
    [["1,5", "2,25", "open"], 3.75],
    [["1,5", "2.5"], 4],
    [["1.200,5", "7,25"], 1207.75],
  ])("the repair that is advised for %j gives the right sum", async (cells, sum) => {
    const texts = await tableFromRecords(
      cells.map((kg) => ({ kg })),
      { types: { kg: "text" } },
    );
    const { message } = await query(texts, "SELECT SUM(kg) FROM data").catch((error) => error);
    expect(await rowsOf(texts, `SELECT SUM(${/again with (.*) in its place/.exec(message)[1]}) FROM data`)).toEqual([
      [sum],
    ]);
  });

  test("where commas could be either, both repairs are offered", async () => {
    const texts = await tableFromRecords([{ kg: "1,250" }, { kg: "2,500" }], { types: { kg: "text" } });
    await expect(query(texts, "SELECT SUM(kg) FROM data")).rejects.toThrow(
      /If its commas separate.*If they are decimal/,
    );
  });

  test("headers that need quotes are pointed out", async () => {
    const odd = await tableFromRecords([{ "Unit price": 2, 2024: 5 }]);
    await expect(query(odd, "SELECT SUM(Unit price) FROM data")).rejects.toThrow(
      'Write "Unit price" in double quotes.',
    );
    await expect(query(odd, "SELECT SUM(2024) FROM data")).rejects.toThrow('write SUM("2024")');
  });

  test("an ambiguous column fails, and the others stay usable", async () => {
    const dates = await tableFromRecords([
      { day: "03/04/2024", n: 1 },
      { day: "05/06/2024", n: 2 },
    ]);
    const { ambiguity } = dates.columns[0];
    await expect(query(dates, "SELECT MAX(day) FROM (SELECT * FROM data)")).rejects.toMatchObject({
      message: ambiguity,
    });
    expect(await rowsOf(dates, "SELECT SUM(n) FROM data")).toEqual([[3]]);
    expect((await query(dates, "SELECT * FROM data")).notes).toEqual([ambiguity]);
  });

  test("a query with a word lost, doubled or moved either runs or fails as an InputError", async () => {
    const random = new Random(1);
    const records = await randomTable(random);
    const property = fc.asyncProperty(fc.nat(), fc.nat(), fc.nat(2), async (from, to, removed) => {
      const words = randomQuery(random, from % 2 ? "query" : "ordinary").match(/'[^']*'|\w+|\S/g) ?? [];
      words.splice(to % words.length, removed, ...words.slice(from % words.length).slice(0, from % 3));
      await query(records, words.join(" ")).catch((error) => expect(error, words.join(" ")).toBeInstanceOf(InputError));
    });
    await fc.assert(property, { seed: 3, numRuns: 300, endOnFailure: true });
  });
});

describe("what cannot run is refused, never ignored", () => {
  test.each([
    ["DELETE FROM data", "DELETE is not supported."],
    ["WITH x AS (DELETE FROM data RETURNING *) SELECT 1", "Send one SELECT only."],
    ["SELECT * FROM read_csv('other.csv')", "read_csv in FROM is not supported."],
    ["SELECT TOP 3 * FROM data", "TOP is not supported."],
    ["SELECT to_char(DATE '2024-01-01', 'Century')", "The date format Century is not supported."],
  ])("%s", async (sql, message) => {
    await expect(query(table, sql)).rejects.toThrow(message);
  });

  test.each([
    "SELECT UPPER(DISTINCT branch) FROM data",
    "SELECT ABS(cost) OVER () FROM data",
    "SELECT IFNULL(cost, 0) FILTER (WHERE open) FROM data",
    "SELECT RANK() FILTER (WHERE open) OVER () FROM data",
    "SELECT ROW_NUMBER(*) OVER () FROM data",
    "SELECT * INTO other FROM data",
    "SELECT strftime('%Q', '2024-01-01')",
    "SELECT quantile_cont(cost, cost) FROM data",
    "SELECT other.sum(cost) FROM data",
    "SELECT other.data.* FROM data",
  ])("%s", async (sql) => {
    await expect(query(table, sql)).rejects.toBeInstanceOf(InputError);
  });
});

test("a number alone is refused as a condition, as it would match every row", async () => {
  await expect(query(table, "SELECT * FROM data WHERE rowid = 1 OR 30")).rejects.toThrow(/number alone.*IN/);
  expect((await query(table, "SELECT 1 FROM data WHERE 1 LIMIT 1")).rows).toEqual([[1]]);
});

test("of several subqueries with too many rows, the first is blamed", async () => {
  const numbers = await tableFromRecords(Array.from({ length: 5000 }, (_, n) => ({ n })));
  const sql = "SELECT (SELECT n FROM data ORDER BY -n) + (SELECT 1 UNION SELECT 2)";
  await expect(query(numbers, sql)).rejects.toThrow("gave 5000 rows");
});
