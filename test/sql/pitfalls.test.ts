import { describe, expect, test } from "vitest";
import { query } from "../../engine/sql/index.js";
import { type Table, tableFromRecords } from "../../engine/table/index.js";
import { rowsOf } from "./helpers.js";

function tableOf(header: string, ...lines: string[]): Promise<Table> {
  const names = header.split(",");
  return tableFromRecords(lines.map((line) => Object.fromEntries(line.split(",").map((cell, i) => [names[i], cell]))));
}

async function beside(data: Table, others: Record<string, Table>): Promise<Table> {
  return { ...data, database: { tables: Object.entries(others).map(([name, table]) => ({ name, table })) } };
}

const staff = await tableOf(
  "id,boss,age,mark,born,seen,tip_pct,win_rate,team",
  "1,,21,8,2007-12-30,2025-12-29 08:10,5,0.2,Red",
  "2,1,29,,1980-01-01,2025-12-29 19:45,12,0.45,Red",
  "3,1,44,3,1999-06-01,2025-01-02 11:00,20,0.9,Gold",
  "4,3,47,9,1975-03-03,2025-06-10 12:30,0,0.1,Teal",
);
const teams = await tableOf("team,budget,floor", "Red,100,1", "Gold,50,2", "Grey,70,2");
const table = await beside(staff, { teams });

const DOUBTS = /join|not_in|bands|else|iso_week|boundaries|times_as_days|percent|midnight/;

async function doubts(sql: string, on = table) {
  return (await query(on, sql)).remarks.filter(({ kind }) => DOUBTS.test(kind));
}

