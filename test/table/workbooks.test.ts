import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { findColumn } from "../../engine/table/index.js";
import { cells, contents, load, notes } from "./files.js";

const link = (type, target, id = type) => `<Relationship Id="${id}" Type="urn:x/${type}" Target="${target}"/>`;
const links = (...all) => `<Relationships>${all.join("")}</Relationships>`;
/** A number, a text, or a cell's XML. No cell or row has an address. */
const cell = (value) =>
  typeof value === "number"
    ? `<c><v>${value}</v></c>`
    : value.startsWith("<")
      ? value
      : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const sheet = (rows) =>
  `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`;

function workbook(rows, { format = "General", settings = "", parts = {} } = {}) {
  const custom = typeof format === "string" ? `<numFmt numFmtId="164" formatCode='${format}'/>` : "";
  const files = {
    "_rels/.rels": links(link("officeDocument", "book/main.xml")),
    "book/main.xml": `<x:workbook><x:workbookPr ${settings}/><x:sheets><x:sheet name="Chart" q:id="chartsheet"/>
      <x:sheet name="Old" state="veryHidden" q:id="old"/><x:sheet name="Data" q:id="worksheet"/></x:sheets></x:workbook>`,
    "book/_rels/main.xml.rels": links(
      link("chartsheet", "chart.xml"),
      link("worksheet", "old.xml", "old"),
      link("worksheet", "../Data.xml"),
      link("styles", "styles.xml"),
      link("sharedStrings", "/book/strings.xml"),
    ),
    "book/old.xml": sheet([
      ["a", "b"],
      [1, 2],
    ]),
    "data.xml": sheet(rows),
    "book/styles.xml": `<styleSheet><numFmts>${custom}</numFmts><cellXfs><xf/><xf numFmtId="${custom ? 164 : format}"/></cellXfs></styleSheet>`,
    ...parts,
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
}

const readCell = async (xml, options) =>
  cells(
    await load(
      workbook(
        [
          ["id", "x"],
          ["a", xml],
        ],
        options,
      ),
      { headerRow: 1 },
    ),
    "x",
  )[0];

test.each([
  ["ddmmyy", 45366, "2024-03-15"],
  ["[$-407]d. mmmm yyyy;@", 45366, "2024-03-15"],
  ['yyyy"年"m"月"', 45366, "2024-03-15"],
  ["mmm", 45366, "2024-03-15"],
  [31, 45366, "2024-03-15"],
  [14, 1, "1900-01-01"],
  ["h:mm AM/PM", 45366.75, "2024-03-15T18:00:00"],
  [20, 0.385416666, "09:15:00"],
  [46, 1.5, "36:00:00"],
  ["[mm]:ss", -0.25, "-06:00:00"],
  ["mm:ss.00", 83.25 / 86_400, "00:01:23.250"],
  ["00000", 2135, "02135"],
  ["000\\-00\\-0000", 1234567, "001-23-4567"],
  ["000", 12345, 12345],
  ['0 "days"', 14, 14],
  ["0.0\\ \\m", 14, 14],
  ["[Red]General", 14, 14],
  ["#,##0*d", 14, 14],
  ["0.00E+00", 14, 14],
  [4, 14, 14],
])("in the format %s, %d is %j", async (format, value, expected) => {
  expect(await readCell(`<c s="1"><v>${value}</v></c>`, { format })).toBe(expected);
});

test.each([
  ["1", "2028-03-16"],
  ["true", "2028-03-16"],
  ["false", "2024-03-15"],
])("date1904=%s", async (flag, expected) => {
  expect(await readCell('<c s="1"><v>45366</v></c>', { format: 14, settings: `date1904="${flag}"` })).toBe(expected);
});

test.each([
  ['<c t="d"><v>2024-03-31T02:30:00</v></c>', "2024-03-31T02:30:00"],
  ['<c t="d"><v>2024-03-31T00:00:00.000Z</v></c>', "2024-03-31"],
  ['<c t="d"><v>09:15:00</v></c>', "09:15:00"],
  ['<c t="s"><v>1</v></c>', "Salt & Tide\nRoad"],
  ['<c t="str"><f>A1</f><v>Quay</v></c>', "Quay"],
  ['<c t="e"><v>#SPILL!</v></c>', null],
  ["<c><f>1+1</f><v/></c>", null],
])("%s is %j", async (xml, expected) => {
  const runs = "<r><t>Salt &amp; </t></r> <r><t>Tide_x000A_Road</t></r><rPh><t>reading</t></rPh>";
  expect(await readCell(xml, { parts: { "book/strings.xml": `<sst><si><t/></si><si>${runs}</si></sst>` } })).toBe(
    expected,
  );
});

const STOCK = [
  ["shop", "units"],
  ["Quay", 12],
  ["Mill", 30],
];
const EXPECTED = { shop: ["Quay", "Mill"], units: [12, 30] };

test("a chart and a hidden sheet are passed over, and the hidden one can be asked for", async () => {
  const table = await load(workbook(STOCK));
  expect([contents(table), notes(table)]).toEqual([EXPECTED, [expect.stringContaining('"Old" (hidden)')]]);
  expect(contents(await load(workbook(STOCK), { sheet: "old" }))).toEqual({ a: [1], b: [2] });
});

test("a declared table is read without what stands beside it, unless the header's row is given", async () => {
  const rows = [["x", "y", "z", "w"], ...STOCK.map((row) => ["side", ...row, 5]), ["end", "of", "list", 1]];
  const parts = { "_rels/data.xml.rels": links(link("table", "t.xml")), "t.xml": '<table ref="B2:C4"/>' };
  const table = await load(workbook(rows, { parts }), { sheet: "Data" });
  expect([contents(table), notes(table)]).toEqual([EXPECTED, [expect.stringContaining("B2:C4")]]);
  expect(await load(workbook(rows, { parts }), { headerRow: 1 })).toMatchObject({ rows: 4, columns: { length: 4 } });
});

test("a sheet that is cut short, or a missing part, is refused rather than read in part", async () => {
  await expect(load(workbook([], { parts: { "data.xml": sheet(STOCK).slice(0, -60) } }))).rejects.toThrow("damaged");
  await expect(load(workbook([...STOCK, ['<c t="s"><v>0</v></c>', 1]]))).rejects.toThrow("damaged");
});

const saved = async (rows, options) => load(await writeXlsxFile(rows).toBuffer(), options);
const shownAs = async (...formats) =>
  findColumn(
    await saved([["id", "x"], ...formats.map((format, at) => [`r${at}`, { value: 0.5 + at, type: Number, format }])]),
    "x",
  );

test.each([
  [["[$€-2] #,##0.00", '#,##0\\ "€"'], "€"],
  [['_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$#,##0"], "$"],
  [['0.0 "kg"', "0.0"], "kg"],
  [["0%", "0.00%"], "fraction"],
  [['0.0,"K"', '0.0,,"M"'], undefined],
  [["[$-409]#,##0.00", "[Red]0.0"], undefined],
])("the formats %j give the unit %s", async (formats, unit) => {
  const column = await shownAs(...formats);
  expect([column.unit, column.ambiguity]).toEqual([unit, undefined]);
});

test.each([
  ["[$€-2] #,##0.00", "[$¥-411]#,##0"],
  ['"£"0.00', "$0.00"],
  ['0 "kg"', '0 "lb"'],
  ["0%", "$0.00"],
])("the formats %s and %s are refused together", async (...formats) => {
  expect((await shownAs(...formats)).ambiguity).toContain("mixes units");
});

const twoRows = (value) => ({ value, rowSpan: 2 });

test("a merged year belongs to each row, and a merged amount is counted once", async () => {
  const rows = [
    ["item", "year", "paid"],
    ["hoe", twoRows(2023), twoRows(40)],
    ["saw", null, null],
    ["axe", 2024, 9],
  ];
  expect(contents(await saved(rows))).toMatchObject({ year: [2023, 2023, 2024], paid: [40, null, 9] });
});

test("a copy that the writer left under a merged amount is not counted", async () => {
  const merge = '<mergeCells><mergeCell ref="B2:B3"/></mergeCells></worksheet>';
  const xml = sheet([
    ["item", "paid"],
    ["hoe", 40],
    ["saw", 40],
    ["axe", 9],
  ]).replace("</worksheet>", merge);
  expect(cells(await load(workbook([], { parts: { "data.xml": xml } })), "paid")).toEqual([40, null, 9]);
});

test("any other merged number is refused, and each flag does what the refusal says", async () => {
  const rows = [
    ["item", "x", "units"],
    ["hoe", twoRows(12), 1],
    ["saw", null, 2],
    ["axe", 14, 4],
  ];
  expect(findColumn(await saved(rows), "x").ambiguity).toMatch(/x=number counts it once.*x=text gives it to each/);
  expect(cells(await saved(rows, { types: { x: "number" } }), "x")).toEqual([12, null, 14]);
  expect(cells(await saved(rows, { types: { x: "text" } }), "x")).toEqual(["12", "12", "14"]);
});

test("a merged label fills its rows in a table with no numbers", async () => {
  const rows = [
    ["team", "name"],
    [twoRows("North"), "Ann"],
    [null, "Bo"],
    ["South", "Cy"],
  ];
  expect(cells(await saved(rows), "team")).toEqual(["North", "North", "South"]);
});
