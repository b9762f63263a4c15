import fc from "fast-check";
import stringWidth from "string-width";
import { afterEach, describe, expect, test, vi } from "vitest";
import { resultText, showResult } from "../../addons/display/index.js";
import * as output from "../../addons/display/output.js";
import { resultChart } from "../../addons/display/result-chart.js";
import { textsOf } from "./charts.js";

afterEach(() => vi.restoreAllMocks());

const labelled = (...figures) => ({ columns: ["k", "n"], rows: figures.map((figure, row) => ["abcdef"[row], figure]) });
const lines = (result, width = 80) => resultText(result, width).split("\n");
const numbered = (count) => ({
  columns: ["k", "n"],
  rows: Array.from({ length: count }, (_, row) => [`r${row}`, row]),
});
const BLOCK = /[█-▏▕]/;

const WITHOUT_CHART = [
  ["one row", labelled(5)],
  ["one column", { columns: ["n"], rows: [[1], [2]] }],
  ["only text", labelled("x", "y")],
  ["numbers among text", labelled(1, "y")],
  ["only zeros", labelled(0, 0)],
  ["only missing values", labelled(null, null)],
  ["no rows", labelled()],
  [
    "numeric labels and no figures",
    {
      columns: ["month", "n"],
      rows: [
        [1, null],
        [2, null],
      ],
    },
  ],
];