describe("valid SQL that is probably not what was meant", () => {
  // Each has the query that the note advises, which must give the meant rows and get no note.
  test.each([
    [
      "repeated_by_join",
      "SELECT SUM(budget) FROM teams LEFT JOIN data USING (team) WHERE id IS NOT NULL",
      "IN (SELECT …)",
      "SELECT SUM(budget) FROM teams WHERE team IN (SELECT team FROM data)",
      [[150]],
    ],
    [
      "unmatched_by_join",
      "SELECT SUM(age) FROM teams t, data d WHERE t.team = d.team",
      "1 row of data (rowid 4) with no match in teams, such as team = 'Teal'",
      "SELECT SUM(age) FROM data LEFT JOIN teams USING (team)",
      [[141]],
    ],
    [
      "not_in_missing",
      "SELECT id FROM data WHERE id NOT IN (SELECT boss FROM data)",
      "WHERE boss IS NOT NULL",
      "SELECT id FROM data WHERE id NOT IN (SELECT boss FROM data WHERE boss IS NOT NULL)",
      [[2], [4]],
    ],
    [
      "midnight",
      "SELECT COUNT(*) FROM data LEFT JOIN teams USING (team) WHERE DATE '2025-12-29' >= seen",
      "DATE(seen)",
      "SELECT COUNT(*) FROM data WHERE DATE '2025-12-29' >= DATE(seen)",
      [[4]],
    ],
    [
      "unfloored_bands",
      "SELECT DISTINCT 10 * CAST(age / 10 AS INTEGER) FROM data",
      "FLOOR(age / 10) * 10",
      "SELECT DISTINCT FLOOR(age / 10) * 10 FROM data",
      [[20], [40]],
    ],
    [
      "unfloored_bands",
      "SELECT COUNT(*) FROM data GROUP BY age / 10",
      "FLOOR(age / 10)",
      "SELECT COUNT(*) FROM data GROUP BY FLOOR(age / 10)",
      [[2], [2]],
    ],
    [
      "missing_in_else",
      "SELECT IIF(mark > 5, 'pass', 'fail') FROM data WHERE team = 'Red'",
      "WHEN mark IS NULL THEN NULL",
      "SELECT CASE WHEN mark IS NULL THEN NULL WHEN mark > 5 THEN 'pass' ELSE 'fail' END FROM data WHERE team = 'Red'",
      [["pass"], [null]],
    ],
    [
      "iso_week",
      "SELECT COUNT(*) FROM data WHERE YEAR(seen) = 2025 AND WEEK(seen) = 1",
      "ISOYEAR(seen)",
      "SELECT COUNT(*) FROM data WHERE ISOYEAR(seen) = 2025 AND WEEK(seen) = 1",
      [[1]],
    ],
    [
      "iso_week",
      "SELECT DISTINCT STRFTIME(seen, '%Y-%V') FROM data",
      "%G",
      "SELECT DISTINCT STRFTIME(seen, '%G-%V') FROM data",
      [["2026-01"], ["2025-01"], ["2025-24"]],
    ],
    [
      "boundaries_crossed",
      "SELECT DATE_DIFF('year', born, seen) FROM data WHERE id = 1",
      "DATE_SUB('year', born, seen)",
      "SELECT DATE_SUB('year', born, seen) FROM data WHERE id = 1",
      [[17]],
    ],
    [
      "times_as_days",
      "SELECT COUNT(DISTINCT seen) FROM data",
      "DATE(seen)",
      "SELECT COUNT(DISTINCT DATE(seen)) FROM data",
      [[3]],
    ],
    [
      "percent_scale",
      "SELECT id FROM data WHERE win_rate > 50",
      "with 0.5",
      "SELECT id FROM data WHERE win_rate > 0.5",
      [[3]],
    ],
    [
      "percent_scale",
      "SELECT id FROM data WHERE tip_pct > 0.15",
      "with 15",
      "SELECT id FROM data WHERE tip_pct > 15",
      [[3]],
    ],
    [
      "repeated_by_join",
      "WITH j AS (SELECT * FROM teams LEFT JOIN data USING (team)), k AS (SELECT budget AS b FROM j) SELECT SUM(b) FROM k",
      "rows of teams more than once",
      "WITH j AS (SELECT DISTINCT team, budget FROM teams LEFT JOIN data USING (team)) SELECT SUM(budget) FROM j",
      [[220]],
    ],
    [
      "unmatched_by_join",
      "SELECT SUM(years) FROM (SELECT team, SUM(age) AS years FROM data GROUP BY 1) JOIN teams USING (team)",
      "1 row of the subquery with no match in teams",
      "SELECT SUM(years) FROM (SELECT team, SUM(age) AS years FROM data GROUP BY 1) LEFT JOIN teams USING (team)",
      [[141]],
    ],
    [
      "midnight",
      "SELECT COUNT(*) FROM data WHERE seen <= MAKE_DATE(2025, 12, 29)",
      "DATE(seen)",
      "SELECT COUNT(*) FROM data WHERE DATE(seen) <= MAKE_DATE(2025, 12, 29)",
      [[4]],
    ],
    [
      "unfloored_bands",
      "SELECT COUNT(*) FROM data GROUP BY (age - 1) / 10 + 1",
      "FLOOR((age - 1) / 10)",
      "SELECT COUNT(*) FROM data GROUP BY FLOOR((age - 1) / 10) + 1",
      [[2], [2]],
    ],
    [
      "missing_in_else",
      "SELECT AVG(CASE WHEN mark > 5 THEN 3 ELSE 0 END) FROM data",
      "WHEN mark IS NULL THEN NULL",
      "SELECT AVG(CASE WHEN mark IS NULL THEN NULL WHEN mark > 5 THEN 3 ELSE 0 END) FROM data",
      [[2]],
    ],
    [
      "iso_week",
      "SELECT TO_CHAR(seen, 'YYYY-IW') FROM data WHERE id = 1",
      "IYYY",
      "SELECT TO_CHAR(seen, 'IYYY-IW') FROM data WHERE id = 1",
      [["2026-01"]],
    ],
    [
      "boundaries_crossed",
      "SELECT YEAR(seen) - YEAR(born) FROM data WHERE id = 1",
      "DATE_SUB('year', born, seen)",
      "SELECT DATE_SUB('year', born, seen) FROM data WHERE id = 1",
      [[17]],
    ],
    [
      "times_as_days",
      "SELECT COUNT(*) OVER (PARTITION BY seen) FROM data",
      "DATE(seen)",
      "SELECT COUNT(*) OVER (PARTITION BY DATE(seen)) FROM data",
      [[2], [2], [1], [1]],
    ],
    [
      "times_as_days",
      "SELECT COUNT(*) FROM (SELECT DISTINCT seen FROM data)",
      "DATE(seen)",
      "SELECT COUNT(*) FROM (SELECT DISTINCT DATE(seen) FROM data)",
      [[3]],
    ],
    [
      "percent_scale",
      "SELECT team FROM data GROUP BY 1 HAVING AVG(win_rate) > 50",
      "with 0.5",
      "SELECT team FROM data GROUP BY 1 HAVING AVG(win_rate) > 0.5",
      [["Gold"]],
    ],
  ])("%s: %s", async (kind, sql, advice, advised, meant) => {
    expect(await doubts(sql)).toEqual([{ kind, text: expect.stringContaining(advice) }]);
    expect(await doubts(advised)).toEqual([]);
    expect(await rowsOf(table, advised)).toEqual(meant);
  });

  test.each([
    "SELECT MAX(budget), COUNT(DISTINCT floor), SUM(age * budget) FROM data JOIN teams USING (team) WHERE id < 4",
    "SELECT team, COUNT(id) FROM teams LEFT JOIN data USING (team) GROUP BY 1",
    "SELECT COUNT(floor) FROM data LEFT JOIN teams USING (team)",
    "SELECT floor, COUNT(floor) FROM teams LEFT JOIN data USING (team) GROUP BY 1",
    "SELECT team, SUM(age) / 100 * 100, AVG(age / 100 * 100) FROM data GROUP BY 1",
    "SELECT a.id, b.age FROM data a JOIN data b ON a.boss = b.id",
    "SELECT team FROM teams WHERE team NOT IN (SELECT team FROM data)",
    "SELECT COUNT(*) FROM data WHERE seen >= '2025-12-29' OR seen <= '2025-01-31'",
    "SELECT ROUND(age / 10) * 10, ROUND(age / 10, 1), age / 10 * 100 FROM data",
    "SELECT SUM(CASE WHEN mark > 5 THEN 1 ELSE 0 END), COUNT(NULLIF(mark, 3)) FROM data",
    "SELECT CASE WHEN mark > 5 THEN 'pass' ELSE 'fail' END FROM data WHERE mark IS NOT NULL",
    "SELECT CASE WHEN mark > 5 THEN 'pass' WHEN mark <= 5 THEN 'fail' ELSE 'not marked' END FROM data",
    "SELECT COUNT(*) FROM data WHERE YEAR(seen) = 2025 AND WEEK(seen) = 24",
    "SELECT DATE_DIFF('day', born, seen), DATE_DIFF('year', born, seen) FROM data WHERE id = 2",
    "SELECT id FROM data WHERE tip_pct > 50 OR win_rate < 1",
    "SELECT SUM(CASE WHEN floor = 1 THEN 1 ELSE 0 END), SUM(floor = 1) FROM data LEFT JOIN teams USING (team)",
    "WITH j AS (SELECT * FROM teams LEFT JOIN data USING (team)) SELECT SUM(age), SUM(age * budget) FROM j",
    "SELECT COUNT(*) FROM data WHERE seen >= born AND seen < DATE(seen) + 1",
  ])("a right query gets no such note: %s", async (sql) => {
    expect(await doubts(sql)).toEqual([]);
  });

  test.each([
    ["repeated_by_join", "SELECT COUNT(budget) FROM teams LEFT JOIN data USING (team)"],
    ["repeated_by_join", "SELECT COUNT(teams.team) FROM data LEFT JOIN teams USING (team)"],
    ["unfloored_bands", "SELECT DISTINCT band FROM (SELECT SUM(age) / 10 * 10 AS band FROM data GROUP BY team)"],
  ])("a query that only looks like a right one gets %s: %s", async (kind, sql) => {
    expect(await doubts(sql)).toMatchObject([{ kind }]);
  });

  test("percentages may lie under 1 and over 100, if the file marks them", async () => {
    const growth = await tableOf("shop,growth", "a,0.5%", "b,12%", "c,140%");
    expect(await doubts("SELECT shop FROM data WHERE growth > 0.1", growth)).toMatchObject([{ kind: "percent_scale" }]);
    expect(await doubts("SELECT shop FROM data WHERE growth > 0.8", growth)).toEqual([]);
  });
});

