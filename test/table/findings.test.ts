import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { profileJson, profileText } from "../../addons/cli/profile-view.js";
import { distinctValues, findColumn, nearest, spellingKey, tableFromRecords } from "../../engine/table/index.js";
import { alikeGroups } from "../../engine/table/spellings.js";
import { cells, load, loadColumn, notes } from "./files.js";

describe("spellings", () => {
  test.each([
    ["Old Town", " old-town"],
    ["Old Town", "OLD_TOWN"],
    ["Old Town", "OldTown"],
    ["St. Ives", "St Ives"],
    ["U.S.A.", "usa"],
    ["Café", "Cafe\u0301"],
  ])("%s is %s", (a, b) => expect(spellingKey(a)).toBe(spellingKey(b)));

  test.each([
    ["C", "C++"],
    ["A+", "A-"],
    ["A", "A-"],
    ["1.1", "1.10"],
    ["1.1", "11"],
    ["-5", "5"],
    ["level -1", "level 1"],
    ["1-23", "12-3"],
    ["a.b@x.test", "ab@x.test"],
    ["Café", "Cafe"],
  ])("%s is not %s", (a, b) => expect(spellingKey(a)).not.toBe(spellingKey(b)));

  test("the commonest tidy spelling is kept, and the merge is reported", async () => {
    const table = await loadColumn(["Quay", "old town ", "OLD-TOWN", "Old Town", "Quay"]);
    expect(distinctValues(table, findColumn(table, "x"))).toEqual([
      { value: "Old Town", count: 3, spellings: ["old town ", "OLD-TOWN", "Old Town"] },
      { value: "Quay", count: 2, spellings: [] },
    ]);
    const text = 'In x, "old town ", "OLD-TOWN" counted as "Old Town".';
    expect(table.notes).toEqual([{ kind: "spellings", text, columns: ["x"], rows: [1, 2, 3] }]);
  });

  test.each([
    [["aB3x", "Ab3X"]],
    [["mW", "MW"]],
    [["x7Kq", "p2Ld", "Zz9A", "abcd", "ABCD"]],
    [["https://x.test/Ab", "https://x.test/ab"]],
  ])("%j are kept apart, and that is reported", async (written) => {
    const table = await loadColumn(written);
    expect([cells(table, "x"), notes(table)]).toEqual([written, [expect.stringContaining("kept apart")]]);
  });

  test("texts are found to be alike exactly when their keys agree", () => {
    const word = fc.string({ unit: fc.constantFrom(..."abé1 -_.–\u00a0"), maxLength: 4 }).map((text) => `x${text}`);
    const property = fc.property(fc.uniqueArray(word, { maxLength: 30 }), (words) => {
      const alike = alikeGroups(words).reduce((sum, group) => sum + group.length - 1, 0);
      expect(words.length - alike).toBe(new Set(words.map(spellingKey)).size);
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
  });
});

test("duplicates are found after cleaning, and left out only when asked", async () => {
  const lines = ["shop,sales,cost", 'Quay,"1,200.00",', "Mill,5,1", "QUAY,1200,", "Mill,6,2"];
  expect(await load(lines)).toMatchObject({ rows: 4, duplicates: { rows: [2], dropped: false } });
  const table = await load(lines, { dropDuplicates: true });
  expect([table.rows, table.data.numRows(), cells(table, "sales")]).toEqual([3, 4, [1200, 5, 6]]);
  expect(findColumn(table, "cost").missing).toBe(1);
  expect(notes(table, "duplicates")).toEqual(["1 duplicate row is left out."]);
});

test("negatives are noted only where they are rare", async () => {
  const rare = await loadColumn(["5", "6", "-7.5", "8", "9", "4"]);
  expect(rare.notes).toEqual([
    { kind: "negatives", text: "x has 1 negative value (-7.5).", columns: ["x"], rows: [2] },
  ]);
  expect(notes(await loadColumn(["5", "-6", "-7", "8", "-9", "4"]))).toEqual([]);
});

describe("short groups", () => {
  const panel = (periods, toFields) =>
    tableFromRecords(
      ["Quay", "Mill", "Hill"].flatMap((shop) =>
        periods
          .slice(shop === "Hill" ? 2 : 0)
          .map((period, index) => ({ shop, ...toFields(period), sales: 10 + index })),
      ),
    );

  test.each([
    [["January", "February", "March", "April"], "January, February (2 of 4 months)"],
    [["2024-01", "2024-02", "2024-03"], "2024-01, 2024-02 (1 of 3 months)"],
    [["2024-01-31", "2024-02-29", "2024-03-31"], "2024-01, 2024-02 (1 of 3 months)"],
    [["2024-01-01", "2024-01-08", "2024-01-15"], "2024-01-01, 2024-01-08 (1 of 3 dates)"],
    [[2021, 2022, 2023], "2021, 2022 (1 of 3 years)"],
    [["Q1", "Q2", "Q3", "Q4"], "Q1, Q2 (2 of 4 quarters)"],
  ])("by %j", async (periods, lacking) => {
    const [note, ...others] = (await panel(periods, (when) => ({ when }))).notes;
    expect(note).toMatchObject({ text: `Hill has no rows for ${lacking}.`, columns: ["shop", "when"] });
    expect([note.rows[0], note.rows.length, others]).toEqual([periods.length * 2, periods.length - 2, []]);
  });

  test("by year and month together", async () => {
    const months = [2023, 2024].flatMap((year) => [1, 2, 3].map((month) => ({ year, month })));
    expect(notes(await panel(months, (fields) => fields))).toEqual([
      "Hill has no rows for 1/2023, 2/2023 (4 of 6 months).",
    ]);
  });

  test("a log of random orders raises no alarm", async () => {
    const order = fc.record({ shop: fc.constantFrom(..."ABCDEF"), month: fc.integer({ min: 1, max: 12 }) });
    for (const length of [40, 100, 200, 400]) {
      const orders = fc.sample(fc.noBias(order), { seed: length, numRuns: length });
      expect(notes(await tableFromRecords(orders), "short_group")).toEqual([]);
    }
  });

  test("nor does a status that few rows of a full report carry", async () => {
    const records = [..."ABCDEFGH"].flatMap((shop) =>
      [1, 2, 3, 4, 5, 6].map((month) => ({ shop, month, status: shop === "B" && month === 2 ? "late" : "ok" })),
    );
    expect(notes(await tableFromRecords(records))).toEqual([]);
  });
});

describe("names", () => {
  test("nearest forgives slips and finds whole words, and does not reach", () => {
    const columns = ["net_sales", "cost", "branch", "id"];
    const asked = ["Net Sales", "sales", "brnach", "costs", "total_cost", "profit", "x"];
    expect(asked.map((name) => nearest(name, columns))).toEqual([
      "net_sales",
      "net_sales",
      "branch",
      "cost",
      "cost",
      undefined,
      undefined,
    ]);
  });

  test("an unknown column's error stays short for a wide table", async () => {
    const table = await tableFromRecords([Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`gene_${n}`, n]))]);
    expect(() => findColumn(table, "gene800")).toThrow(
      /Did you mean "gene_800"\? Columns: gene_0, .{1,250} and 875 more\.$/,
    );
  });
});

