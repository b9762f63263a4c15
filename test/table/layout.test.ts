import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { findColumn, loadTable } from "../../engine/table/index.js";
import { cells, contents, load, notes } from "./files.js";

const CLEAN = ["shop,town,units", "Quay,Hull,12", "Mill,York,30", "Park,Bath,7"];
const [HEADER, ...RECORDS] = CLEAN;
const EXPECTED = { shop: ["Quay", "Mill", "Park"], town: ["Hull", "York", "Bath"], units: [12, 30, 7] };
const using = (separator) => CLEAN.map((line) => line.replaceAll(",", separator));

describe("the same table, saved another way", () => {
  test.each([
    ["semicolons", using(";")],
    ["tabs", using("\t")],
    ["bars", using("|")],
    ["a space after each comma", using(", ")],
    ["quotes after a space", using('", "').map((line) => `"${line}"`)],
    ["a sep= line", ["sep=^", ...using("^")]],
    ["Windows line ends", CLEAN.join("\r\n")],
    ["old Mac line ends", CLEAN.join("\r")],
    ["mixed line ends", `${HEADER}\r\n${RECORDS[0]}\n${RECORDS[1]}\r${RECORDS[2]}\r\n`],
    ["blank rows", ["", HEADER, "", RECORDS[0], ",,", " , , ", ...RECORDS.slice(1), "", ""]],
    ["hundreds of blank rows first", [...Array(300).fill(",,"), ...CLEAN]],
    ["a trailing separator", CLEAN.map((line) => `${line},`)],
    ["a trailing separator on records only", [HEADER, ...RECORDS.map((line) => `${line},`)]],
    ["an empty margin", [",Stock,,", ",,,", ...CLEAN.map((line) => `,${line}`)]],
    ["a title", ["Stock report", ...CLEAN]],
    ["a padded title", ["Stock report,,", "March 2024,,", ",,", ...CLEAN]],
    ["a title with commas", ["Stock, by shop, March", "", ...CLEAN]],
    ["a title with commas over semicolons", ["Stock, by shop", ...using(";")]],
    ["facts above", ["Account,4471", "Printed,2024-03-01", ...CLEAN]],
    ["facts above, as wide as the table", ["From:,2024-01-01,2024-03-01", "", ...CLEAN]],
    ["facts in two columns of their own", ["Account,Main,Currency,EUR", "Number,4471,Balance,12.50", "", ...CLEAN]],
    ["facts under names", ["Account,From,To", "4471,2024-01-01,2024-02-01", "", ...CLEAN]],
    ["twenty facts", [...Array(20).fill("Setting,on"), "", ...CLEAN]],
    ["dashes under the header", [HEADER, "----,----,---:", ...RECORDS]],
    ["page numbers", [HEADER, RECORDS[0], "Page 1 of 2,,", HEADER, ...RECORDS.slice(1), "Page 2 of 2,,"]],
    ["numbered footnotes", [...CLEAN, "1) provisional,,", "2) revised,,"]],
    ["balances below", [...CLEAN, "", "Opening balance,,100", "Closing balance,,149"]],
    ["comment lines", ["# stock, by shop", HEADER, RECORDS[0], "# checked", ...RECORDS.slice(1)]],
    ["a row of units", [HEADER, ",,pcs", ...RECORDS]],
    ["the header on every page", [HEADER, RECORDS[0], HEADER, ...RECORDS.slice(1)]],
    ["footnotes", [...CLEAN, "", "Source: stock system", "* provisional"]],
    ["a padded footnote", [...CLEAN, "Note: counted in March,,"]],
    ["a footnote with commas", [...CLEAN, "", "Source: stock system, March, provisional, unaudited"]],
    ["a footnote under the total", [...CLEAN, "Total,,49", "Checked twice,,"]],
    ["a row count", [...CLEAN, "(3 rows)"]],
    ["a second table", [...CLEAN, "", "Staff", "name,role,hours", "A,clerk,20"]],
    ["UTF-16 with a mark", iconv.encode(CLEAN.join("\n"), "utf16be", { addBOM: true })],
  ])("%s", async (_, content) => {
    expect(contents(await load(content))).toEqual(EXPECTED);
  });
});

describe("facts around a table of two columns", () => {
  const PAIRS = ["shop,units", "Quay,12", "Mill,30", "Park,7"];

  test.each([
    [["Account,Main", "Number,4471", "", ...PAIRS]],
    [["Account,Main", "Number,4471", "Balance,120.50", "", ...PAIRS]],
    [["Report:,Stock", "Date:,2024-03-01", "Rows:,3", ...PAIRS]],
    [[...PAIRS, "", "Record count,3", "Source:,stock system"]],
  ])("%j", async (lines) => {
    expect(contents(await load(lines))).toEqual({ shop: EXPECTED.shop, units: EXPECTED.units });
  });

  test("a table of words", async () => {
    const table = await load(["Report,Staff", "Date,2024-03-01", "", "name,role", "A,clerk", "B,cook"]);
    expect(contents(table)).toEqual({ name: ["A", "B"], role: ["clerk", "cook"] });
  });

  test("a blank row after every record sets nothing apart", async () => {
    const table = await load(["shop,units", "Dock,closed", ...PAIRS.slice(1)].join("\r\r\n"));
    expect(cells(table, "units")).toEqual(["closed", "12", "30", "7"]);
  });
});

