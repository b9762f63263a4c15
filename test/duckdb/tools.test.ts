import { expect, test } from "vitest";
import { dispatch, loadDatabase, scriptedModel, stage4Analyst } from "../../index.js";
import { orders, shops, writeParquet } from "./files.js";

async function resultOf(table, name, args) {
  const { tools } = stage4Analyst(scriptedModel([]), table);
  return (await dispatch({ id: "1", type: "function", function: { name, arguments: JSON.stringify(args) } }, tools))
    .result;
}

test("columns and values are looked for in every table", async () => {
  const table = await loadDatabase(orders, { tables: { shops } });
  expect(await resultOf(table, "check_columns", { names: ["region", "shop"] })).toMatch(
    /^Use the column shops\.region\. Use the column shop\./,
  );
  expect(await resultOf(table, "find_values", { text: "north" })).toBe("shops.region = 'North' in 1 rows");
});

test("a file that was not checked for duplicates is not said to have none", async () => {
  const table = await loadDatabase(await writeParquet("twice.parquet", "SELECT 1 AS n FROM range(2)"));
  expect(await resultOf(table, "column_health", { column: "*" })).toMatch(/^Duplicate rows: not checked/);
});
