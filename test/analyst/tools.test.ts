import { describe, expect, test } from "vitest";
import { scriptedModel } from "../../addons/models/scripted.js";
import { tableFromRecords } from "../../engine/table/index.js";
import { stage3Analyst, stage4Analyst } from "../../index.js";
import { dispatch } from "../../lib/dispatch.js";
import { cellText } from "../../lib/result.js";
import { shops } from "./fixtures.js";

const model = scriptedModel([]);
const cleaned = stage4Analyst(model, await shops({ dropDuplicates: true }));
const naive = stage3Analyst(model, await shops({ asIs: true }));
const call = (name, args, { tools } = cleaned) =>
  dispatch(
    { id: "1", type: "function", function: { name, arguments: JSON.stringify(args) } },
    tools,
    [],
    new AbortController().signal,
  );

test("stage 3 has five tools and stage 4 has nine", () => {
  const five = ["calculator", "check_columns", "group_aggregate", "inspect_data", "query_data"];
  const names = ({ tools }) => tools.map(({ name }) => name).sort();
  expect(names(naive)).toEqual(five);
  expect(names(cleaned)).toEqual([...five, "column_health", "count_condition", "filter_rows", "find_values"].sort());
});

test.each([
  ["query_data", { sql: "SELECT SUM(net_sales) FROM data WHERE shop = 'Old Town'" }, [[6000.75]]],
  [
    "group_aggregate",
    { operation: "sum", column: "ORDERS", by: "area" },
    [
      ["North", 210],
      ["South", 24],
    ],
  ],
  ["group_aggregate", { operation: "median", column: "orders", where: "WHERE shop = 'Harbour'" }, [[50]]],
  ["count_condition", { where: "cost IS NULL" }, [[1]]],
  ["count_condition", { where: "SELECT COUNT(*) FROM data WHERE orders > 30" }, [[3]]],
  ["filter_rows", { where: "orders = 7" }, [["Town", "South", "January", 700, 300, 7]]],
  ["query_data", { sql: "```sql\nSELECT COUNT(*) FROM data;\n```" }, [[9]]],
  ["query_data", { sql: '"SELECT MAX(orders) FROM data"' }, [[60]]],
  ["query_data", { sql: "SELECT COUNT(*) FROM data WHERE shop = 'Town'" }, [[3]]],
  ["calculator", { expression: "(7 + 2) / 2" }, [[4.5]]],
])("%s %j", async (tool, args, rows) => {
  expect((await call(tool, args)).value.rows).toEqual(rows);
});

test("no filter is carried from one call to the next", async () => {
  await call("filter_rows", { where: "shop = 'Harbour'" });
  expect((await call("group_aggregate", { operation: "sum", column: "orders" })).value.rows).toEqual([[234]]);
});

test.each([
  [
    "check_columns",
    { names: ["profit", "sales"] },
    /^No column is called profit\. Use the column net_sales\. Columns: shop, /,
  ],
  ["inspect_data", {}, /9 rows.*net_sales NUMERIC.*Old Town \| North \| January \| 1000.5/s],
  ["column_health", { column: "cost" }, /cost: 1 missing/],
  ["column_health", { column: "*" }, /Duplicate rows: 1\./],
  ["find_values", { text: "old" }, /shop = 'Old Town' in 3 rows, spelled 2 ways/],
  ["find_values", { text: "Harbor" }, /shop = 'Harbour' in 3 rows$/],
  ["find_values", { text: "Lakeside" }, /^Nothing in the table is like 'Lakeside'/],
])("%s %j", async (tool, args, text) => {
  expect((await call(tool, args)).result).toMatch(text);
});

test("an unknown column's error gives the nearest and the list", async () => {
  const { error } = await call("group_aggregate", { operation: "sum", column: "sales" });
  expect(error.message).toMatch(/net_sales.*Columns: .*shop.*orders/);
});

test("the calculator does not read 57,689.21 as two numbers", async () => {
  expect((await call("calculator", { expression: "57,689.21 - 3" })).error.message).toMatch(/separators/);
});

test("an empty selection is not read as zero", async () => {
  const { result } = await call("query_data", { sql: "SELECT SUM(cost) FROM data WHERE shop = 'Harbor'" });
  expect(result).toMatch(/no rows matched.*Harbour.*NULL$/s);
});

test("the result comes after the notes, whose figures a model would otherwise copy", async () => {
  const { result } = await call("query_data", { sql: "SELECT SUM(orders) FROM data" });
  expect(result).toMatch(/^Note: .*243.*\nResult: 234$/s);
});

test("a date column compared with a month selects that month", async () => {
  const days = await tableFromRecords(["2025-02-28", "2025-03-01", "2025-03-31", "2024-03-05"].map((day) => ({ day })));
  const count = async (where) =>
    (await call("count_condition", { where }, stage4Analyst(model, days))).value.rows[0][0];
  expect([
    await count("day = '2025-03'"),
    await count("day <> '2025-03'"),
    await count("day IN ('2025-02', '2024-03')"),
  ]).toEqual([2, 2, 2]);
});

test("a long result says how much of it is shown", async () => {
  const long = stage4Analyst(model, await tableFromRecords(Array.from({ length: 1500 }, (_, n) => ({ n }))));
  const { result, value } = await call("query_data", { sql: "SELECT n FROM data" }, long);
  expect(result).toContain("first 20 of 1500 rows");
  expect([value.rows.length, value.total]).toEqual([1000, 1500]);
});

describe("stage 3 sees the table as it is", () => {
  test("spellings stay apart", async () => {
    expect(
      (await call("query_data", { sql: "SELECT SUM(orders) FROM data WHERE shop = 'Old Town'" }, naive)).result,
    ).toBe("40");
  });

  test("numbers with separators are text", async () => {
    expect((await call("query_data", { sql: "SELECT SUM(net_sales) FROM data" }, naive)).error.message).toMatch(/text/);
  });
});

test.each([
  [21908.3333, "21908.33"],
  [0.00123456, "0.001235"],
  [1e15 + 1, "1000000000000001"],
  [null, "NULL"],
  ["two\nlines", "two lines"],
])("%j is shown to the model as %s", (cell, text) => {
  expect(cellText(cell)).toBe(text);
});
