import { describe, expect, test } from "vitest";
import { query } from "../../engine/sql/index.js";
import type { NoteKind, Table } from "../../engine/table/index.js";
import { shops } from "./helpers.js";

const table = await shops();

async function notes(sql: string, on: Table = table) {
  return (await query(on, sql)).notes;
}

describe("a note on the table comes along only when it bears on the query", () => {
  test.each<[NoteKind, string, boolean]>([
    ["converted", "SELECT MAX(net_sales) FROM data", true],
    ["converted", "SELECT MAX(cost) FROM data", false],
    ["negatives", "SELECT SUM(net_sales) FROM data WHERE region = 'South'", true],
    ["negatives", "SELECT SUM(net_sales) FROM data WHERE region = 'North'", false],
    ["spellings", "SELECT COUNT(DISTINCT branch) FROM data", true],
    ["spellings", "SELECT SUM(cost) FROM data WHERE branch = 'Airport'", false],
    ["short_group", "SELECT branch, SUM(cost) FROM data GROUP BY 1", true],
    ["short_group", "SELECT month, SUM(cost) FROM data GROUP BY month", true],
    ["short_group", "SELECT SUM(cost) FROM data WHERE branch = 'hill'", true],
    ["short_group", "SELECT cost FROM data WHERE branch = 'Hill' AND month = 'January'", true],
    ["short_group", "SELECT SUM(cost) FROM data WHERE month IN ('February', 'March')", true],
    ["short_group", "SELECT SUM(cost) FROM data WHERE month LIKE 'Jan%'", true],
    ["short_group", "SELECT cost FROM data WHERE branch = 'Hill' AND month = 'March'", false],
    ["short_group", "SELECT SUM(cost) FROM data WHERE region = 'South' AND month = 'January'", false],
    ["short_group", "SELECT branch, SUM(cost) FROM data WHERE region = 'South' GROUP BY branch", false],
    ["short_group", "SELECT SUM(cost) FROM data", false],
  ])("%s, %s: %s", async (kind, sql, bears) => {
    const note = table.notes.find((each) => each.kind === kind);
    expect(note).toBeDefined();
    expect((await notes(sql)).some((text) => text.startsWith(note.text.slice(0, -1)))).toBe(bears);
  });

  test("a note on how the file was read is marked as background, and a negative figure's row is named", async () => {
    const { notes, remarks } = await query(table, "SELECT SUM(net_sales) FROM data WHERE region = 'South'");
    expect(remarks.map(({ text }) => text)).toEqual(notes);
    expect(remarks.filter(({ isBackground }) => isBackground)).toMatchObject([{ kind: "converted" }]);
    const [, rowid] = notes.join().match(/negative.*\(rowid (\d+)\)/);
    expect((await query(table, `SELECT net_sales < 0 FROM data WHERE rowid = ${rowid}`)).rows).toEqual([[true]]);
  });

  test("the layout bears on reading the table, total rows on aggregates, and the encoding on text", async () => {
    const noted: Table = {
      ...table,
      notes: [
        { kind: "total_rows", text: "totals", columns: [] },
        { kind: "encoding", text: "encoding", columns: [] },
      ],
    };
    const sheet: Table = { ...table, notes: [{ kind: "layout", text: "sheet", columns: [] }] };
    expect(await notes("SELECT cost FROM data WHERE region = 'South'", sheet)).toEqual(["sheet"]);
    expect(await notes("SELECT 1 + 1", sheet)).toEqual([]);
    expect(await notes("SELECT MAX(cost) FROM data WHERE region = 'South'", noted)).toEqual(["totals"]);
    expect(await notes("SELECT cost FROM data WHERE region = 'South'", noted)).toEqual([]);
    expect(await notes("SELECT branch || 'é' FROM data WHERE region = 'South'", noted)).toEqual(["encoding"]);
  });
});

describe("gaps", () => {
  test("are counted for this selection", async () => {
    const { notes, used } = await query(table, "SELECT AVG(cost), MAX(cost) FROM data WHERE branch = 'Harbour'");
    expect(notes).toEqual(["2 rows with no cost (rowid 2, 3) were skipped."]);
    expect(used).toEqual({ columns: ["branch", "cost"], rows: 5, skipped: 2 });
  });

  test.each([
    ["SELECT AVG(gain) FROM (SELECT net_sales - cost AS gain FROM data)", 2],
    ["SELECT AVG(cost) FROM data WHERE region = 'South'", 0],
    ["SELECT SUM(CASE WHEN region = 'South' THEN cost END) FROM data", 0],
    ["SELECT SUM(CASE WHEN cost IS NOT NULL THEN 1 END) FROM data", 0],
    ["SELECT SUM(COALESCE(cost, 0)) FROM data", 0],
  ])("%s skips %i", async (sql, skipped) => {
    expect((await query(table, sql)).used.skipped).toBe(skipped);
  });

  test("that a filter cannot judge are counted too", async () => {
    expect(await notes("SELECT COUNT(*) FROM data WHERE cost > 620")).toEqual([
      "2 rows with no cost (rowid 2, 3) were left out by the filter.",
    ]);
    expect(await notes("SELECT COUNT(*) FROM data WHERE cost > 475 AND region = 'South'")).toEqual([]);
  });
});

