// What the charts share: colours, type, and rows that keep their order.
import { InputError } from "../../engine/errors.js";
import type { ChartSpec } from "./chart.js";

/** Okabe and Ito's palette, whose colours stay distinct under the common kinds of colour blindness. */
export const COLOURS = {
  blue: "#0072b2",
  orange: "#e69f00",
  green: "#009e73",
  pink: "#cc79a7",
  sky: "#56b4e9",
  red: "#d55e00",
  grey: "#b3b3b3",
};

export const INK = "#222222";
const WIDTH = 420;

const FAINT = "#e6e6e6";
const SOFT = "#555555";

// A chart is a white card that sets all its own colours, so it looks the same on a light page and a dark one.
const CONFIG = {
  font: "Arial, Helvetica, Liberation Sans, DejaVu Sans, sans-serif",
  view: { stroke: null },
  title: {
    anchor: "start",
    frame: "group",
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
  axisY: { labelColor: INK, labelFontSize: 12, labelLimit: 480, labelPadding: 12 },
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
    title: subtitle ? { text: title, subtitle } : { text: title },
    background: "white",
    padding: 14,
    ...body,
    config: structuredClone(CONFIG),
  };
}

/** A y axis with a row for each label. Data refers to a row by its number, as two may have the same label. */
export function rowAxis(labels: string[]): ChartSpec {
  const domain = labels.map((_, row) => row);
  // The labels are looked up in a parameter (see `rowLabels`), so that they never become part of an expression.
  return { field: "row", type: "ordinal", scale: { domain }, axis: { title: null, labelExpr: "labels[datum.value]" } };
}

export function rowLabels(labels: string[]): ChartSpec[] {
  return [{ name: "labels", value: labels }];
}

/** The data, size and y axis of a chart that has a row for each label. */
export function rowLayout(labels: string[], values: object[], height: number | object, encoding = {}): ChartSpec {
  return {
    data: { values },
    params: rowLabels(labels),
    width: WIDTH,
    height,
    encoding: { y: rowAxis(labels), ...encoding },
  };
}

export function amount(field: string, rest: ChartSpec = {}): ChartSpec {
  return { field, type: "quantitative", ...rest };
}

/** Colours for the values of a field, in the order that they first appear. */
export function colourBy(field: string, values: string[], range = Object.values(COLOURS)): ChartSpec {
  return { field, type: "nominal", scale: { domain: [...new Set(values)], range }, legend: { title: null } };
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
