// A report's one kind of Vega-Lite chart. Each label stands above its bar, so that the chart can be read on a phone.
import { oneLine } from "../../engine/text.js";
import { toSvg } from "../display/chart.js";
import { amount, COLOURS } from "../display/chart-style.js";
import { countedForPeople } from "../display/format.js";
import { type Html, html } from "../display/html.js";
import { fitted } from "../display/text-table.js";

/** The style sheet swaps each of these for the colour of that name in the reader's theme. */
export const TONES = {
  correct: COLOURS.blue,
  wrong: COLOURS.orange,
  declined: COLOURS.grey,
  error: COLOURS.pink,
  amount: COLOURS.slate,
  band: "#a9cde3",
  track: "#eeeeee",
};

export interface Span {
  from: number;
  to: number;
  tone: keyof typeof TONES;
}

export interface ChartRow {
  label: string;
  /** The row's figures in words, written opposite its label. */
  text: string;
  spans: Span[];
  dot?: number;
}

const WIDTH = 330;
const ROW_HEIGHT = 40;
/** The characters that fit on a line, for a label and its text together. */
const LINE = 41;
const MAX_ROWS = 40;

/** With no `domain`, the scale runs from the lowest figure to the highest, and includes zero. */
export async function chartHtml(all: ChartRow[], domain?: [number, number]): Promise<Html> {
  const rows = all.slice(0, MAX_ROWS);
  const spans = rows.flatMap(({ spans }, row) => spans.map((span) => ({ row, ...span })));
  const ends = spans.flatMap(({ from, to }) => [from, to]);
  const [low, high] = domain ?? [Math.min(0, ...ends), Math.max(0, ...ends)];
  const x = (field: string): object => amount(field, { scale: { domain: [low, high], nice: false }, axis: null });
  const color = { field: "tone", scale: { domain: Object.keys(TONES), range: Object.values(TONES) }, legend: null };
  const bars = [...rows.map((_, row) => ({ row, from: low, to: high, tone: "track" })), ...spans];
  const dots = rows.flatMap(({ dot }, row) => (dot === undefined ? [] : { row, dot }));
  const labels = rows.map(({ label, text }, row) => ({ row, label: fitted(oneLine(label), LINE - text.length), text }));
  const words = (field: string, align: string, at: number): object => ({
    data: { values: labels },
    mark: { type: "text", align, x: at, yOffset: -10, fontSize: 13 },
    encoding: { text: { field } },
  });
  const svg = await toSvg({
    width: WIDTH,
    height: rows.length * ROW_HEIGHT,
    autosize: "none",
    padding: 0,
    config: { aria: false, view: { stroke: null } },
    encoding: { y: { field: "row", type: "ordinal", axis: null, scale: { type: "band", padding: 0 } } },
    layer: [
      {
        data: { values: bars },
        mark: { type: "bar", height: 10, yOffset: 7, y2Offset: 7, cornerRadius: 2 },
        encoding: { x: x("from"), x2: { field: "to" }, color },
      },
      {
        data: { values: dots },
        mark: { type: "circle", size: 190, yOffset: 7, color: TONES.correct, opacity: 1 },
        encoding: { x: x("dot") },
      },
      {
        data: { values: low < 0 ? rows.map((_, row) => ({ row, zero: 0 })) : [] },
        mark: { type: "tick", size: 14, thickness: 1.5, yOffset: 7, color: TONES.declined, opacity: 1 },
        encoding: { x: x("zero") },
      },
      words("label", "left", 0),
      words("text", "right", WIDTH),
    ],
  });
  const description = rows.map(({ label, text }) => `${label}: ${text}.`).join(" ");
  const left = all.length - rows.length;
  const more = left > 0 ? html`<p class="soft">${countedForPeople(left, "more row")} not drawn.</p>` : "";
  // Vega escapes the text that it draws.
  return html`<div class="chart" role="img" aria-label="${description}">${{ markup: svg }}</div>${more}`;
}

export function legendHtml(labels: Partial<Record<Span["tone"], string>>): Html {
  const keys = Object.entries(labels).map(([tone, label]) => html`<span class="key ${tone}">${label}</span> `);
  return html`<p class="legend">${keys}</p>`;
}
