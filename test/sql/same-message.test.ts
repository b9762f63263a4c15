import { expect, test } from "vitest";
import { query, tableFromRecords } from "../../index.js";

const records = [
  { shop: "A", sales: "1,100" },
  { shop: "B", sales: "2,200" },
];

test.each([
  "SELECT CAST(sales AS NUMERIC) FROM data WHERE shop = 'B'",
  "SELECT (SELECT SUM(CAST(sales AS NUMERIC)) FROM data WHERE shop = 'B') / SUM(CAST(sales AS NUMERIC)) FROM data",
])("a failed conversion quotes the same value, whichever row met it: %s", async (sql) => {
  await expect(query(await tableFromRecords(records, { asIs: true }), sql)).rejects.toThrow('such as "1,100"');
});