test.each(["ARG_MAX(item, size)", "GREATEST(size, '1 kg')", "QUANTILE_DISC(size, 0.5)"])(
  "%s is refused where the order of the text would mislead",
  async (ranking) => {
    const parcels = await tableOf("item,size", "a,900 g", "b,12 kg", "c,2 kg");
    await expect(query(parcels, `SELECT ${ranking} FROM data`)).rejects.toThrow("--type size=text");
  },
);

describe("a key that is numbers in one file and text in another", () => {
  test("matches as text beside codes", async () => {
    const on = await beside(staff, { desks: await tableOf("id,cost", "1,5", "3,7", "A1,100") });
    expect(await rowsOf(on, "SELECT SUM(cost) FROM data JOIN desks USING (id)")).toEqual([[12]]);
    expect(await rowsOf(on, "SELECT id FROM desks WHERE id NOT IN (SELECT id FROM data)")).toEqual([["A1"]]);
    expect(await rowsOf(on, "SELECT id FROM data WHERE id IN (SELECT id FROM desks)")).toEqual([[1], [3]]);
  });

  test("is refused where two labels are one number", async () => {
    const releases = await tableOf("version,bugs", "1.1,1", "1.2,10", "1.10,500");
    const on = await beside(releases, { users: await tableOf("name,version", "a,1.1", "b,1.2") });
    const joined = query(on, "SELECT SUM(bugs) FROM data JOIN users USING (version)");
    await expect(joined).rejects.toThrow("--type users.version=text");
    await expect(query(on, "SELECT bugs FROM data WHERE version = 1.10")).rejects.toThrow("single quotes");
    expect(await rowsOf(on, "SELECT bugs FROM data WHERE version = '1.10'")).toEqual([[500]]);
  });
});

