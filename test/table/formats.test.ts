import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { cells, contents, load, notes } from "./files.js";

const EXPECTED = { shop: ["Quay", "Mill"], units: [12, 30] };

describe("JSON", () => {
  const records = '[{"shop":"Quay","units":12},{"units":30,"shop":"Mill"}]';

  test.each([
    ["records", records],
    ["lines", '{"shop":"Quay","units":12}\r\n\r\n{"shop":"Mill","units":"30"}\r\n'],
    ["wrapped records", `{"count":2,"items":${records}}`],
    ["records wrapped twice", `{"meta":{"count":2},"result":{"items":${records}}}`],
    ["described columns and rows", '{"columns":[{"name":"shop"},{"name":"units"}],"rows":[["Quay",12],["Mill",30]]}'],
    ["rows", '[["shop","units"],["Quay",12],["Mill",30]]'],
    ["columns", '{"shop":["Quay","Mill"],"units":[12,30]}'],
    ["pandas' default", '{"shop":{"0":"Quay","1":"Mill"},"units":{"0":12,"1":30}}'],
    ["pandas' split", '{"columns":["shop","units"],"index":[0,1],"data":[["Quay",12],["Mill",30]]}'],
  ])("%s", async (_, text) => {
    expect(contents(await load(text, {}, "export.txt"))).toEqual(EXPECTED);
  });

  test("long ids, nested objects, NaN and __proto__", async () => {
    const table = await load(
      '[{"id":7301948265019283741,"at":{"town":"NaN 1234567890123456"},"__proto__":1,"v":NaN,"tags":["a"]}]',
    );
    expect(table.columns.map(({ name }) => [name, ...cells(table, name)])).toEqual([
      ["id", "7301948265019283741"],
      ["at.town", "NaN 1234567890123456"],
      ["__proto__", 1],
      ["v", null],
      ["tags", '["a"]'],
    ]);
  });

  test("a number is a number in every locale", async () => {
    expect(cells(await load('[{"x":1.234},{"x":"2,5"}]', { locale: "de" }), "x")).toEqual([1.234, 2.5]);
  });

  test.each([
    ['{"a":1}\n{"a":}', "Line 2 is not valid JSON"],
    ["[1,2]", "Record 1 is not an object"],
    ["[]", "no rows"],
    [`{"a":${records},"b":${records}}`, 'several tables ("a", "b")'],
    [`[{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}]`, "nested too deeply"],
    [`${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`, "nested too deeply"],
  ])("refusal %#", async (text, message) => {
    await expect(load(text, {}, "table.json")).rejects.toThrow(message);
  });
});

describe("xlsx", () => {
  const STOCK = [
    ["shop", "units"],
    ["Quay", 12],
    ["Mill", 30],
  ];
  const workbook = (sheets) =>
    writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

  async function edited(change) {
    const parts = unzipSync(await workbook({ Stock: STOCK }));
    const name = "xl/worksheets/sheet1.xml";
    return zipSync({ ...parts, [name]: strToU8(change(strFromU8(parts[name]))) });
  }

  test("the first sheet with a table is read, and the others are listed", async () => {
    const bytes = await workbook({ Cover: [["Read me"]], Stock: STOCK, Staff: [["name"], ["A"]] });
    const table = await load(bytes);
    expect([contents(table), notes(table)]).toEqual([
      EXPECTED,
      ['Sheet "Stock" is read; --sheet picks another: "Cover", "Staff".'],
    ]);
    expect(contents(await load(bytes, { sheet: "staff" }))).toEqual({ name: ["A"] });
    expect(contents(await load(bytes, { sheet: "2" }))).toEqual(EXPECTED);
    await expect(load(bytes, { sheet: "Sales" })).rejects.toThrow(
      'No sheet "Sales". Sheets: "Cover", "Stock", "Staff".',
    );
  });

  test("dates, times, booleans and codes", async () => {
    const at = (iso) => ({ value: new Date(iso), type: Date, format: "yyyy-mm-dd hh:mm" });
    const rows = [
      ["at", "ok", "code"],
      [at("2024-03-31T23:10:00Z"), true, "007"],
      [at("2024-04-01T00:00:00Z"), false, 7],
    ];
    expect(contents(await load(await workbook({ Log: rows })))).toEqual({
      at: ["2024-03-31T23:10:00", "2024-04-01"],
      ok: [true, false],
      code: ["007", "7"],
    });
  });

  test("a cover sheet of facts is passed over", async () => {
    const About = [
      ["Report", "Stock"],
      ["Rows", 2],
    ];
    expect(contents(await load(await workbook({ About, Stock: STOCK })))).toEqual(EXPECTED);
  });

  test("a duration of over a day is no date", async () => {
    const rows = [1.5, 0.25].map((value, id) => [id, { value, type: Number, format: "[h]:mm" }]);
    const table = await load(await workbook({ Log: [["id", "worked"], ...rows] }));
    expect(cells(table, "worked")).toEqual(["36:00:00", "06:00:00"]);
  });

  test("a label merged down a column belongs to each row", async () => {
    const rows = [
      ["region", "units"],
      [{ value: "North", rowSpan: 2 }, 1],
      [null, 2],
      ["South", 4],
    ];
    const table = await load(await workbook({ Cover: [["Read me"]], Stock: rows }));
    expect(cells(table, "region")).toEqual(["North", "North", "South"]);
  });

  test("a stray cell in the far corner is refused before the sheet is filled in", async () => {
    const far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    await expect(load(await edited((xml) => xml.replace("</sheetData>", far)))).rejects.toThrow("cells in a workbook");
  });

  test("a workbook that would unpack past the limit is refused unopened", async () => {
    const bytes = Buffer.from(zipSync({ "xl/workbook.xml": new Uint8Array(300_000) }, { level: 0 }));
    bytes.writeUInt32LE(250e6, bytes.indexOf("PK\x01\x02") + 24);
    await expect(load(bytes)).rejects.toThrow("bytes in an unpacked workbook");
  });

  test("a damaged workbook, and a zip of something else", async () => {
    await expect(load((await workbook({ Stock: STOCK })).subarray(0, 900))).rejects.toThrow("damaged");
    await expect(load(zipSync({ "a.txt": strToU8("a") }))).rejects.toThrow("no xlsx workbook");
  });
});
