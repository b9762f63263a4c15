// The cleaner and tools that stage 4 builds, against the library's.
import * as aq from "arquero";
import { expect, it } from "vitest";
import { dispatch, loadTable, resultMessage } from "../../dist/index.js";
import { describeTable } from "../../dist/lib/summary.js";
import { qualityTools } from "../../dist/lib/table-tools.js";
import * as stage2 from "../../notebooks/02_native_tools.js";
import { clean, nineTools } from "../../notebooks/04_dirty_data_eval.js";

const cleaned = async (path, duplicates) => clean((await loadTable(path, { asIs: true })).frame, duplicates);

it.each(["branch_sales_dirty", "hires_dirty", "firewood_dirty", "firewood"])(
  "reads %s as the library does",
  async (name) => {
    const yours = await cleaned(`data/${name}.csv`, "dropped");
    const library = await loadTable(`data/${name}.csv`, { dropDuplicates: true });
    expect(yours.frame.objects()).toEqual(library.frame.objects());
    expect(yours.notes).toEqual(library.notes);
    expect(yours.columns).toEqual(library.columns);
    expect(stage2.summary(yours)).toBe(describeTable(library));
  },
);

it("leaves a column alone when its commas are not thousands separators", () => {
  const table = clean(aq.table({ price: ["1,200", "12,5"] }), "kept");
  expect(table.frame.array("price")).toEqual(["1,200", "12,5"]);
  expect(table.notes).toEqual([]);
});

it.each([
  ["column_health", { column: "*" }],
  ["column_health", { column: "Branch" }],
  ["column_health", { column: "costs" }],
  ["find_values", { text: "mill" }],
  ["find_values", { text: "Kingsawy" }],
  ["find_values", { text: "Westgate Road" }],
  ["count_condition", { where: "WHERE cost IS NULL" }],
  ["count_condition", { where: "" }],
  ["filter_rows", { where: "SELECT branch FROM data WHERE net_sales < 0" }],
])("answers %s(%j) as the library does", async (name, args) => {
  const path = "data/branch_sales_dirty.csv";
  const request = { id: "1", type: "function" as const, function: { name, arguments: JSON.stringify(args) } };
  const yours = await stage2.dispatch(request, nineTools(await cleaned(path, "kept")));
  expect(yours.text).toBe(resultMessage(await dispatch(request, qualityTools(await loadTable(path)))).content);
});
