import type { Cell } from "../../engine/table/types.js";
import { oneLine } from "../../engine/text.js";
import { type ChartSpec, showChart } from "./chart.js";
import { barChart } from "./cost-charts.js";
import { html, muted, page } from "./html.js";
import { inNotebook, show } from "./output.js";
import { resultText, resultView, type ShownResult } from "./result-text.js";
import { gridHtml } from "./table.js";

/**
 * Shows a result's table and then its chart. Outside a notebook, it prints the table with bars.
 *
 * @example
 * await showResult({ columns: ["region", "total"], rows: [["North", 12], ["South", 9]] })
 */
export async function showResult(result: ShownResult): Promise<void> {
  const { cells, numeric, footer } = resultView(result);
  const table = page(html`${gridHtml(result.columns, cells, numeric)}${footer.map(muted)}`);
  show({ "text/html": table, "text/plain": resultText(result) });
  const chart = resultChart(result);
  if (chart && inNotebook()) await showChart(chart);
}

/** A bar chart of a result's last numeric column, in the order of its rows. It is undefined if there is nothing to chart. */
export function resultChart(result: ShownResult): ChartSpec | undefined {
  const chart = resultBars(result);
  return chart && barChart(chart.bars, chart);
}

interface ResultBars {
  title: string;
  subtitle?: string;
  bars: { label: string; value: number; text: string }[];
}

export function resultBars(result: ShownResult): ResultBars | undefined {
  const { cells, numeric, footer, barColumn, figures } = resultView(result);
  if (!figures) return undefined;
  // A numeric column is a label only if the columns before it do not tell the rows apart, as with a year and a month.
  const isNeeded = (index: number): boolean =>
    new Set(cells.map((row) => String(row.slice(0, index)))).size < cells.length;
  const isLabel = (index: number): boolean => index !== barColumn && (!numeric[index] || isNeeded(index));
  const textOf = (cell: Cell | undefined): string => oneLine(String(cell ?? "(missing)"));
  const labelOf = (row: Cell[] = []): string =>
    row
      .filter((_, index) => isLabel(index))
      .map(textOf)
      .join(", ");
  const bars = figures.map((value, row) => ({
    label: labelOf(cells[row]),
    value,
    text: textOf(cells[row]?.[barColumn]),
  }));
  return { title: `${textOf(result.columns[barColumn])} by ${labelOf(result.columns)}`, subtitle: footer[0], bars };
}
