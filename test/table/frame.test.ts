import { escape as escaped, op } from "arquero";
import { expect, test } from "vitest";
import { tableFromRecords } from "../../index.js";

const records = [
  { "Shop name": "Harbour", sales: "1,200.50" },
  { "Shop name": "HARBOUR", sales: "100" },
  { "Shop name": "Town", sales: "7" },
  { "Shop name": "Town", sales: "7" },
];

test("Arquero's verbs work on a loaded table, under its real column names", async () => {
  const { frame, data } = await tableFromRecords(records);
  const harbour = frame.filter(escaped((row) => row["Shop name"] === "Harbour"));
  expect(harbour.rollup({ total: op.sum("sales") }).get("total")).toBe(1300.5);
  expect(frame.columnNames()).toEqual(["Shop name", "sales"]);
  expect(data.columnNames()).toEqual(["c0", "c1"]);
});

test("the frame has the rows that queries see", async () => {
  expect((await tableFromRecords(records, { dropDuplicates: true })).frame.array("sales")).toEqual([1200.5, 100, 7]);
});

test("a header that is also a property of every object keeps its values", async () => {
  const { frame } = await tableFromRecords(JSON.parse('[{"__proto__": 1, "constructor": 2}]'));
  expect(frame.columnNames().map((name) => frame.get(name, 0))).toEqual([1, 2]);
});
