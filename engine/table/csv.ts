import Papa from "papaparse";
import { InputError } from "../errors.js";
import type { Text } from "./decode.js";
import { type Grid, toGrid } from "./grid.js";
import { allLabels, commonest, filledCells, isBlank } from "./header.js";
import { checkLimit } from "./limits.js";
import { isNumber } from "./numbers.js";
import type { LoadOptions } from "./types.js";
import { badFile, layoutNote } from "./wording.js";

/** In order of preference: a comma in every row of a semicolon file is common, and the reverse is not. */
const SEPARATORS = ["\t", ";", "|", ",", "; ", ", "];
/** A character that no text holds: the separator of a file of one column, and the quote of a file with no quoting. */
const NONE = "\0";
const SAMPLE_LENGTH = 100_000;
const SAMPLE_ROWS = 200;
const FIX_QUOTE = 'Close the quote, or write a quote inside a cell as "".';

/** The ways to read a quote inside a cell, in the order in which they are tried, each with its note. */
const QUOTINGS = {
  doubled: undefined,
  backslash: 'A \\" inside a cell is read as a quote.',
  literal: "Quotes are read as ordinary characters, as they do not enclose whole cells.",
};
type Quoting = keyof typeof QUOTINGS;

export function readCsv(text: Text, options: LoadOptions): Grid {
  let firstFault: InputError | undefined;
  for (const quoting of Object.keys(QUOTINGS) as Quoting[]) {
    try {
      return readWith(quoting, text, options);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      firstFault ??= error;
      if (error.kind !== "bad_file") break;
    }
  }
  throw firstFault;
}

function readWith(quoting: Quoting, { pieces, bytes }: Text, options: LoadOptions): Grid {
  const text = withUnixLineEnds(quoting === "backslash" ? withDoubledQuotes(pieces()) : pieces());
  let sample = "";
  while (sample.length < SAMPLE_LENGTH) {
    const next = text.next();
    if (next.done) break;
    sample += next.value;
  }
  // Excel's own way to name the separator. The line is not shown there, so it is not counted as a row.
  const [declaration = "", declared] = /^"?sep=(.)"?[,;\t]*\n/i.exec(sample) ?? [];
  sample = sample.slice(declaration.length);
  // R's `write.table` puts a space between quoted names.
  const separator = declared ?? (/^"[^"\n]*"(?: "[^"\n]*")+\n/.test(sample) ? " " : findSeparator(sample));
  const hasRowNames = (options.headerRow ?? 1) === 1 && lacksFirstName(sample, separator);
  if (hasRowNames) sample = separator + sample;

  const expectedRows = Math.ceil((bytes / (sample.length + 1)) * sample.split("\n").length * 1.25);
  // Only tab files are often written with no quoting. Elsewhere a quote that is not closed is a mistake.
  const parser = parserFor(separator, quoting === "literal" && separator === "\t");
  const grid = toGrid(split(sample, text, parser, separator), expectedRows, options);
  if (hasRowNames)
    grid.notes.push(layoutNote("The header is one cell short, so the first column is read as row names."));
  if (QUOTINGS[quoting]) grid.notes.push(layoutNote(QUOTINGS[quoting]));
  // Semicolons are used where the comma is the decimal mark, but not only there.
  return separator.startsWith(";") ? grid : { ...grid, usualMark: "." };
}

/** Papa Parse takes one kind of line end for a file, and would join the rows that have another. */
function* withUnixLineEnds(pieces: Iterable<string>): Generator<string> {
  let afterReturn = false;
  for (const piece of pieces) {
    const text: string = afterReturn && piece.startsWith("\n") ? piece.slice(1) : piece;
    afterReturn = piece.endsWith("\r");
    yield text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  }
}

