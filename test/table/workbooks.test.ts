import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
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
