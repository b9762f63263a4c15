import { describe, expect, test } from "vitest";
import { latestYearOf } from "../../engine/table/centuries.js";
import { findColumn } from "../../engine/table/index.js";
import { cells, load, loadColumn, notes } from "./files.js";

test.each([
  [
    ["9.5", "inf", "-Inf", "Infinity", "∞"],
    [9.5, null, null, null, null],
  ],
  [
    ["160", "**", "*", "[c]", "(D)", "suppressed"],
    [160, null, null, null, null, null],
  ],
  [
    ["'-5.25", "'-1,200.00", "'+3", "4"],
    [-5.25, -1200, 3, 4],
  ],
  [
    ["2025-03-04", "0000-00-00", "0000-00-00 00:00:00", "00/00/0000"],
    ["2025-03-04", null, null, null],
  ],
  [
    ["Nov-24", "Dec-24", "Jan-25"],
    ["2024-11-01", "2024-12-01", "2025-01-01"],
  ],
  [
    ["March 2024", "Okt 2024", "2025 Jan", "Feb '25"],
    ["2024-03-01", "2024-10-01", "2025-01-01", "2025-02-01"],
  ],
  [
    ["12/2023", "1/2024"],
    ["2023-12-01", "2024-01-01"],
  ],
  [
    ["Nov-01", "Nov-02", "Nov-03"],
    ["Nov-01", "Nov-02", "Nov-03"],
  ],
  [
    ["14/03/52", "27/11/68", "30/01/85"],
    ["1952-03-14", "1968-11-27", "1985-01-30"],
  ],
  [
    ["1.1", "1.9", "1.10"],
    ["1.1", "1.9", "1.10"],
  ],
  [
    ["2.5", "2.50", "3.75"],
    [2.5, 2.5, 3.75],
  ],
  [
    ["2.1", "2.10", "2.05"],
    [2.1, 2.1, 2.05],
  ],
  [
    ["2025-02-06", "2025-09-06", "15/06/2025", "22/06/2025"],
    ["2025-06-02", "2025-06-09", "2025-06-15", "2025-06-22"],
  ],
  [
    ["2025-06-02", "2025-06-09", "15/06/2025"],
    ["2025-06-02", "2025-06-09", "2025-06-15"],
  ],
])("%j", async (written, expected) => {
  expect(cells(await loadColumn(written), "x")).toEqual(expected);
});

test.each([
  [[24, 25, 31], 2036],
  [[98, 5, 24], 2026],
  [[31, 52, 68, 85, 1], 2026],
  [[45, 52], undefined],
  [[98, 5, 24, 30], undefined],
  [[24, 45, 61], undefined],
])("in 2026, the years %j end by %s", (years, latest) => expect(latestYearOf(years, 2026)).toBe(latest));

test("ticked options are text beside decimal points, and decimals beside decimal commas", async () => {
  const beside = async (score) => cells(await load(["x;score", `1,2;${score}`, "3;4", "2,4;5"]), "x");
  expect([await beside("3.5"), await beside("7,5")]).toEqual([
    ["1,2", "3", "2,4"],
    [1.2, 3, 2.4],
  ]);
});

describe("advice, followed to the letter", () => {
  /** The options that a message's flags stand for. */
  function optionsOf(flags) {
    const value = (flag) => new RegExp(`--${flag} (\\S+)`).exec(flags)?.[1];
    const type = value("type")?.split("=");
    const latestYear = value("latest-year") && Number(value("latest-year"));
    return { locale: value("locale"), latestYear, types: type && Object.fromEntries([type]) };
  }

  const BOTH_OPEN = ["day;x", "03/04/2025;1,250"];
  test.each([
    [["day;x;price", "03/04/2025;1,250;4,5"], "--locale en-GB", { day: ["2025-04-03"], x: [1.25] }],
    [["day;x;price", "03/04/2025;1,250;4,5"], "--locale en-US", { day: ["2025-03-04"], x: [1.25] }],
    [BOTH_OPEN, "--locale de (day first, decimal comma)", { day: ["2025-04-03"], x: [1.25] }],
    [BOTH_OPEN, "--locale en-US (month first, decimal point)", { day: ["2025-03-04"], x: [1250] }],
    [["day;due;x", "03/04/2025;03/25/2025;1,250"], "--locale de", { day: ["2025-03-04"], x: [1.25] }],
    [["day;x", "03.04.2025;1.250"], "--locale en-GB (day first, decimal point)", { day: ["2025-04-03"], x: [1.25] }],
    [["x;price", "1,250;4,5", "350;2"], "--locale en --type x=number", { x: [1250, 350] }],
    [["id;x", "a;1,5", "b;2,25", "c;offen"], "--type x=number", { x: [1.5, 2.25, null] }],
    [["id,x", 'a,"1,2"', "b,3"], "--type x=number", { x: [1.2, 3] }],
    [["id,x", 'a,"1,2"', "b,3"], "--type x=text", { x: ["1,2", "3"] }],
    [["id,x", "a,1.1", "b,1.10"], "--type x=number", { x: [1.1, 1.1] }],
    [["id,x", "a,14/03/58"], `--latest-year ${new Date().getUTCFullYear()}`, { x: ["1958-03-14"] }],
    [["id,x", "a,14/03/58"], "--latest-year 2099", { x: ["2058-03-14"] }],
  ])("%j with %s", async (lines, flags, expected) => {
    expect(notes(await load(lines)).join("\n")).toContain(flags);
    const table = await load(lines, optionsOf(flags));
    expect(Object.fromEntries(Object.keys(expected).map((name) => [name, cells(table, name)]))).toEqual(expected);
  });

  test.each([[["$5", "€6"]], [["5%", "0.06"]], [["100", "200", "1.2M"]]])(
    "no flag gives the right sum of %j, so none is advised",
    async (written) => {
      expect(notes(await loadColumn(written), "ambiguous")).toEqual([expect.not.stringContaining("--")]);
    },
  );

  test("dates that may be swapped, with little to go by, are refused", async () => {
    const written = ["2025-02-01", "2025-03-01", "2025-04-01", "2025-05-01", "2025-06-01", "15/01/2025"];
    expect(findColumn(await loadColumn(written), "x").ambiguity).toContain("swapped day and month");
    expect(cells(await loadColumn(written, { types: { x: "date" } }), "x")[0]).toBe("2025-02-01");
  });
});
