import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findColumn, tableFromRecords } from "../../engine/table/index.js";
import { readNumber } from "../../engine/table/numbers.js";
import { cells, load, loadColumn, notes } from "./files.js";

const SEEDED = { seed: 7, numRuns: 200 };
const read = async (written, options, separator) => cells(await loadColumn(written, options, separator), "x");
const ambiguity = async (...args) => findColumn(await loadColumn(...args), "x").ambiguity;
const fromCells = (written, options) =>
  tableFromRecords(
    written.map((x, id) => ({ id: `r${id}`, x })),
    options,
  );

describe("numbers", () => {
  test.each([
    [
      ["1,234.50", "12"],
      [1234.5, 12],
    ],
    [
      ["1.234,50", "1.200"],
      [1234.5, 1200],
    ],
    [
      ["1 234,5", "2\u202f000", "3\u00a0000"],
      [1234.5, 2000, 3000],
    ],
    [
      ["1'234.50", "2’000"],
      [1234.5, 2000],
    ],
    [
      ["₹12,34,567.50", "₹1,000"],
      [1234567.5, 1000],
    ],
    [
      ["($1,050.00)", "$(5)", "-$2", "$-3", "$ -", "4"],
      [-1050, -5, -2, -3, null, 4],
    ],
    [
      ["12,50 €", "7,- €", "3,10- €"],
      [12.5, 7, -3.1],
    ],
    [
      ["USD 5.50", "6 USD"],
      [5.5, 6],
    ],
    [["R$ 1.200,00"], [1200]],
    [["R 1 200,50"], [1200.5]],
    [["Rs. 1,20,000/-"], [120000]],
    [
      ["1,200.50 CR", "300.00Dr", "5.00"],
      [1200.5, -300, 5],
    ],
    [
      ["3,00+", "2,50-", "\u20115"],
      [3, -2.5, -5],
    ],
    [
      ["1", "#WERT!", "#¡VALOR!", "#SPILL!", "####"],
      [1, null, null, null, null],
    ],
    [
      ["−5", "+3", ".5", "1.5E+3", "1e-05", "-0"],
      [-5, 3, 0.5, 1500, 0.00001, 0],
    ],
    [
      ["12,5 %", "(3 %)", "0"],
      [12.5, -3, 0],
    ],
    [
      ["۱۲۵", "१२", "１２"],
      [125, 12, 12],
    ],
    [
      ["0.30000000000000004", "123456789012345"],
      [0.30000000000000004, 123456789012345],
    ],
    [
      ["1", "-", "n/a", "NULL", "#DIV/0!", "..", "?", "nan"],
      [1, null, null, null, null, null, null, null],
    ],
  ])("%j", async (written, expected) => {
    expect(await read(written)).toEqual(expected);
  });

  test.each([
    [["007", "7"]],
    [["1234567890123456", "1"]],
    [["+447700900123", "+447700900456"]],
    [["12E4", "31E2"]],
    [["1,2,3", "4"]],
    [["3.9", "3.10", "3.11"]],
    [["10-20", "5"]],
    [["1.2.10", "1.3.11"]],
    [["CAD100", "CAD200"]],
    [["RM 101", "RM 102"]],
    [["2 DR", "4 DR"]],
  ])("%j stay text", async (written) => {
    expect(await read(written)).toEqual(written);
  });

  test("a header's name decides nothing", async () => {
    expect((await load(["zip,phone_id", "90210,5551234"])).columns.map(({ type }) => type)).toEqual([
      "number",
      "number",
    ]);
  });

  test("1.234 is settled by the locale, by another column, or not at all", async () => {
    expect(await ambiguity(["1.234", "2.500"], {}, ";")).toMatch(/decimal mark.*--locale/);
    expect(await read(["1.234", "2.500"], { locale: "de" }, ";")).toEqual([1234, 2500]);
    expect(await read(["1.234", "2.500"], { locale: "en_GB" }, ";")).toEqual([1.234, 2.5]);
    expect(cells(await load(["a;x", "0,5;1.234"]), "x")).toEqual([1234]);
  });

  test("in a comma file the point is assumed, aloud", async () => {
    expect(notes(await loadColumn(["1.234"]))).toEqual(['In x, "1.234" is read as 1.234; --locale de makes it 1234.']);
  });

  test("mixed conventions and units are refused, and the other columns stay usable", async () => {
    expect(await ambiguity(["1.5", "2,5"])).toContain("mixes decimal marks");
    expect(await ambiguity(["$5", "€6"])).toContain("mixes units");
    expect(await ambiguity(["5%", "0.06"])).toContain("mixes units");
    expect(await ambiguity(["100.00", "50.00 CR"])).toContain("unclear sign");
    expect(await ambiguity(["5%", "6"])).toContain("mixes units");
    expect(findColumn(await loadColumn(["$5", "€6"]), "id").ambiguity).toBeUndefined();
  });

  test("a stray word makes text, and --type makes it a reported gap", async () => {
    expect(notes(await loadColumn(["1", "2", "closed"]))[0]).toContain(
      '"closed", so it sorts alphabetically; --type x=number',
    );
    const table = await loadColumn(["1", "007", "about 3"], { types: { X: "number" } });
    expect(cells(table, "x")).toEqual([1, 7, null]);
    expect(notes(table, "converted")).toEqual(['In x, 1 cell with no number, such as "about 3", counted as missing.']);
  });

  const LOCALES = ["en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE", "pt-BR", "pl-PL", "ar-EG", "fa-IR", "nl-NL"];
  const STYLES = [
    {},
    { useGrouping: false },
    { style: "currency", currency: "EUR" },
    { style: "currency", currency: "USD", currencySign: "accounting" },
  ];

  test("any amounts, as any locale writes them, come back exactly", async () => {
    const amounts = fc.array(fc.integer({ min: -(10 ** 12), max: 10 ** 12 }), { minLength: 1, maxLength: 8 });
    const property = fc.asyncProperty(
      amounts,
      fc.constantFrom(...LOCALES),
      fc.constantFrom(...STYLES),
      async (cents, locale, style) => {
        const { format } = new Intl.NumberFormat(locale, { minimumFractionDigits: 2, ...style });
        const numbers = cents.map((each) => each / 100);
        expect(cells(await fromCells(numbers.map(format)), "x")).toEqual(numbers);
      },
    );
    await fc.assert(property, { ...SEEDED, numRuns: 500 });
  });

  const figureLike = fc.string({ unit: fc.constantFrom(..."0001234567899.,-$%() €'"), maxLength: 9 });

  test("cells that share a shape are each read as they would be alone", async () => {
    const numeric = figureLike.filter((text) => readNumber(text, ".") !== undefined);
    const property = fc.asyncProperty(fc.array(numeric, { minLength: 1 }), async (written) => {
      const table = await fromCells(written, { locale: "en", types: { x: "number" } });
      expect(cells(table, "x")).toEqual(written.map((text) => readNumber(text, ".").value));
    });
    await fc.assert(property, SEEDED);
  });

  test("cells that turn out to be text come back as written", async () => {
    const property = fc.asyncProperty(
      fc.array(fc.oneof(figureLike, fc.stringMatching(/^[0-9]{10,18}$/)), { minLength: 1 }),
      async (written) => {
        const table = await fromCells(written, { types: { x: "text" } });
        expect(cells(table, "x")).toEqual(written.map((text) => (text.trim() ? text : null)));
      },
    );
    await fc.assert(property, SEEDED);
  });

  test("distinct values and gaps are counted as a Set would", async () => {
    const number = fc.oneof(
      fc.integer({ min: -9, max: 9 }),
      fc.nat(300).map((n) => n / 100),
      fc.constantFrom(null, 1e12, 1 / 3),
    );
    const property = fc.asyncProperty(fc.array(number, { minLength: 1, maxLength: 40 }), async (numbers) => {
      const filled = numbers.filter((each) => each !== null);
      const expected = { distinct: new Set(filled).size, missing: numbers.length - filled.length };
      expect(findColumn(await fromCells(numbers), "x")).toMatchObject(expected);
    });
    await fc.assert(property, SEEDED);
  });
});