describe("profile", () => {
  const lines = ["shop,day,sales", "Quay,2024-01-05,$5.50", "Quay ,2024-02-01,", "Mill,2024-01-01,$12.00"];

  test("as JSON", async () => {
    const { rows, columns, notes } = profileJson(await load(lines));
    expect([rows, columns[2]]).toEqual([3, { name: "sales", type: "number", missing: 1, distinct: 2 }]);
    expect(notes).toContain("sales has 1 missing value.");
  });

  test("as text", async () => {
    expect(profileText(await load(lines)).split("\n")).toEqual([
      "3 rows, 3 columns",
      "",
      "column  type    missing  distinct  values",
      "------  ------  -------  --------  ------------------------",
      "shop    text          0         2  Quay (2), Mill",
      "day     date          0         3  2024-01-01 to 2024-02-01",
      "sales   number        1         2  5.5 to 12 ($)",
      "",
      '- In shop, "Quay " counted as "Quay".',
      '- sales is read as numbers ("$5.50" is 5.5).',
    ]);
  });

  test("control characters do not reach the terminal", async () => {
    const text = profileText(await load(["a\u001b[2J,b", "x\u001b[31m,1", "X\u001b[31m,2"]));
    expect([text.includes("\u001b"), text.includes("[2J")]).toEqual([false, true]);
  });
});