describe("as text", () => {
  test("bars are in proportion, and a small figure still has one", () => {
    expect(lines(labelled(80, 45, 0.5, 0, null), 17)).toEqual([
      "k     n",
      "-  ----  --------",
      "a  80.0  ████████",
      "b  45.0  ████▌",
      "c   0.5  ▏",
      "d   0.0",
      "e",
    ]);
  });

  test("negative bars grow to the left of zero", () => {
    expect(lines(labelled(60, -20, -1), 18).slice(2)).toEqual(["a   60    │██████", "b  -20  ██│", "c   -1   ▕│"]);
    expect(lines(labelled(-8, -4), 17).slice(2)).toEqual(["a  -8  ████████│", "b  -4      ████│"]);
  });

  test.each([
    ["2025 9007199254740991", [2025, Number.MAX_SAFE_INTEGER]],
    ["1439284.07 12.50 3.00", [1439284.0699999998, 12.5, 3]],
    ["0.3 2.0", [0.1 + 0.2, 2]],
    ["3.00 3.00", [2.999, 3.001]],
    ["0.03142 0.00100", [Math.PI / 100, 0.001]],
    ["0.25 0.50", [0.25, 0.5]],
    ["1200.50 -0.0004321", [1200.5, -0.00043214]],
    ["1.235e-30 0.00000000", [1.23456e-30, 0]],
    ["Infinity 1.5", [Infinity, 1.5]],
  ])("numbers are written as %s", (expected, numbers) => {
    const written = lines({ columns: ["n"], rows: numbers.map((number) => [number]) }).slice(2);
    expect(written.map((line) => line.trim()).join(" ")).toBe(expected);
  });

  test("with several numeric columns, it draws the last and names it", () => {
    const rows = [
      [1, 9, 1],
      [2, 1, 2],
    ];
    expect(lines({ columns: ["month", "n", "sum"], rows }, 21).slice(2)).toEqual([
      "    1  9    1  ███",
      "    2  1    2  ██████",
      "The bars show sum.",
    ]);
  });

  test.each(WITHOUT_CHART)("a result with %s has no bars and no chart", (_kind, result) => {
    expect(resultText(result, 80)).not.toMatch(BLOCK);
    expect(resultChart(result)).toBeUndefined();
  });

  test("it says how many rows it leaves out", () => {
    expect(lines(numbered(40))).toHaveLength(42);
    expect(lines(numbered(41)).slice(42)).toEqual(["1 more row not shown."]);
    expect(lines({ ...numbered(3), total: 5003 }).at(-1)).toBe("5,000 more rows not shown.");
    expect(lines(numbered(0)).at(-1)).toBe("No rows.");
  });

  test("a narrow terminal loses the bars, then the alignment, but never a cell", () => {
    const result = {
      columns: ["city", "total"],
      rows: [
        ["東京都", 10],
        ["Oslo", 5],
      ],
    };
    expect(lines(result, 21).slice(2)).toEqual(["東京都     10  ██████", "Oslo        5  ███"]);
    expect(lines(result, 20).slice(2)).toEqual(["東京都     10", "Oslo        5"]);
    expect(lines(result, 12)).toEqual(["city: 東京都", "total: 10", "", "city: Oslo", "total: 5"]);
  });

  test.each([80, 5])("cell text stays text at a width of %d", (width) => {
    const text = resultText(
      {
        columns: ["n", "\x1b[2Jm"],
        rows: [
          ["a\nb\x1b[31m", 1],
          ["c", 2],
        ],
      },
      width,
    );
    expect(text).not.toContain("\x1b");
    expect(text).toContain("a b");
    expect(
      resultText(
        {
          columns: ["n", "\x1b[2Jm"],
          rows: [
            [1, 1],
            [2, 2],
          ],
        },
        width,
      ),
    ).not.toContain("\x1b");
  });

  test("bars never make a line wider than the terminal", () => {
    const figure = fc.oneof(fc.double(), fc.integer({ min: -20, max: 20 }), fc.constant(null));
    const figures = fc.array(figure, { minLength: 2, maxLength: 6 });
    const property = fc.property(figures, fc.integer({ min: 30, max: 70 }), (values, width) =>
      lines(labelled(...values), width).every((line) => stringWidth(line) <= width),
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("as a chart", () => {
  test("it keeps the rows' order, repeated labels and missing values, under any column names", async () => {
    const rows = [
      ["z", 3.456],
      ["a", -1],
      ["z", null],
      [null, 2],
    ];
    const chart = resultChart({ columns: ["a.b[0]", `sum("it's")\\`], rows });
    const texts = await textsOf(chart);
    expect(texts.join("|")).toContain("z|a|z|(missing)|3.46|-1.00|(missing)|2.00");
    expect(texts).toContain(`sum("it's")\\ by a.b[0]`);
    expect(chart.data.values.map(({ value }) => value)).toEqual([3.456, -1, 0, 2]);
  });

  test.each([
    ["total by region\nN: 5\nS: 6", ["region", "count", "total"], ["N", 1, 5], ["S", 2, 6]],
    ["total by region, tier\nN, x: 5\nS, y: 6", ["region", "tier", "total"], ["N", "x", 5], ["S", "y", 6]],
    ["total by year, month\n2025, 1: 5\n2025, 2: 6", ["year", "month", "total"], [2025, 1, 5], [2025, 2, 6]],
    ["total by region\nN: 5\nS: 6", ["total", "region"], [5, "N"], [6, "S"]],
  ])("its labels are right for %j", (description, columns, ...rows) => {
    expect(resultChart({ columns, rows }).description).toBe(description);
  });

  test("it says when it leaves rows out", () => {
    const chart = resultChart(numbered(45));
    expect(chart.data.values).toHaveLength(40);
    expect(chart.title.subtitle).toBe("5 more rows not shown.");
  });
});

describe("showResult", () => {
  const result = {
    columns: ["k", "n"],
    rows: [
      ["<b>", 1.5],
      ["c", 2],
    ],
  };

  test("in a notebook, it shows the table and then the chart", async () => {
    vi.spyOn(output, "inNotebook").mockReturnValue(true);
    const show = vi.spyOn(output, "show").mockImplementation(() => {});
    await showResult(result);
    const [table, chart] = show.mock.calls.map(([bundle]) => bundle);
    expect(table["text/html"]).toContain('<td style="text-align:right">2.0</td>');
    expect(table["text/html"]).not.toContain("<b>");
    expect(chart["application/vnd.vegalite.v5+json"]).toEqual(resultChart(result));
  });

  test("elsewhere, it prints the table once, with its bars", async () => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    await showResult(result);
    expect(log.mock.calls).toEqual([[resultText(result)]]);
  });
});