describe("dates", () => {
  test.each([
    [
      ["3/14/2024", "4/3/2024"],
      ["2024-03-14", "2024-04-03"],
    ],
    [
      ["14-03-24", "04-03-99"],
      ["2024-03-14", "1999-03-04"],
    ],
    [["03.04.2024"], ["2024-04-03"]],
    [
      ["2024/3/4", "2024年3月5日"],
      ["2024-03-04", "2024-03-05"],
    ],
    [
      ["5 March 2024", "Mar 6, 2024", "07-MAR-24", "Friday, March 8th, 2024"],
      ["2024-03-05", "2024-03-06", "2024-03-07", "2024-03-08"],
    ],
    [
      ["5. März 2024", "6 août 2024", "7 de enero de 2024", "8 Sept 2024", "9 janv. 2024"],
      ["2024-03-05", "2024-08-06", "2024-01-07", "2024-09-08", "2024-01-09"],
    ],
    [
      ["3/14/2024 12:05 AM", "3/14/2024 1:05:09 pm", "N/A"],
      ["2024-03-14T00:05:00", "2024-03-14T13:05:09", null],
    ],
    [
      ["2024-03-31 02:30", "2024-03-31T02:30:00.250"],
      ["2024-03-31T02:30:00", "2024-03-31T02:30:00.25"],
    ],
    [["2024-03-31T23:30:00+02:00"], ["2024-03-31T23:30:00+02:00"]],
    [
      ["2024-03-31T01:00:00+02:00", "2024-03-31T00:00:00Z"],
      ["2024-03-31T01:00:00+02:00", "2024-03-31T00:00:00Z"],
    ],
    [
      ["01/01/2024", "02/02/2024"],
      ["2024-01-01", "2024-02-02"],
    ],
  ])("%j", async (written, expected) => {
    const table = await loadColumn(written);
    expect([findColumn(table, "x").type, cells(table, "x")]).toEqual(["date", expected]);
  });

  test("a day that does not exist is not rolled over", async () => {
    const table = await loadColumn(["2023-02-27", "2023-02-28", "2023-02-30"]);
    expect([findColumn(table, "x").type, notes(table)]).toEqual(["text", [expect.stringContaining("2023-02-30")]]);
  });

  test("day order is settled by the locale, by another column, or not at all", async () => {
    expect(await ambiguity(["03/04/2024"])).toMatch(/day\/month order.*--locale/);
    expect(await ambiguity(["13/04/2024", "04/13/2024"], { locale: "en-GB" })).toContain("day/month order");
    expect(await read(["03/04/2024"], { locale: "en-US" })).toEqual(["2024-03-04"]);
    expect(await read(["03/04/2024"], { locale: "fr" })).toEqual(["2024-04-03"]);
    expect(cells(await load(["sent,x", "25/03/2024,03/04/2024"]), "x")).toEqual(["2024-04-03"]);
  });

  test("--type date reads compact days and Excel's serial numbers", async () => {
    expect(await read(["20240315", "45366"], { types: { x: "date" } })).toEqual(["2024-03-15", "2024-03-15"]);
  });

  test("any days, in any usual format, come back right or are declared ambiguous", async () => {
    const day = fc.date({ min: new Date("1970-01-01"), max: new Date("2025-01-01"), noInvalidDate: true });
    const locale = fc.constantFrom("en-US", "en-GB", "de", "fr", "es", "it", "nl", "sv", "ja");
    const style = fc.constantFrom({}, { dateStyle: "short" }, { dateStyle: "medium" }, { dateStyle: "long" });
    const property = fc.asyncProperty(
      fc.array(day, { minLength: 1, maxLength: 4 }),
      locale,
      style,
      async (days, tag, options) => {
        const written = days.map(new Intl.DateTimeFormat(tag, { timeZone: "UTC", ...options }).format);
        const expected = days.map((each) => each.toISOString().slice(0, 10));
        expect(cells(await fromCells(written, { locale: tag }), "x")).toEqual(expected);
        const unaided = await fromCells(written);
        if (tag !== "sv" && !findColumn(unaided, "x").ambiguity) expect(cells(unaided, "x")).toEqual(expected);
      },
    );
    await fc.assert(property, SEEDED);
  });
});