describe("keys that two files spell differently", () => {
  const joined = async (ours: string[], theirs: string[]) => {
    const sales = await tableOf("place,n", ...ours.map((place, i) => `${place},${i + 1}`));
    const places = await tableFromRecords(theirs.map((place) => ({ place })));
    return beside(sales, { places });
  };

  test.each([
    [["Elm Row", "ELM ROW", "ELM ROW", "Dock"], ["Elm Row", "Dock"], 10],
    [["Elm-Row", "Elm-Row", "Elm Row", "Dock"], ["Elm Row", "Dock"], 10],
    [["LEEDS", "Dock"], ["Leeds", "Dock"], 3],
  ])("%j match %j", async (ours, theirs, sum) => {
    const on = await joined(ours, theirs);
    expect(await rowsOf(on, "SELECT SUM(n) FROM data JOIN places USING (place)")).toEqual([[sum]]);
    expect(await rowsOf(on, "SELECT SUM(n) FROM places p JOIN data d ON p.place = d.place")).toEqual([[sum]]);
    expect(await rowsOf(on, "SELECT SUM(n) FROM data WHERE place IN (SELECT place FROM places)")).toEqual([[sum]]);
  });

  test.each([
    ["ann_lee", "annlee"],
    ["CO", "Co"],
  ])("%s does not match %s, and the lost row is named", async (ours, theirs) => {
    const sql = "SELECT SUM(n) FROM data JOIN places USING (place)";
    const on = await joined([ours, "Dock"], [theirs, "Dock"]);
    expect(await rowsOf(on, sql)).toEqual([[2]]);
    expect(await doubts(sql, on)).toMatchObject([{ kind: "unmatched_by_join" }]);
  });
});