test("a second table under the same years is left out", async () => {
  const table = await load(["shop,2023,2024", "Quay,12,13", "Mill,30,31", "", "staff,2023,2024", "A,20,21"]);
  expect(cells(table, "2023")).toEqual([12, 30]);
});

test("a semicolon file with commas on every line", async () => {
  const table = await load(["item, kind;price, net", "nut, brass;1,5", "bolt, steel;2,25"]);
  expect(cells(table, "price, net")).toEqual([1.5, 2.25]);
});

test("whatever is left out is reported", async () => {
  expect(notes(await load(["Stock report", ...CLEAN, HEADER, "", "Source: stock system"]))).toEqual([
    "The header is read from row 2; --header-row changes that.",
    'Left out 1 repeated header ("shop"); --keep-rows 6 changes that.',
    'Left out 1 remark ("Source: stock system"); --keep-rows 8 changes that.',
  ]);
});

test("--header-row overrides the search, and reaches a second table", async () => {
  const lines = [...CLEAN, "", "Staff", "name,role,hours", "A,clerk,20"];
  expect(notes(await load(lines))).toContain("Left out another table from row 7; --header-row 7 reads it.");
  expect(contents(await load(lines, { headerRow: 7 }))).toEqual({ name: ["A"], role: ["clerk"], hours: [20] });
});

test("records that only look like something else are kept", async () => {
  for (const last of ["Old Town,,", "Note Taker,,", "Books: The Corner Shop of Old Town,,", "Books: Two,Ayr,"]) {
    expect((await load([...CLEAN, last])).rows).toBe(4);
  }
  expect((await load([HEADER, RECORDS[0], "", "Dock,Ayr,closed", ...RECORDS.slice(1)])).rows).toBe(4);
  expect((await load(["a,b", "", "x,y", "z,w"])).rows).toBe(2);
  expect((await load([HEADER, "Dock,Ayr,closed", ...RECORDS])).rows).toBe(4);
});

describe("headers", () => {
  const names = async (lines, options) => (await load(lines, options)).columns.map(({ name }) => name);

  test("blank ones are numbered", async () => {
    expect(await names([",score", "a,1", "b,2"])).toEqual(["column_1", "score"]);
    expect(await names([",name,town", "a,b,c", "d,e,f"])).toEqual(["column_1", "name", "town"]);
    expect(await names(["name,town,", "a,b,c", "d,e,f"])).toEqual(["name", "town", "column_3"]);
  });

  test("years, dates and series are headers", async () => {
    expect(await names(["shop,2023,2024", "Quay,15,18"])).toEqual(["shop", "2023", "2024"]);
    expect(await names(["shop,2024-01-31", "Quay,15"])).toEqual(["shop", "2024-01-31"]);
    expect(await names(["shop,1,2,3", "Quay,15,8,4"])).toEqual(["shop", "1", "2", "3"]);
  });

  test("a file without one loses no record", async () => {
    const table = await load(RECORDS);
    expect(cells(table, "column_3")).toEqual([12, 30, 7]);
    expect(notes(table)[0]).toContain("--header-row 1");
    expect((await load(["a,b", "c,d"], { headerRow: 0 })).rows).toBe(2);
  });

  test("group names above repeated ones are joined to them", async () => {
    const lines = [",2023,,2024,", "shop,plan,actual,plan,actual", "Quay,1,2,3,4"];
    expect(await names(lines)).toEqual(["shop", "2023 plan", "2023 actual", "2024 plan", "2024 actual"]);
  });

  test.each([
    ["shop,Sales,,Cost,", ",2023,2024,2023,2024"],
    [",Sales,,Cost,", "shop,2023,2024,2023,2024"],
  ])("years under group names are no record: %s", async (...header) => {
    const expected = ["shop", "Sales 2023", "Sales 2024", "Cost 2023", "Cost 2024"];
    expect(await names([...header, "Quay,1,2,3,4"])).toEqual(expected);
  });

  test("repeated ones stay reachable, and the bare name says why it is not", async () => {
    const table = await load(["amount,Amount,amount_1", "1,2,3"]);
    expect(contents(table)).toEqual({ amount_2: [1], Amount_3: [2], amount_1: [3] });
    expect(() => findColumn(table, "AMOUNT")).toThrow("duplicate column name: use one of amount_2, Amount_3");
  });
});

