import { InputError } from "../../engine/errors.js";
import { inNotebook, show } from "./output.js";

/** A Vega-Lite specification. JupyterLab draws it with Vega-Lite 5, so it should use nothing newer. */
export type ChartSpec = Record<string, unknown>;

/** Pixels in the PNG for each one on the page, which keeps it sharp on dense screens. */
const DENSITY = 2;
const MARGIN = 14;

/**
 * Shows a chart: live where Vega-Lite is built in, as a picture in static viewers, and elsewhere as its `description`.
 *
 * @example
 * await showChart(barChart([{ label: "North", value: 12 }], { title: "Branches" }))
 */
export async function showChart(spec: ChartSpec): Promise<void> {
  const text = { "text/plain": String(spec.description ?? "A Vega-Lite chart.") };
  if (!inNotebook()) return show(text);
  const chart = { ...text, "application/vnd.vegalite.v5+json": spec };
  const svg = await toSvg(spec);
  // With no font here a PNG would have no labels. The viewer draws an SVG's text with its own.
  if (!(await hasFont())) return show({ ...chart, "image/svg+xml": svg });
  const { png, width } = await rasterise(svg);
  show({ ...chart, "image/png": png.toString("base64") }, { "image/png": { width } });
}

/** A chart as a PNG file's bytes. They are the same on every run, but depend on the machine's fonts. */
export async function chartPng(spec: ChartSpec): Promise<Buffer> {
  if (!(await hasFont()))
    throw new InputError("no_font", "A chart needs a font. Install one, such as Liberation Sans.");
  return (await rasterise(await toSvg(spec))).png;
}

export async function toSvg(spec: ChartSpec): Promise<string> {
  return (await import("./vega.js")).drawSvg(spec);
}

/** With no browser to measure text, Vega leaves too much room for labels. Trimming takes the excess away. */
async function rasterise(svg: string): Promise<{ png: Buffer; width: number }> {
  const { Resvg } = await import("@resvg/resvg-js");
  const ink = new Resvg(svg, { logLevel: "off" }).getBBox() ?? { x: 0, y: 0, width: 0, height: 0 };
  const [x, y] = [Math.floor(ink.x) - MARGIN, Math.floor(ink.y) - MARGIN];
  const [width, height] = [Math.ceil(ink.width) + 2 * MARGIN, Math.ceil(ink.height) + 2 * MARGIN];
  const frame = `width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}"`;
  const trimmed = svg.replace(/width="[^"]*" height="[^"]*" viewBox="[^"]*"/, frame);
  const picture = new Resvg(trimmed, { background: "white", fitTo: { mode: "zoom", value: DENSITY }, logLevel: "off" });
  return { png: picture.render().asPng(), width };
}

async function hasFont(): Promise<boolean> {
  const { Resvg } = await import("@resvg/resvg-js");
  const letter = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="9">H</text></svg>';
  return new Resvg(letter, { logLevel: "off" }).render().pixels.some(Boolean);
}
