import { describe, expect, test } from "vitest";
import { query } from "../../engine/sql/index.js";
import { findColumn, tableFromRecords } from "../../engine/table/index.js";
import { cells, load, loadColumn, notes } from "./files.js";

describe("common forms are read", () => {
  test.each([
    [["9kg", "100kg", "n/a"], [9, 100, null], "kg"],
    [["1.200,5 m²", "80 m²"], [1200.5, 80], "m²"],
    [["-3.5 °C", "12 °C"], [-3.5, 12], "°C"],
    [["14 days", "1 day"], [14, 1], "days"],
    [["90 km/h", "120 km/h"], [90, 120], "km/h"],
  ])("%j", async (written, expected, unit) => {
    const table = await loadColumn(written);
    expect([cells(table, "x"), findColumn(table, "x").unit]).toEqual([expected, unit]);
    expect(notes(table, "converted").at(-1)).toContain(unit);
  });

  test("a total with the unit adds up, and --type text keeps the unit", async () => {
    const lines = ["sack,weight", "Oats,9 kg", "Rye,12 kg", "Total,21 kg"];
    expect(cells(await load(lines), "weight")).toEqual([9, 12]);
    expect(cells(await load(lines.slice(0, 3), { types: { weight: "text" } }), "weight")).toEqual(["9 kg", "12 kg"]);
  });

  test.each([
    [
      ['="007"', '="12"'],
      ["007", "12"],
    ],
    [
      ['="9"', '="12"', '=""'],
      [9, 12, null],
    ],
    [
      ["9:58", "10:02.5", "-"],
      ["09:58", "10:02.5", "-"],
    ],
    [
      ["100:00:00", "9:30:00"],
      ["100:00:00", "009:30:00"],
    ],
    [["2024-03-14 9:15 UTC-5"], ["2024-03-14T09:15:00-05:00"]],
    [["14 Mar 2024 21:15:00 GMT+0530"], ["2024-03-14T21:15:00+05:30"]],
    [
      ["2024/03/14 9:15 PM GMT+5:30", "2024/03/14 9:15 PM GMT+10"],
      ["2024-03-14T21:15:00+05:30", "2024-03-14T21:15:00+10:00"],
    ],
    [["Thu Mar 14 09:15:02 CET 2024"], ["2024-03-14T09:15:02"]],
    [["Thu Mar 14 2024 09:15:02 GMT+0100 (Central European Time)"], ["2024-03-14T09:15:02+01:00"]],
    [
      ["9:15 AM", "12:05 am", "1:00 PM"],
      ["09:15:00", "00:05:00", "13:00:00"],
    ],
  ])("%j", async (written, expected) => {
    expect(cells(await loadColumn(written), "x")).toEqual(expected);
  });

  test.each([
    ["NODATA_value,-9999", "-9999.0", null],
    ["Missing data: -99.99 or 999.", "999", null],
    ["Missing values: 12", "12", 12],
    ["Station -999", "-999", -999],
  ])("under the line %j, %s is %j", async (line, cell, expected) => {
    const lines = [line, "", "day,site,level", "2024-01-01,A,4.5", `2024-01-02,A,${cell}`, "2024-01-03,A,2"];
    for (const options of [{}, { headerRow: 3 }])
      expect(cells(await load(lines, options), "level")).toEqual([4.5, expected, 2]);
    expect(cells(await load(lines, { types: { level: "number" } }), "level")[1]).toBe(Number(cell));
  });
});

describe("other text that looks like figures or dates", () => {
  test.each([
    [["900 g", "12 kg"]],
    [["5 m", "20 ms"]],
    [["1.2M", "900K"]],
    [["12A", "9A"]],
    [["<5", "10-20", ">100"]],
    [["59:10", "1:02:03"]],
    [["Mar 15", "Apr 02", "May 20"]],
    [["Q4 2023", "Q1 2024"]],
    [["5 March", "12 March"]],
  ])("%j stays as written, with a warning", async (written) => {
    const table = await loadColumn(written);
    expect([cells(table, "x"), notes(table)]).toEqual([written, [expect.stringContaining("alphabetically")]]);
    expect(findColumn(table, "x").unsortable).toContain("--type x=text");
  });

  test.each([[["02134", "09021"]], [["2024-03", "2024-11"]], [["Quay", "Pier 9"]], [["09:15", "10:00"]]])(
    "%j needs no warning",
    async (written) => expect(notes(await loadColumn(written))).toEqual([]),
  );

  test.each([
    "SELECT MAX(x) FROM data",
    "SELECT MAX(TRIM(x)) FROM data",
    "SELECT id FROM data ORDER BY LOWER(REPLACE(NULLIF(x, 'closed'), ',', ''))",
    "WITH t AS (SELECT COALESCE(x, '0') AS y FROM data) SELECT MIN(y) FROM t",
    "SELECT x FROM data UNION SELECT '5' ORDER BY 1",
    "SELECT id FROM data ORDER BY x DESC LIMIT 1",
    "SELECT COUNT(*) FROM data WHERE x > '100'",
  ])("%s is refused", async (sql) => {
    await expect(query(await loadColumn(["900", "1200", "closed"]), sql)).rejects.toThrow("--type x=number");
  });

  test.each([
    ["SELECT id FROM data WHERE x = 'closed'", [["r2"]]],
    ["SELECT COUNT(DISTINCT x) FROM data", [[3]]],
    ["SELECT MAX(LPAD(x, 4, '0')), MAX(LENGTH(x)) FROM data WHERE x <> 'closed'", [["1200", 4]]],
    ["SELECT MAX(TRY_CAST(x AS NUMERIC)) FROM data", [[1200]]],
  ])("%s is answered", async (sql, rows) => {
    expect((await query(await loadColumn(["900", "1200", "closed"]), sql)).rows).toEqual(rows);
  });
});

test.each([[["18-24", "25-34", "65+"]], [["12 Mill Road", "9 Quay Street"]]])("%j may be sorted", async (written) => {
  expect(findColumn(await loadColumn(written), "x").unsortable).toBeUndefined();
});

describe("notes on periods", () => {
  const panel = (periods) =>
    tableFromRecords(
      ["Quay", "Mill", "Hill"].flatMap((shop) =>
        periods.slice(shop === "Hill" ? 1 : 0).map((period, sales) => ({ shop, period, sales })),
      ),
    );

  test.each([
    [["2008-09", "2009-10", "2010-11"], "3 seasons"],
    [["1998/99", "1999/00", "2000/01"], "3 seasons"],
    [["2010-11", "2010-12", "2011-01"], "3 months"],
  ])("%j are %s", async (periods, unit) => {
    expect(notes(await panel(periods), "short_group")).toEqual([expect.stringContaining(unit)]);
  });

  test("only a query that reads a column of dates hears what it lacks", async () => {
    const table = await panel(["2024-01-31", "2024-02-29", "2024-03-31"]);
    const heard = async (sql) => (await query(table, sql)).notes;
    expect(await heard("SELECT shop, SUM(sales) FROM data GROUP BY shop")).toEqual([]);
    expect(await heard("SELECT COUNT(*) FROM data WHERE shop = 'Hill'")).toEqual([]);
    expect(await heard("SELECT period, SUM(sales) FROM data WHERE shop = 'Hill' GROUP BY 1")).toEqual([
      expect.stringContaining("Hill has no rows for 2024-01"),
    ]);
  });
});
