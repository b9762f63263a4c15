// What the charts share: colours, type, and rows that keep their order.
import { InputError } from "../../engine/errors.js";
import type { ChartSpec } from "./chart.js";

/**
 * Each colour has one meaning in every chart. Most are from Okabe and Ito's palette, whose colours stay distinct under
 * the common kinds of colour blindness.
 */
export const COLOURS = {
  /** Correct answers. */
  blue: "#0072b2",
  /** Wrong answers. */
  orange: "#e69f00",
  /** Declined questions. */
  grey: "#b3b3b3",
  /** Errors. */
  pink: "#cc79a7",
  /** Any other amount, such as tokens or seconds. */
  slate: "#56657a",
};

/** For things that are compared, such as two agents. None of them is the colour of a grade. */
export const SERIES = ["#009e73", "#4b2e83", "#c9d64a", "#8c510a", "#222222", "#8fd9d0"];

export const INK = "#222222";

/** A whole chart, labels included. It fits beside JupyterLab's file list in a window of 1024 pixels. */
const WIDTH = 540;
/** The most characters in one line of text. They fit in DejaVu Sans, the widest of the fonts below. */
const LINE = { title: 56, subtitle: 82, label: 30 };

const FAINT = "#e6e6e6";
const SOFT = "#555555";

// A chart is a white card that sets all its own colours, so it looks the same on a light page and a dark one.
const CONFIG = {
  font: "Arial, Helvetica, Liberation Sans, DejaVu Sans, sans-serif",
  view: { stroke: null },
  title: {
    anchor: "start",
    frame: "bounds",
    color: INK,
    fontSize: 15,
    offset: 12,
    subtitleColor: SOFT,
    subtitleFontSize: 12,
    subtitlePadding: 5,
  },
  axis: {
    domain: false,
    ticks: false,
    labelFlush: false,
    gridColor: FAINT,
    labelColor: SOFT,
    labelFontSize: 11,
    labelPadding: 6,
    titleColor: SOFT,
    titleFontSize: 11,
    titleFontWeight: "normal",
    titlePadding: 8,
  },
  axisY: { labelColor: INK, labelFontSize: 12, labelLimit: 340, labelPadding: 12, labelLineHeight: 12 },
  legend: { orient: "bottom", labelColor: INK, labelFontSize: 12, labelLimit: 480, symbolType: "square", offset: 12 },
  text: { color: INK, fontSize: 12 },
};

interface Caption {
  title: string;
  subtitle?: string;
  /** The data in words, a line for each row: for plain-text viewers and screen readers. */
  lines: string[];
}

export function card({ title, subtitle, lines }: Caption, body: ChartSpec): ChartSpec {
  if (lines.length === 0) throw new InputError("bad_chart", `The chart "${title}" has no rows.`);
  return {
    $schema: "https://vega.github.io/schema/vega-lite/v5.json",
    description: [title, ...lines].join("\n"),
    title: { text: wrapped(title, LINE.title), ...(subtitle && { subtitle: wrapped(subtitle, LINE.subtitle) }) },
    background: "white",
    padding: 14,
    ...body,
    config: structuredClone(CONFIG),
  };
}

/** A y axis with a row for each label. Data refers to a row by its number, as two may have the same label. */
export function rowAxis(labels: string[]): ChartSpec {
  const domain = labels.map((_, row) => row);
  // A label of two lines starts half a line higher, so that it is centred on its row.
  const labelOffset = { expr: "isArray(labels[datum.value]) ? -6 : 0" };
  // The labels are looked up in a parameter (see `rowLabels`), so that they never become part of an expression.
  return {
    field: "row",
    type: "ordinal",
    scale: { domain },
    axis: { title: null, labelExpr: "labels[datum.value]", labelOffset },
  };
}

export function rowLabels(labels: string[]): ChartSpec[] {
  return [{ name: "labels", value: labels.map(twoLines) }];
}

function twoLines(label: string): string | string[] {
  const lines = wrapped(label, LINE.label);
  return typeof lines === "string" ? lines : [lines[0] ?? "", lines.slice(1).join(" ")];
}

/** Vega draws a list of strings as several lines. */
function wrapped(text: string, length: number): string | string[] {
  if (text.length <= length) return text;
  return text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S+`, "g")) ?? text;
}

/** The data, size and y axis of a chart that has a row for each label. */
export function rowLayout(labels: string[], values: object[], rowHeight: number, encoding = {}): ChartSpec {
  return {
    data: { values },
    params: rowLabels(labels),
    width: WIDTH,
    autosize: { type: "fit-x", contains: "padding" },
    height: labels.length * rowHeight,
    encoding: { y: rowAxis(labels), ...encoding },
  };
}

export function amount(field: string, rest: ChartSpec = {}): ChartSpec {
  return { field, type: "quantitative", ...rest };
}

/** Colours for the values of a field, in the order that they first appear. */
export function colourBy(field: string, values: string[], range = SERIES): ChartSpec {
  const domain = [...new Set(values)];
  const direction = domain.join("    ").length > 50 ? "vertical" : "horizontal";
  return { field, type: "nominal", scale: { domain, range }, legend: { title: null, direction } };
}

/** A layer that writes each row's `text` just past the value of `field`. */
export function textAfter(field: string): ChartSpec {
  return { mark: { type: "text", align: "left", dx: 6 }, encoding: { x: amount(field), text: { field: "text" } } };
}

/** Vega-Lite leaves out a row that it cannot draw, and says nothing. */
export function checkNumbers<Row extends object>(rows: readonly Row[], fields: (keyof Row & string)[]): void {
  for (const [index, row] of rows.entries()) {
    const bad = fields.find((field) => !Number.isFinite(row[field]));
    if (bad)
      throw new InputError("bad_chart", `In row ${index + 1} of the chart, ${bad} is ${row[bad]}, not a number.`);
  }
}