describe("one column", () => {
  test.each([
    [
      ["amount", "1,250.50", "980", "12,000"],
      [1250.5, 980, 12000],
    ],
    [
      ["amount", "1,5", "2,25"],
      [1.5, 2.25],
    ],
    [
      ["amount", '"1,250.50"', '"2,000.25"'],
      [1250.5, 2000.25],
    ],
    [
      ["Sales report", "", "amount", "5", "6"],
      [5, 6],
    ],
    [
      ["place", "Hull, UK", "Cork, Ireland"],
      ["Hull, UK", "Cork, Ireland"],
    ],
  ])("%j", async (lines, expected) => {
    expect(Object.values(contents(await load(lines)))).toEqual([expected]);
  });
});

test("a short row is padded and reported", async () => {
  const table = await load([HEADER, "Quay,Hull", ...RECORDS.slice(1)]);
  expect(cells(table, "units")).toEqual([null, 30, 7]);
  expect(notes(table, "layout")).toEqual(["Too few cells in 1 row (first in row 2): the last ones are missing."]);
});

test("quoted line breaks and multi-byte letters survive the joins between pieces", async () => {
  const written = Array.from({ length: 12_000 }, (_, row) => `é€ "${row}"\nline${"é".repeat(row % 7)}`);
  const lines = written.map((text, row) => `${row},"${text.replaceAll('"', '""').replace("\n", "\r\n")}"`);
  const progress = [];
  const table = await load(["id,text", ...lines].join("\r\n"), { onProgress: (fraction) => progress.push(fraction) });
  expect(cells(table, "text")).toEqual(written);
  expect(progress.length).toBeGreaterThan(5);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBe(1);
});

describe("encodings", () => {
  test.each([
    ["windows-1252", "Café"],
    ["windows-1252", "Müller Straße"],
    ["windows-1252", "São João"],
    ["windows-1252", "£5 off"],
    ["windows-1252", "Peñíscola"],
    ["windows-1252", "Ærø Ålborg"],
    ["windows-1252", "Crème à 5 €"],
    ["windows-1251", "Продажи по магазинам за первый квартал"],
    ["shift_jis", "東京の店舗における売上の合計です"],
  ])("%s: %s", async (encoding, text) => {
    const table = await load(iconv.encode(`name,units\n${text},4\n`, encoding));
    expect(cells(table, "name")).toEqual([text]);
    expect(notes(table, "encoding")[0]).toContain("--encoding");
  });

  test("--encoding settles it", async () => {
    const table = await load(iconv.encode("name,units\nŁódź,4\n", "windows-1250"), { encoding: "windows-1250" });
    expect([cells(table, "name"), notes(table)]).toEqual([["Łódź"], []]);
  });
});

describe("refusals", () => {
  test.each([
    ["nothing", "", "The file is empty."],
    ["only blanks", "\n ,\n\n", "The file is empty."],
    ["only a header", HEADER, "The table has no rows."],
    ["a long row", [...CLEAN, "Dock,Ayr,1,250", ...RECORDS], "Row 5 has 4 cells but the header has 3"],
    ["long rows throughout", ["shop,sales", "Quay,1,250", "Mill,2,400"], "Row 2 has 3 cells but the header has 2"],
    ["an unclosed quote", [HEADER, 'Quay,"Hull,12', ...RECORDS], "Row 2 has an unclosed quote"],
    ["a quote closed rows later", [HEADER, 'Quay,"Hull,12', 'Mill,"York",30'], "Row 2 has an unclosed quote"],
    ["stray quotes without end", `a,b\n1,"${'" x'.repeat(1_000_000)}`, "Row 2 has an unclosed quote"],
    ["a picture", Buffer.from("89504e470d0a1a0a0000000d4948445200000001000000010806000000", "hex"), "not text"],
    ["UTF-16 with no mark", iconv.encode(CLEAN.join("\n"), "utf-16le"), "pass --encoding"],
    ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), "an old .xls"],
    ["a web page", "<!doctype html><table><tr><td>1,2</td></tr></table>", "HTML"],
    ["too many columns", [Array(5001).fill("a").join(), "1"], "The limit is 5,000 columns"],
    ["an endless row", `a,b\n1,"${"x".repeat(2_100_000)}`, "2,000,000 characters in a row"],
  ])("%s", async (_, content, message) => {
    await expect(load(content)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining(message),
    });
  });

  test.each([
    [{ locale: "nowhere!" }, "--locale takes"],
    [{ encoding: "klingon" }, "--encoding takes"],
    [{ headerRow: 9 }, "Row 9 is empty"],
    [{ headerRow: -1 }, "--header-row takes"],
    [{ sheet: "Data" }, "--sheet is for xlsx"],
    [{ types: { unit: "text" } }, 'Did you mean "units"?'],
    [{ types: { units: "money" } }, "--type takes"],
    [{ types: { town: "number" } }, "No cell of town is a number"],
  ])("%j", async (options, message) => {
    await expect(load(CLEAN, options)).rejects.toThrow(message);
  });

  test("a missing file and a folder", async () => {
    await expect(loadTable("absent.csv")).rejects.toThrow("Cannot read absent.csv: no such file.");
    await expect(loadTable(".")).rejects.toThrow("it is a folder");
  });
});