describe("an empty selection", () => {
  test("follows SQL, and says so", async () => {
    const result = await query(table, "SELECT COUNT(*), SUM(cost) FROM data WHERE branch = 'Harbor'");
    expect(result.rows).toEqual([[0, null]]);
    expect(result.notes).toEqual(["no rows matched", "branch has no value 'Harbor'. Did you mean 'Harbour'?"]);
  });

  test.each([
    ["SELECT 1 FROM data WHERE branch = 'North'", "branch has no value 'North'. It is a value of region."],
    [
      "SELECT 1 FROM data WHERE region IN ('North', 'Central')",
      "region has no value 'Central'. Its values: 'South', 'North'.",
    ],
    ["SELECT cost / 0 FROM data", "A division by zero gave NULL."],
    ["SELECT SUM(x) FROM (SELECT cost / (rowid - 1) AS x FROM data)", "A division by zero gave NULL."],
    ["SELECT 1 FROM data WHERE cost = NULL", "= NULL is never true. Use IS NULL or IS NOT NULL."],
    ["SELECT 5 - (SELECT SUM(cost) FROM data WHERE cost < 0)", "no rows matched in one part of the query"],
    ["SELECT region, MAX(open) , month FROM data GROUP BY 1", "Rows tie for the MAX; the first is shown."],
  ])("%s is explained", async (sql, note) => {
    expect(await notes(sql)).toContain(note);
  });
});

test.each([
  ["SELECT 1 FROM data WHERE month BETWEEN 'January' AND 'March'", true],
  ["SELECT LAG(cost) OVER (ORDER BY month) FROM data", true],
  ["SELECT MIN(month) FROM data", true],
  ["SELECT 1 FROM data WHERE month = 'March' ORDER BY branch", false],
])("month names that are sorted as text are pointed out in %s: %s", async (sql, noted) => {
  expect((await notes(sql)).includes("month is text, so it sorts A to Z, not by the calendar.")).toBe(noted);
});

describe("another spelling of a value", () => {
  test.each([
    ["branch = 'old-town'", "'old-town' was read as 'Old Town'."],
    ["'OLD TOWN' = branch", "'OLD TOWN' was read as 'Old Town'."],
    ["branch IN ('old town')", "'old town' was read as 'Old Town'."],
    ["branch LIKE 'old%'", "'old%' was matched ignoring case."],
  ])("matches in %s, visibly", async (condition, note) => {
    const result = await query(table, `SELECT COUNT(*) FROM data WHERE ${condition}`);
    expect(result.rows).toEqual([[4]]);
    expect(result.notes).toContain(note);
  });

  test("does not match in a table read as it is, which gets no other notes either", async () => {
    const asIs = await shops({ asIs: true });
    expect(await query(asIs, "SELECT COUNT(*) FROM data WHERE branch = 'HILL'")).toMatchObject({
      rows: [[0]],
      notes: ["no rows matched"],
    });
    expect(await notes("SELECT SUM(cost), COUNT(*) FROM data", asIs)).toEqual([]);
  });
});

describe("duplicate rows", () => {
  test("carry the other figure when they change the result", async () => {
    const sql = "SELECT region, COUNT(*) FROM data GROUP BY region";
    expect(await notes(sql)).toEqual(["1 duplicate row (rowid 3) is included; without it: North, 6."]);
    expect(await query(await shops({ dropDuplicates: true }), sql)).toMatchObject({
      rows: [
        ["North", 6],
        ["South", 8],
      ],
      notes: ["1 duplicate row (rowid 3) is left out; with it: North, 7."],
      used: { rows: 14 },
    });
    expect(await notes("SELECT region FROM data")).toEqual([
      "1 duplicate row (rowid 3) is included; without it: 14 rows.",
    ]);
  });

  test("go unmentioned when they do not", async () => {
    expect(await notes("SELECT COUNT(DISTINCT region) FROM data")).toEqual([]);
    expect(await notes("SELECT COUNT(*) FROM data WHERE region = 'South'")).toEqual([]);
  });
});
