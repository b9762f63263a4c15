import { expect, test } from "vitest";
import { cells, load, notes } from "./files.js";

const NORTH = ["North,Quay,120.5", "North,Mill,30"];
const SOUTH = ["South,Park,71", "South,Dock,14.25"];
const ALL = [...NORTH, ...SOUTH];
const report = (rows) => load(["region,shop,sales", ...rows]);

test.each([
  ["a total", [...ALL, "Total,,235.75"]],
  ["capitals and a colon", [...ALL, ",TOTAL:,235.75"]],
  ["another language", [...ALL, "Gesamt,alle,235.75"]],
  ["a longer label", [...ALL, "Total for all regions,-,235.75"]],
  ["a rounded total", [...ALL, "Total,all,236"]],
  ["a stale total", [...ALL, "Total,all,220"]],
  ["no label", [...ALL, "", ",,235.75"]],
  ["a total on top", ["Total,all,235.75", ...ALL]],
  ["a total of more than is listed", [...ALL, "Portfolio Total,--,90"]],
  ["a label in an extra cell", [...ALL, ",,235.75,Total"]],
  ["a label with no numbers", [...ALL, "Total,all,"]],
  ["a total and an average", [...ALL, "Total,,235.75", "Average,,58.94"]],
  ["an average alone", [...ALL, "Average,all,58.94"]],
  ["subtotals", [...NORTH, "Subtotal,,150.5", ...SOUTH, "Subtotal,,85.25", "Grand Total,,235.75"]],
  ["labelled subtotals", [...NORTH, "North Total,,150.5", ...SOUTH, "South Total,,85.25", "Total,,235.75"]],
  ["subtotals in the second column", [...NORTH, "North,Total,150.5", ...SOUTH, "South,Total,85.25"]],
  ["subtotals above their groups", ["North,All shops,150.5", ...NORTH, "South,All shops,85.25", ...SOUTH]],
  ["unlabelled subtotals", [...NORTH, ",,150.5", ...SOUTH, ",,85.25"]],
  ["subtotals with only the group's name", [...NORTH, "North,,150.5", ...SOUTH, "South,,85.25"]],
  ["subtotals of single rows", [NORTH[0], "Total Quay,,120.5", NORTH[1], "Total Mill,,30", ...SOUTH]],
])("%s is left out and reported", async (_, rows) => {
  const table = await report(rows);
  expect(cells(table, "sales")).toEqual([120.5, 30, 71, 14.25]);
  expect(notes(table)).toEqual([expect.stringMatching(/^Left out \d total rows? \(/)]);
});

test("a total's label does not turn a column of dates or numbers into text", async () => {
  const table = await load(["day,price,paid", "2024-01-05,2.5,10", "2024-01-06,3,15", "Total,,25"]);
  expect(table.columns.map(({ type }) => type)).toEqual(["date", "number", "number"]);
  expect(cells(await load(["year;paid", "2023;1.200,50", "2024;99,50", "Summe;1.300,00"]), "year")).toEqual([
    2023, 2024,
  ]);
});

test.each(["Teilsumme", "Summe Nord", "Итого по группе", "北区小计", "Totaux"])("%s is a subtotal", async (label) => {
  const table = await load(["shop,units", "Quay,12", "Mill,30", `${label},42`, "Park,7", "Dock,8", `${label},15`]);
  expect(cells(table, "units")).toEqual([12, 30, 7, 8]);
});

test("totals are added up under the decimal mark that another column proves", async () => {
  const rows = ["A;1,5;1.200", "B;2,5;950", "Nord gesamt;;2.150", "C;1,5;2.300", "D;1,5;800", "Süd gesamt;;3.100"];
  expect(cells(await load(["shop;rate;sales", ...rows]), "sales")).toEqual([1200, 950, 2300, 800]);
});

test("a last row of any name that sums several columns is a total", async () => {
  const table = await load(["land,people,area", "A,121,40", "B,305,72", "C,77,19", "World,503,131"]);
  expect(notes(table)).toEqual(['Left out 1 total row ("World"); --keep-rows 5 changes that.']);
});

test.each([
  ["Total Wine", ["Shell,40", "Total Wine,25", "Esso,12"]],
  ["All Saints, equal to the row above", ["Shell,40", "All Saints,40", "Esso,12"]],
  ["Max", ["Ann,10", "Bo,30", "Cy,20", "Max,35"]],
  ["a last row that is a sum by chance", ["Shell,1", "Esso,2", "BP,3", "Avia,6"]],
])("%s is a record", async (_, rows) => {
  const table = await load(["brand,shops", ...rows]);
  expect([table.rows, notes(table)]).toEqual([rows.length, []]);
});

test("a record called Total is kept with a word of warning, beside a true total", async () => {
  const table = await load(["brand,shops", "Shell,40", "Total,25", "Esso,12", "Total,77"]);
  expect(cells(table, "shops")).toEqual([40, 25, 12]);
  expect(table.notes.at(-1)).toMatchObject({ text: expect.stringContaining("--skip-rows 3"), rows: [1] });
  expect((await load(["brand,shops", "Shell,40", "Esso,12", "Total,25"])).rows).toBe(3);
});

test("a rating of Average is a value", async () => {
  expect((await load(["rating,score", "Good,4", "Poor,2", "Good,3", "Average,3", "Poor,1"])).rows).toBe(5);
});

test("a brand called Total keeps every row, though one of them equals the rows above", async () => {
  const rows = ["Shell,4", "Esso,4", "Total,8", "BP,6", "Total,2", "Avia,3", "Total,4", "Jet,5"];
  expect((await load(["brand,pumps", ...rows])).rows).toBe(8);
});

test.each([
  ["a worded label in the last row", ["Shell,40", "Esso,12", "Total Fitness,90"]],
  ["a last row that equals the others in one column", ["Shell,40.25", "Esso,12.5", "BP,31", "Refund,83.75"]],
])("%s is weak evidence: the row is kept, with a warning", async (_, rows) => {
  const table = await load(["brand,paid", ...rows]);
  expect([table.rows, notes(table)]).toEqual([
    rows.length,
    [expect.stringContaining(`--skip-rows ${rows.length + 1}`)],
  ]);
});

test.each(["MIN", "Max", "Avg", "All", "Total Wine", "SUM", "Subtotal"])(
  "%s on rows all through the file is a record",
  async (label) => {
    const rows = Array.from({ length: 90 }, (_, row) => {
      const name = row % 3 === 2 ? `${label},` : `${["ASH", "ELM"][row % 3]},east`;
      return `${name},2024,${100 + ((row * 37) % 211)},${row % 4}`;
    });
    expect((await load(["team,group,year,minutes,goals", ...rows])).rows).toBe(90);
  },
);

test("one record called Max is no statistic, though its year is the mean of the years", async () => {
  const table = await load(["name,year,score", "Ann,2024,10", "Bo,2024,31", "Cy,2024,22", "Max,2024,35"]);
  expect([table.rows, notes(table)]).toEqual([4, []]);
});

test("a label that recurs and adds up each time marks subtotals", async () => {
  const rows = [11, 23, 35, 47].flatMap((n) => [`y${n},F,${n}`, `y${n},M,${n + 2}`, `y${n},Total,${2 * n + 2}`]);
  expect((await load(["area,sex,people", ...rows])).rows).toBe(8);
});

test("a payment to Total that lacks a memo is a record", async () => {
  const rows = ["2024-01-01,Shell,van,40", "2024-01-02,Total,,12", "2024-01-03,Esso,car,90"];
  expect((await load(["date,payee,memo,paid", ...rows])).rows).toBe(3);
});

test.each([
  ["in the middle", ["seed,farm,9,4", "wage,work,11,6", "total,,6,9", "road,town,5,7"]],
  ["last, where other words lack a topic too", ["seed,farm,9,4", "went,,11,6", "road,town,5,7", "total,,6,3"]],
])("the word total %s sums nothing, and is a record", async (_, rows) => {
  expect((await load(["word,topic,spring,autumn", ...rows])).rows).toBe(4);
});
