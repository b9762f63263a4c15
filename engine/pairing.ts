// The same figures can be laid out in several ways. These functions pair a result's cells with those of a gold.
import type { Cell, Rows } from "./table/types.js";
import { words } from "./text.js";

/** Says whether a cell of the answer is one particular cell of the gold. */
export type Test = (cell: Cell) => boolean;

/** Figures that stand side by side in one row, each moved to the row of the gold's label that its heading names. */
export function rowPerLabel({ columns, rows: [row = []] }: Rows, gold: Cell[][], tests: Test[][]): Cell[][] {
  const moved = new Map<number, Cell[]>();
  for (const [column, cell] of row.entries()) {
    const heading = typeof row[column - 1] === "string" ? row[column - 1] : columns[column];
    // The longest mention decides: north_east_sales is not about the North.
    const mentions = tests.map(([isLabel]) => phrasesOf(String(heading ?? "")).find((text) => isLabel?.(text))?.length);
    const longest = Math.max(1, ...mentions.map((length) => length ?? 0));
    const at = mentions.indexOf(longest);
    if (typeof cell !== "number" || at < 0 || at !== mentions.lastIndexOf(longest)) continue;
    moved.set(at, [...(moved.get(at) ?? [gold[at]?.[0] ?? null]), cell]);
  }
  return [...moved.values()];
}

/** Every short run of a heading's words, longest first, as written and without a plural's "s". */
function phrasesOf(heading: string): string[] {
  const all = words(heading.replace(/['’](?=s\b)/g, ""));
  return all
    .flatMap((_, start) => [1, 2, 3, 4, 5].map((count) => all.slice(start, start + count).join(" ")))
    .flatMap((phrase) => [phrase, phrase.replace(/s$/, "")])
    .sort((a, b) => b.length - a.length);
}

/** A list may lie along a table's one row. */
export function asColumn(rows: Cell[][], type: string): Cell[][] {
  return rows.length === 1 ? rows.flat().flatMap((cell) => (typeof cell === type ? [[cell]] : [])) : rows;
}

/** A table's one column, or its one column of the gold's type. Among several figures, the grader does not choose. */
export function onlyColumn(rows: Cell[][], type: string): Cell[] {
  const columns = (rows[0] ?? []).map((_, index) => columnOf(rows, index));
  const fitting =
    columns.length === 1 ? columns : columns.filter((cells) => cells.some((cell) => typeof cell === type));
  return fitting.length === 1 ? fitting.flat() : [];
}

/** Tries each unused column for the gold's next column, for as long as the rows still pair up. */
export function sameTable(rows: Cell[][], gold: Test[][], ordered = false, chosen: number[] = []): boolean {
  const fits = (row: Cell[], tests: Test[]): boolean => chosen.every((column, i) => tests[i]?.(row[column] ?? null));
  const unpaired = [...rows];
  for (const tests of gold) {
    const index = unpaired.findIndex((row) => fits(row, tests));
    if (index < 0 || (ordered && index > 0)) return false;
    unpaired.splice(index, 1);
  }
  if (unpaired.length > 0) return false;
  if (chosen.length === (gold[0]?.length ?? 0)) return true;
  return (rows[0] ?? []).some((_, next) => !chosen.includes(next) && sameTable(rows, gold, ordered, [...chosen, next]));
}

export function columnOf(rows: Cell[][], index: number): Cell[] {
  return rows.map((row) => row[index] ?? null);
}
