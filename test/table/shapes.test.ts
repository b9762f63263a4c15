import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { cells, contents, load, notes } from "./files.js";

const STOCK = { shop: ["Quay", "Mill"], units: [12, 30], paid: [9, 4] };
const [HEADER, QUAY, MILL] = ["shop,units,paid", "Quay,12,9", "Mill,30,4"];

test.each([
  ["a second row that repeats some names", [HEADER, "name,units,2024", QUAY, MILL]],
  ["an index's name in a row of its own", [",units,paid", "shop,,", QUAY, MILL]],
  ["an index's name under pandas' name for no name", ["Unnamed: 0,units,paid", "shop,,", QUAY, MILL]],
  ["an index's name under the name of the columns", ["measure,units,paid", "shop,,", QUAY, MILL]],
  ["an index's name twice", [HEADER, "shop,,", QUAY, MILL]],
  ["a translated header", [HEADER, "Laden,Menge,Betrag", QUAY, MILL]],
  ["a translated header in lower case", [HEADER, "tienda,unidades,pagado", QUAY, MILL]],
  ["a translated header in another script", [HEADER, "店舗,数量,金額", QUAY, MILL]],
  ["section names above repeated headers", ["North,,", HEADER, QUAY, "South,,", HEADER, MILL]],
  ["section names under repeated headers", [HEADER, "North,,", QUAY, HEADER, "South,,", MILL]],
  ["section names after blank rows", [HEADER, "North,,", QUAY, ",,", "South,,", MILL]],
])("%s: no records", async (_, lines) => {
  expect(contents(await load(lines))).toEqual(STOCK);
});

test("two rows of names and the index's name make one header", async () => {
  const table = await load([",cost,cost,kg,kg", ",min,max,min,max", "shop,,,,", "Quay,1,2,3,4", "Mill,5,6,7,9"]);
  expect([table.rows, table.columns.map(({ name }) => name)]).toEqual([
    2,
    ["shop", "cost min", "cost max", "kg min", "kg max"],
  ]);
});

test("a survey's second header is left out, but not a respondent with no id", async () => {
  const rowsWith = async (first) => (await load(["id,Rain?,Wind?", first, "71,Yes,No", "72,No,No"])).rows;
  expect([await rowsWith(",Answer,Answer"), await rowsWith(",Yes,No")]).toEqual([2, 3]);
});

test.each([
  ["an index's name under years", ["Year,2023,2024", "Region,,", "East,1,5", "West,3,8"], 2],
  ["a country with no figures", ["Country,2023,2024", "Aruba,,", "Chad,1,5", "Peru,3,8"], 3],
  ["a month with no figures", ["Month,Units,Paid", "January,,", "February,1,5", "March,3,8"], 3],
  ["a name in lower case among others", [HEADER, "dock,,", "quay,12,9", MILL], 3],
  [
    "a translation over one column of figures",
    ["area,kg", "Gebiet,Gewicht", ..."123456".split("").map((n) => `East,${n}`)],
    6,
  ],
  ["one word for a figure", ["shop,units", "Dock,Closed", "Quay,12", "Mill,30"], 3],
  ["words that recur", [HEADER, "Dock,Closed,Due", QUAY, MILL, "Park,7,Closed"], 4],
])("the row under the header: %s", async (_, lines, records) => {
  expect((await load(lines)).rows).toBe(records);
});

test("a row of questions is a second header, in a table of words too", async () => {
  expect((await load(["id,Q1,Q2", "Who,Was it dry?,Was it warm?", "R1,Yes,No", "R2,No,No"])).rows).toBe(2);
});

test("an index's name replaces the names of the header's rows", async () => {
  const table = await load(["measure,cost,cost,kg", "statistic,min,max,min", "shop,,,", "Quay,1,2,3", "Mill,5,6,9"]);
  expect(cells(table, "shop")).toEqual(STOCK.shop);
});

test.each([
  [["units\tpaid", "Quay\t12\t9", "Mill\t30\t4"]],
  [['"units","paid"', '"Quay",12,9', '"Mill",30,4']],
  [['"units" "paid"', '"Quay" 12 9', '"Mill" 30 4']],
])("R's header is one cell short: %j", async (lines) => {
  expect(contents(await load(lines))).toEqual({ column_1: STOCK.shop, units: STOCK.units, paid: STOCK.paid });
});

describe("tables side by side", () => {
  const header = `${HEADER},,area,goal`;
  test.each([
    ["a longer one", [`${QUAY},,East,5`, `${MILL},,West,6`, ",,,,Isles,8"], [5, 6, 8]],
    ["a shorter one", [`${QUAY},,East,5`, `${MILL},,,`], [5]],
    ["one with a total", [`${QUAY},,East,5`, `${MILL},,Total,5`], [5]],
  ])("%s is left out, and can be read instead", async (_, rows, goals) => {
    const table = await load([header, ...rows]);
    expect([contents(table), notes(table)]).toEqual([STOCK, [expect.stringContaining("--columns 5-6 reads it")]]);
    expect(cells(await load([header, ...rows], { columns: [5, 6] }), "goal")).toEqual(goals);
  });

  test("a blank column inside one table divides nothing", async () => {
    expect((await load([`${HEADER},,plan,goal`, `${QUAY},,1,5`, `${MILL},,,`])).columns).toHaveLength(5);
  });
});

test("a file too large for the heap is refused", () => {
  const script = `
    import { load } from ${JSON.stringify(new URL("files.ts", import.meta.url).href)};
    const file = Buffer.concat(Array.from({ length: 100 }, (_, part) =>
      Buffer.from(Array.from({ length: 6000 }, (_, row) => "a" + part + "x" + row + ",b" + part + "x" + row + "\\n").join(""))));
    await load(file).catch((error) => console.log(error.kind));`;
  const flags = ["--max-old-space-size=64", "--import", "tsx", "--input-type=module", "-e", script];
  expect(execFileSync(process.execPath, flags, { encoding: "utf8" })).toBe("too_large\n");
});
