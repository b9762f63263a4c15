// A query's result as people read it: rounded numbers, and a bar beside each row.

import type { Cell, Rows } from "../../engine/table/types.js";
import { oneLine } from "../../engine/text.js";
import { countedForPeople } from "./format.js";
import { numericColumns, textTable } from "./text-table.js";

export interface ShownResult extends Rows {
  /** The number of rows in the whole result, when `rows` holds only the first ones. */
  total?: number;
}

interface ResultView {
  cells: Cell[][];
  numeric: boolean[];
  footer: string[];
  barColumn: number;
  figures: number[] | undefined;
}

const MAX_ROWS = 40;
const BAR_WIDTH = { least: 6, most: 32 };
const EIGHTHS = " ▏▎▍▌▋▊▉";

/** A result as an aligned table for a terminal that is `width` characters wide, with bars where they fit. */
export function resultText(result: ShownResult, width = 80): string {
  const { columns } = result;
  const { cells, numeric, footer, barColumn, figures } = resultView(result);
  const table = textTable(columns, cells, numeric);
  const [, rule = ""] = table.split("\n");
  if (rule.length > width && columns.length > 1) return [...asRecords(columns, cells), ...footer].join("\n\n");
  const room = Math.min(width - rule.length - 2, BAR_WIDTH.most);
  if (!figures || room < BAR_WIDTH.least) return [table, ...footer].join("\n");

  const withBars = bars(figures, room).map((bar, row) => [...(cells[row] ?? []), bar]);
  const legend = numeric.filter(Boolean).length > 1 ? [`The bars show ${oneLine(columns[barColumn] ?? "")}.`] : [];
  return [textTable([...columns, ""], withBars, numeric), ...footer, ...legend].join("\n");
}

/** What the text, the HTML table and the chart share. `figures` is undefined when there is nothing to chart. */
export function resultView(result: ShownResult, limit = MAX_ROWS): ResultView {
  const { columns, total = result.rows.length } = result;
  const rows = result.rows.slice(0, limit);
  const values = columns.map((_, index) => rows.map((row) => row[index] ?? null));
  const decimals = values.map((column) => decimalsFor(column.filter(isFigure)));
  const cells = rows.map((row) => decimals.map((places, index) => rounded(row[index] ?? null, places)));
  const numeric = numericColumns(columns, rows);
  const barColumn = numeric.lastIndexOf(true);
  const figures = (values[barColumn] ?? []).map((cell) => (isFigure(cell) ? cell : 0));
  const hasChart = columns.length > 1 && rows.length > 1 && figures.some((value) => value !== 0);
  const more = total > rows.length ? [`${countedForPeople(total - rows.length, "more row")} not shown.`] : [];
  return {
    cells,
    numeric,
    footer: total === 0 ? ["No rows."] : more,
    barColumn,
    figures: hasChart ? figures : undefined,
  };
}

function isFigure(cell: Cell): cell is number {
  return Number.isFinite(cell);
}

/** The decimals that a column needs: at most two, or four significant digits if all its numbers are below 1. */
function decimalsFor(numbers: number[]): number {
  const largest = Math.max(0, ...numbers.map(Math.abs));
  const most = largest < 1 ? Math.min(3 - Math.floor(Math.log10(largest)), 8) : 2;
  // Fifteen digits hide the noise of binary fractions (0.30000000000000004).
  const exact = numbers.map((value) => Number(value.toPrecision(15)));
  let places = 0;
  while (places < most && exact.some((value) => Number(value.toFixed(places)) !== value)) places++;
  return places;
}

function rounded(cell: Cell, places: number): Cell {
  if (!isFigure(cell)) return cell;
  const text = cell.toFixed(places);
  // A small number among large ones must not look like zero.
  return Number(text) === 0 && cell !== 0 ? String(Number(cell.toPrecision(4))) : text;
}

/** Bars on one scale. Negative ones grow to the left of a line at zero, in whole blocks. */
function bars(figures: number[], width: number): string[] {
  const largest = Math.max(...figures.map(Math.abs));
  const shares = figures.map((value) => value / largest);
  const [low, high] = [Math.min(0, ...shares), Math.max(0, ...shares)];
  const scale = (low < 0 ? width - 2 : width) / (high - low);
  return shares.map((share) => {
    const eighths = share > 0 ? Math.max(1, Math.floor(share * scale * 8)) : 0;
    const right = "█".repeat(Math.floor(eighths / 8)) + EIGHTHS.charAt(eighths % 8).trim();
    const left = share < 0 ? "█".repeat(Math.round(-share * scale)) || "▕" : "";
    return low < 0 ? `${left.padStart(Math.max(1, Math.round(-low * scale)))}│${right}` : right;
  });
}

/** A table that is wider than the terminal becomes a list of records, so that no cell is cut. */
function asRecords(columns: string[], cells: Cell[][]): string[] {
  return cells.map((row) => columns.map((name, index) => oneLine(`${name}: ${row[index] ?? ""}`)).join("\n"));
}
