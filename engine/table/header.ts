import { MONTH_LIKE, splitStamp } from "./dates.js";
import { isMissingFigure } from "./missing.js";
import { isNumber, isPlainNumber } from "./numbers.js";
import type { RawCell } from "./raw-column.js";

export type RawRow = readonly RawCell[];

const MOST_FACTS = 40;
const PERIOD = /^(?:year|quarter|month|week|day|date|period)$/i;
const PERIOD_NAME =
  /^(?:\p{L}{0,2}[\d/-]+(?:Q\d)?|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}|all|total)$/iu;

export function isBlank(cell: RawCell | undefined): boolean {
  if (typeof cell !== "string") return cell === undefined;
  const first = cell === "" ? 0 : cell.charCodeAt(0);
  return (first <= 32 || first > 126) && cell.trim() === "";
}

export const filledCells = (row: RawRow): number => row.filter((cell) => !isBlank(cell)).length;
export const extent = (row: RawRow): number => row.findLastIndex((cell) => !isBlank(cell)) + 1;
export const firstText = (row: RawRow): string => String(row.find((cell) => !isBlank(cell)) ?? "").trim();

export function isFigure(cell: RawCell | undefined): boolean {
  if (typeof cell !== "string") return cell !== undefined;
  if (isPlainNumber(cell)) return true;
  // Months often head columns.
  if (MONTH_LIKE.test(cell)) return false;
  return /\p{Nd}/u.test(cell) && (isNumber(cell) || (!/\p{L}{4}/u.test(cell) && splitStamp(cell) !== undefined));
}

export const isYear = (cell: RawCell): boolean => /^(?:1[89]|20)\d\d$/.test(String(cell).trim());
export const isLabel = (cell: RawCell | undefined): boolean => !isFigure(cell) && !isMissingFigure(String(cell ?? ""));
export const allLabels = (row: RawRow): boolean => row.every((cell) => !isFigure(cell) || isYear(cell));

export function commonest(numbers: readonly number[]): number {
  const uses = new Map<number, number>();
  for (const number of numbers) uses.set(number, (uses.get(number) ?? 0) + 1);
  return [...uses].sort(([a, usesA], [b, usesB]) => usesB - usesA || b - a)[0]?.[0] ?? 0;
}

/** The columns in which most of the rows' filled cells are numbers or dates. */
export function figureColumns(rows: readonly RawRow[]): number[] {
  const width = Math.max(0, ...rows.map((row) => row.length));
  return Array.from({ length: width }, (_, column) => column).filter((column) => {
    const figures = rows.filter((row) => isFigure(row[column])).length;
    return figures > rows.filter((row) => isLabel(row[column])).length;
  });
}

/** Whether a row has words where the rows under it have figures, which is the mark of a header. */
function looksLikeHeader(row: RawRow, below: readonly RawRow[]): boolean {
  return allLabels(row) && figureColumns(below.slice(0, 10)).some((column) => isLabel(row[column]));
}