test("true and false are booleans; yes and no are words", async () => {
  expect(await read(["TRUE", "false", ""])).toEqual([true, false, null]);
  expect(await read(["yes", "no"])).toEqual(["yes", "no"]);
});

test("among words, only unmistakable markers are gaps", async () => {
  expect(await read(["NA", "None", "Nan", "N/A", "NULL", " ", "red"])).toEqual([
    "NA",
    "None",
    "Nan",
    null,
    null,
    null,
    "red",
  ]);
});

test("asIs cleans nothing and says nothing", async () => {
  const table = await load(["shop,sales,cost", 'Quay,"1,200.50",3.5', "quay ,80,", "Total,N/A,3.5"], { asIs: true });
  expect(cells(table, "shop")).toEqual(["Quay", "quay ", "Total"]);
  expect(cells(table, "sales")).toEqual(["1,200.50", "80", "N/A"]);
  expect([cells(table, "cost"), table.notes]).toEqual([[3.5, null, 3.5], []]);
});

test("a two-digit year that may come first is settled by the locale", async () => {
  const written = ["24-03-15", "24-03-16", "24-04-01"];
  expect(await ambiguity(written)).toContain("day/year order");
  expect(await read(written, { locale: "ja" })).toEqual(["2024-03-15", "2024-03-16", "2024-04-01"]);
  expect(await read(written, { locale: "en-GB" })).toEqual(["2015-03-24", "2016-03-24", "2001-04-24"]);
  expect(await read(["31/12/21", "31/12/22", "31/12/23"])).toEqual(["2021-12-31", "2022-12-31", "2023-12-31"]);
});

test.each(["3 maj 2024", "3 maja 2024", "3 мая 2024", "3 Mayıs 2024"])("%s is a date", async (written) => {
  expect(await read([written])).toEqual(["2024-05-03"]);
});

test("single letters keep their case, unless they are a pair of answers", async () => {
  expect(await read(["q", "Q", "m", "M"])).toEqual(["q", "Q", "m", "M"]);
  expect(await read(["M", "F", "m", "M"])).toEqual(["M", "F", "M", "M"]);
});
