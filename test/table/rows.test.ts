import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { addRowFlags, rowOptions } from "../../addons/cli/reading-flags.js";
import { tableFromRecords } from "../../engine/table/index.js";
import { cells, contents, load, notes } from "./files.js";

const HEADER = "day,shop,units,paid";
const RECORDS = ["2024-01-05,Quay,12,9.5", "2024-01-06,Mill,30,4", "2024-01-07,Park,7,1.25"];
const EXPECTED = contents(await load([HEADER, ...RECORDS]));

describe("rows that are no records", () => {
  test.each([
    ["descriptions", [HEADER, "Day of sale,Name of shop,Units sold,Amount paid", ...RECORDS], "label row"],
    ["tags", [HEADER, "#date,#org,#count,#value", ...RECORDS], "label row"],
    ["types, then units", [HEADER, "date,string,int,float", ",,pcs,EUR", ...RECORDS], "label row"],
    ["padded section names", [HEADER, "Pending,,,", RECORDS[0], "", "Posted,,,", ...RECORDS.slice(1)], "section name"],
    ["a section far down", [HEADER, ...RECORDS.slice(0, 2), "Week two", RECORDS[2]], "section name"],
    ["a total's label in front", [HEADER, ...RECORDS, "Totals,,,49,14.75"], "total row"],
    ["a total's label in a column with no header", [`${HEADER},`, ",,49,14.75,Grand total", ...RECORDS], "total row"],
  ])("%s", async (_, lines, noun) => {
    const table = await load(lines);
    expect(contents(table)).toEqual(EXPECTED);
    expect(notes(table)[0]).toMatch(new RegExp(`^Left out \\d ${noun}.*--keep-rows \\d`));
  });

  test.each([
    ["a name alone", ["shop,town,units", "North,,", "Quay,Hull,12", "Mill,York,30"], "section name"],
    ["a word or two for figures", ["shop,units,paid", "Dock,closed,due", "Quay,12,9", "Mill,30,4"], "label row"],
  ])("%s may be a record, so it is kept with a warning", async (_, lines, noun) => {
    const table = await load(lines);
    expect(table.rows).toBe(3);
    expect(notes(table)[0]).toMatch(new RegExp(`possible ${noun}.*--skip-rows 2 `));
    const [skipped, kept] = [await load(lines, { skipRows: [2] }), await load(lines, { keepRows: [2] })];
    expect([skipped.rows, notes(skipped), kept.rows, notes(kept, "layout")]).toEqual([2, [], 3, []]);
  });
});

describe("the user decides", () => {
  const lines = ["Stock", "", "shop,units", ",pcs", "Quay,12", "", "Mill,30", "Total,42", "Source: till"];

  test("the numbers in the notes are the ones that the options take", async () => {
    const named = notes(await load(lines)).flatMap((text) => /--keep-rows (\d+)/.exec(text)?.[1] ?? []);
    expect(named.toSorted()).toEqual(["4", "8", "9"]);
    expect(cells(await load(lines, { keepRows: [8] }), "units")).toEqual([12, 30, 42]);
    expect(cells(await load(lines, { keepRows: [9] }), "shop")).toEqual(["Quay", "Mill", "Source: till"]);
    expect((await load(lines, { keepRows: "all" })).rows).toBe(5);
  });

  test("a row that cannot be read can be skipped, far down a file too", async () => {
    const rows = Array.from({ length: 20_000 }, (_, row) => (row === 19_000 ? "a,1,250" : `shop ${row},1`));
    await expect(load(["shop,units", ...rows])).rejects.toThrow(/Row 19002 .*--skip-rows/);
    expect((await load(["shop,units", ...rows], { skipRows: [19_002] })).rows).toBe(19_999);
  });

  test("a row that the file lacks cannot be skipped", async () => {
    await expect(load(lines, { skipRows: [99] })).rejects.toThrow("There is no row 99");
    await expect(tableFromRecords([{ a: 1 }], { skipRows: [2] })).rejects.toThrow("There is no row 2");
  });

  test("objects are numbered from 1", async () => {
    const records = Object.entries({ Dock: 5, Quay: 12, Mill: 30, Total: 42 }).map(([shop, units]) => ({
      shop,
      units,
    }));
    expect(cells(await tableFromRecords(records, { skipRows: [1] }), "units")).toEqual([12, 30]);
    expect(cells(await tableFromRecords(records, { skipRows: [1], keepRows: [4] }), "units")).toEqual([12, 30, 42]);
  });

  test("flags", () => {
    const quiet = () => new Command().exitOverride().configureOutput({ writeErr() {} });
    const parse = (...args) => rowOptions(addRowFlags(quiet()).parse(args, { from: "user" }).opts());
    expect(parse()).toEqual({});
    expect(parse("--columns", "4-5", "--latest-year", "1999")).toEqual({ columns: [4, 5], latestYear: 1999 });
    expect(parse("--keep-rows", "all", "--skip-rows", "2,5-7", "--skip-rows", "9")).toEqual({
      keepRows: "all",
      skipRows: [2, 5, 6, 7, 9],
    });
    for (const bad of ["0", "7-5", "all", "", "1-99999999"])
      expect(() => parse("--skip-rows", bad)).toThrow("row numbers");
  });
});

describe("quotes", () => {
  const filler = Array.from({ length: 9000 }, (_, row) => `item ${row}`);

  test.each([
    ["a quote that is never closed", ['"Tin Harbour', "Low Tide"]],
    ["quotes in two rows that seem to pair up", ['"Tin Harbour', "Low Tide", 'Pipe 12"']],
    ["a quoted word far down", [...filler, '"Tin" Harbour, again']],
  ])("in a tab file, %s is text", async (_, titles) => {
    const table = await load(["id\ttitle\tminutes", ...titles.map((title, id) => `${id}\t${title}\t9`)]);
    expect([cells(table, "title"), notes(table)]).toEqual([titles, [expect.stringContaining("ordinary characters")]]);
  });

  test("a tab file with proper quotes keeps its line breaks and tabs", async () => {
    const table = await load(["id\ttitle\tminutes", '1\t"Tin\nHarbour"\t9', '2\t"a\tb\n""c"""\t8', "3\tTide\t7"]);
    expect(cells(table, "title")).toEqual(["Tin\nHarbour", 'a\tb\n"c"', "Tide"]);
  });

  test.each([",", ";", "\t"])("backslashes escape quotes and themselves, between %j", async (separator) => {
    const items = [...filler.map((item) => `${item}"\\`), 'say "a", then', "C:\\"];
    const rows = items.map((item, id) => `"${id}"${separator}"${item.replace(/["\\]/g, "\\$&")}"`);
    expect(cells(await load([`id${separator}item`, ...rows]), "item")).toEqual(items);
  });

  test("in a file with doubled quotes, a backslash is a backslash", async () => {
    expect(cells(await load(["id,path", '1,"C:\\"', '2,"\\\\host ""a"""']), "path")).toEqual(["C:\\", '\\\\host "a"']);
  });
});

test("a first record of readings under a limit is no row of labels", async () => {
  const table = await load(["site,lead,zinc", "Weir,<0.5,<0.1", "Ford,2.5,1", "Mill,3,2", "Quay,4,2"]);
  expect(cells(table, "site")).toEqual(["Weir", "Ford", "Mill", "Quay"]);
  expect(notes(table, "layout")).toEqual([]);
});