/** The index of the header among a file's first rows, past any titles and remarks. */
export function findHeader(rows: readonly RawRow[]): number {
  const used = rows.flatMap((row, index) => (filledCells(row) > 0 ? [index] : []));
  const at = (index: number | undefined): RawRow => rows[index ?? -1] ?? [];
  const wide = used.map(at).filter((row) => filledCells(row) > 1);
  if (wide.length === 0) return singleColumnHeader(rows, used);

  const margin = Math.min(...wide.map((row) => row.findIndex((cell) => !isBlank(cell))));
  const width = commonest(wide.slice(-20).map(extent));
  const spans = (row: RawRow): boolean => extent(row) >= width && filledCells(row) * 2 >= width - margin;
  const isTitle = (row: RawRow): boolean =>
    (filledCells(row) === 1 && !(spans(row) && isBlank(row[margin]))) ||
    (/^(?:#\s|\/\/)|:$/.test(firstText(row)) && !spans(row));

  const candidates = used.filter((index) => !isTitle(at(index)));
  const first = candidates[0] ?? used[0] ?? 0;
  const doubleSpaced = !used.some((index) => used.includes(index + 1));
  // Facts above the table ("Account, 1234") can be as wide as the table, so look for a better header further down.
  for (const index of candidates.slice(1, MOST_FACTS)) {
    const row = at(index);
    if (!spans(row) || !allLabels(row)) continue;
    const above = candidates.filter((other) => other < index).map(at);
    const below = candidates.filter((other) => other > index).map(at);
    const [top = [], ...rest] = above;
    const afterBlank = !doubleSpaced && filledCells(at(index - 1)) === 0;
    if (followsFacts(row, above, below, afterBlank) || (index === first + 1 && subdivides(row, top, below)))
      return index;

    const alike = rest.length > 1 || String(rest[0]?.map(isFigure)) === String(below[0]?.map(isFigure));
    if (spans(top) && looksLikeHeader(top, rest) && alike) continue;
    const narrower = above.every((other) => filledCells(other) < filledCells(row));
    if (looksLikeHeader(row, below) && (narrower || afterBlank)) return index;
    const standsOut = afterBlank || top.length < row.length || extent(top) < extent(row) - 1;
    if (narrower && !above.some(spans) && standsOut) return index;
  }
  return first;
}

/** Whether the rows above are facts (a name and a value): each name ends in a colon, or a blank row follows them. */
function followsFacts(row: RawRow, above: RawRow[], below: RawRow[], afterBlank: boolean): boolean {
  if (above.every((fact) => firstText(fact).endsWith(":"))) return looksLikeHeader(row, below);
  if (!afterBlank || below.length < above.length || above.some((fact) => filledCells(fact) > 2)) return false;
  return looksLikeHeader(row, below) || (!above.every(allLabels) && below.every(allLabels));
}

/** Years or words under names that each span several ("Sales, , Cost, ") are the header's second row, and no record. */
function subdivides(row: RawRow, above: RawRow, below: RawRow[]): boolean {
  const figures = figureColumns(below.slice(0, 10));
  const parts = figures.filter((column) => isYear(row[column] ?? "") || isLabel(row[column]));
  const different = (cells: RawRow): number => new Set(parts.map((column) => cells[column]).filter(Boolean)).size;
  return different(row) > 1 && different(above) < parts.length && !below.every(allLabels);
}

/**
 * pandas names its index in a row of its own under the header, in the first columns. The header has no name there, or
 * one that is not the column's, as `year` in "year, 2023, 2024". A first record that lacks its figures looks the same.
 */
export function namesIndex(row: RawRow, headers: string[], records: RawRow[]): boolean {
  const names = row.slice(0, extent(row)).map(String);
  const columns = headers.slice(names.length);
  if (names.length === 0 || extent(columns) === 0 || !names.every(isLabel)) return false;
  if (names.every((name, at) => [name, "", `Unnamed: ${at}`].includes(headers[at] ?? ""))) return true;
  const figures = figureColumns(records).filter((column) => column >= names.length);
  if (figures.length < columns.length || records.some((record) => extent(record) <= names.length)) return false;
  const namesPeriods = PERIOD.test(headers[names.length - 1] ?? "") && columns.every((name) => PERIOD_NAME.test(name));
  const isFieldName = (cell: RawCell | undefined): boolean => /^\p{Ll}[\p{Ll}\d_ ]*$/u.test(String(cell));
  return namesPeriods || names.every((name, at) => isFieldName(name) && !records.some((each) => isFieldName(each[at])));
}

/** In a single column only a blank line sets a title apart. */
function singleColumnHeader(rows: readonly RawRow[], used: number[]): number {
  const next = used.slice(1, 4).find((index) => !used.includes(index - 1));
  const below = rows.slice((next ?? 0) + 1).filter((row) => filledCells(row) > 0);
  return next !== undefined && looksLikeHeader(rows[next] ?? [], below) ? next : (used[0] ?? 0);
}

/** Whether the first row is a record: it has figures where the rows below do, and not a series such as 2021, 2022. */
export function isRecord(row: RawRow, below: readonly RawRow[]): boolean {
  const columns = figureColumns(below.slice(0, 10));
  const cells = columns.map((column) => row[column] ?? "");
  if (cells.length === 0 || !cells.every(isFigure)) return false;
  const under = columns.map((column) => below[0]?.[column] ?? "");
  const kind = (cell: RawCell): string => (isYear(cell) ? "year" : isNumber(String(cell)) ? "number" : "date");
  if (cells.some((cell, index) => isFigure(under[index]) && kind(cell) !== kind(under[index] ?? ""))) return false;
  const steps = cells.slice(1).map((cell, index) => Number(cell) - Number(cells[index]));
  const isSeries = cells.length > 2 ? steps.every((step) => step === steps[0] && step > 0) : steps[0] === 1;
  return !isSeries;
}

/** Joins a header to the row of group names above it ("2023, , 2024, " over "plan, actual, plan, actual") if it needs them. */
export function withGroupNames(header: RawRow, above: RawRow): string[] | undefined {
  const names = header.map((cell) => String(cell).trim());
  const named = names.filter(Boolean);
  const needsThem =
    new Set(named).size < named.length || names.some((name, column) => !name && !isBlank(above[column]));
  if (!needsThem || filledCells(above) < 2) return undefined;
  let group = "";
  return names.map((name, column) => {
    if (!isBlank(above[column])) group = String(above[column]).trim();
    return name === "" && isBlank(above[column]) ? "" : `${group} ${name}`.trim();
  });
}

/** What a row right under the header is, if not a record, and whether that is sure. `columns` hold the figures of the `records`. */
export function underHeader(
  row: RawRow,
  columns: number[],
  records: RawRow[],
): { noun: string; sure: boolean } | undefined {
  if (row.every((cell) => /^\s*(?::?[-=]{2,}:?\s*)?$/.test(String(cell)))) return { noun: "dashed line", sure: true };
  // A reading beyond an instrument's range, such as <0.5, belongs to a record.
  if (extent(row) === 1 || row.some((cell) => isFigure(cell) || /^\s*[<>≤≥]=? ?[\d.,]+\s*$/.test(String(cell))))
    return undefined;
  const words = [...new Set(columns.map((column) => row[column]).filter(isLabel))].map(String);
  const namesNothing = (cell: RawCell): boolean => /^\s*(?:-?|units?|[([].*[)\]])\s*$/i.test(String(cell));
  const fitsUnits = (cell: RawCell, column: number): boolean =>
    namesNothing(cell) || (columns.includes(column) && isLabel(cell) && String(cell).length <= 12);
  if (row.every(fitsUnits) && (words.length > 0 || columns.some((column) => row[column] === "-")))
    return { noun: "unit row", sure: true };
  // A record may have a word or two in place of its figures, such as "closed". Labels are phrases, or many.
  const arePhrases = words.length > 2 || (words.length === 2 && words.some((word) => /\P{L}/u.test(word.trim())));
  const repeatsWord = new Set(row.filter(isLabel)).size < row.filter(isLabel).length;
  const lacksId = isBlank(row[0]) && records.every(([id]) => isFigure(id) || (repeatsWord && !isBlank(id)));
  const asks = (cell: RawCell | undefined): boolean => /\p{L}\?$/u.test(String(cell));
  const hasQuestions = row.filter((cell, at) => asks(cell) && !records.some((record) => asks(record[at]))).length > 1;
  const isForeign = row.every((cell, column) => isBlank(cell) || records.every((record) => record[column] !== cell));
  const sure =
    arePhrases || (records.length > 1 && isForeign && (lacksId || hasQuestions || isTranslation(row, words, records)));
  return filledCells(row) > 1 && (words.length > 0 || sure) ? { noun: "label row", sure } : undefined;
}

/**
 * Whether a row whose cells no record shares is the header in other words. `words` stand in place of its figures. In a
 * record they would be a state that recurs, or in lower case beside a name, as in "Dock, closed, due".
 */
function isTranslation(row: RawRow, words: string[], records: RawRow[]): boolean {
  const cells = row.filter((cell) => !isBlank(cell));
  const styles = new Set(cells.map((cell) => /^\s*\p{Ll}/u.test(String(cell))));
  if (styles.size > 1 || new Set(cells).size < cells.length) return false;
  if (records.some((record) => words.some((word) => record.includes(word)))) return false;
  // One word is not enough, unless the row is also alone in a column of a few categories.
  const holdsCategories = (cell: RawCell, at: number): boolean =>
    isLabel(cell) &&
    !words.includes(String(cell)) &&
    new Set(records.map((each) => each[at])).size * 3 <= records.length;
  return words.length > 1 || (words.length === 1 && row.some(holdsCategories));
}