function* withDoubledQuotes(pieces: Iterable<string>): Generator<string> {
  let pending = "";
  for (const piece of pieces) {
    const text = pending + piece;
    pending = "";
    yield text.replace(/\\(["\\]|$)/g, (backslash, escaped: string) => {
      if (escaped === "") pending = backslash;
      return escaped === '"' ? '""' : escaped;
    });
  }
}

function parserFor(delimiter: string, literal: boolean, preview = 0): Papa.Parser {
  // Its "fast" mode splits each line twice, and measures slower.
  return new Papa.Parser({ delimiter, newline: "\n", quoteChar: literal ? NONE : '"', fastMode: false, preview });
}

type ParsedText = Papa.ParseResult<string[]>;

/** The separator that gives the most rows the same number of cells. */
function findSeparator(start: string): string {
  const whole = start.length < SAMPLE_LENGTH || !start.includes("\n");
  const sample = start.replace(/^[\s,;|]*\n/, "");
  let best = { separator: sample === "" ? "," : NONE, score: 0 };
  for (const separator of SEPARATORS.filter((each) => sample.includes(each))) {
    const { data, errors }: ParsedText = parserFor(separator, separator === "\t", SAMPLE_ROWS).parse(sample, 0, !whole);
    const rows = data.filter((row) => filledCells(row) > 0);
    const width = commonest(rows.map((row) => row.length).filter((length) => length > 1));
    if (width === 0 || isOneColumn(rows, separator)) continue;
    const strayQuotes = rows.filter((row) => row.some((cell) => /^ +"/.test(cell))).length;
    const agreeing = rows.filter((row) => row.length === width).length;
    const score = (agreeing + (rows[0]?.length === width ? 0.5 : 0)) / (1 + errors.length + strayQuotes);
    if (score > best.score) best = { separator, score };
  }
  return best.separator;
}

/** Under a header with no separator, "1,250" and "Smith, Ann" are single cells, as is a rare row that has one. */
function isOneColumn([first, ...rest]: string[][], separator: string): boolean {
  if (first?.length !== 1) return false;
  const cut = rest.filter((row) => row.length > 1);
  if (cut.every((row) => isNumber(row.join(separator)))) return true;
  const inProse = separator.endsWith(" ") || cut.every((row) => row.slice(1).every((cell) => cell.startsWith(" ")));
  return inProse ? !cut.some((row) => row.some(isNumber)) : cut.length === 1 && rest.at(-1)?.length === 1;
}

/** Whether the header is one cell short because each row starts with its own name, as R writes a table. */
function lacksFirstName(sample: string, separator: string): boolean {
  const hasMore = sample.length >= SAMPLE_LENGTH;
  const { data }: ParsedText = parserFor(separator, false, SAMPLE_ROWS).parse(sample, 0, hasMore);
  const [header = [], ...rows] = data.filter((row) => filledCells(row) > 0);
  const isLonger = rows.every((row) => row.length === header.length + 1) && rows.some((row) => !isBlank(row.at(-1)));
  if (!isLonger || header.some(isBlank) || !allLabels(header) || new Set(rows.map(([name]) => name)).size < rows.length)
    return false;
  const isNumbered = rows.every(([name], at) => name === String(at + 1));
  // Under a title, the second row is the header.
  if (allLabels(rows[0] ?? [])) return false;
  // A comma in every row may be part of a cell, as in 1,250.
  return /^".*"\n"/.test(sample) || (header.length > 1 && (isNumbered || !separator.startsWith(",")));
}

/** Two literal quotes, as in `"Tin` and `12"`, can look like one quoted cell. Each of its lines is then a whole row. */
function mergedRow(rows: string[][]): number {
  const width = commonest(rows.map((row) => row.length));
  const isWhole = (line: string): boolean => line.split("\t").length === width;
  return rows.findIndex((row) => row.some((cell) => cell.includes("\n")) && row.join("\t").split("\n").every(isWhole));
}

function* split(first: string, rest: Iterable<string>, parser: Papa.Parser, separator: string): Generator<string[][]> {
  let pending = first;
  let rowsBefore = 0;
  const take = (hasMore: boolean): string[][] => {
    const { data, errors, meta }: ParsedText = parser.parse(pending, 0, hasMore);
    // A piece that ends just after a quote can cause a false parse error. More than two errors mean a real fault.
    const fault = errors.find(({ row = 0 }) => !hasMore || row < data.length || errors.length > 2);
    const row = fault?.row ?? (separator === "\t" && pending.includes('"') ? mergedRow(data) : -1);
    if (row >= 0) throw badFile(`Row ${rowsBefore + row + 1} has an unclosed quote. ${FIX_QUOTE}`);
    const guarded = pending.includes('="');
    rowsBefore += data.length;
    pending = pending.slice(meta.cursor);
    checkLimit("characters in a row", pending.length, `Row ${rowsBefore + 1} may have an unclosed quote.`);
    // Exports write ="0012" to keep Excel from changing the cell.
    return guarded ? data.map((cells) => cells.map((cell) => cell.replace(/^="([^"]*)"$/, "$1"))) : data;
  };
  for (const piece of rest) {
    pending += piece;
    yield take(true);
  }
  yield take(false);
}
