import Papa from "papaparse";
import { InputError } from "../errors.js";
import type { Text } from "./decode.js";
import { type Grid, toGrid } from "./grid.js";
import { commonest, filledCells } from "./header.js";
import { checkLimit } from "./limits.js";
import { isNumber } from "./numbers.js";

/** In order of preference: a comma in every row of a semicolon file is common, and the reverse is not. */
const SEPARATORS = ["\t", ";", "|", ",", "; ", ", "];
/** A separator that no text holds, for files of one column. */
const NONE = "\0";
const SAMPLE_LENGTH = 100_000;
const SAMPLE_ROWS = 200;
const MEND_QUOTE = 'Close the quote, or write a quote inside a cell as "".';

export function readCsv({ pieces, bytes }: Text, headerRow?: number): Grid {
  const text = withUnixLineEnds(pieces);
  let sample = "";
  while (sample.length < SAMPLE_LENGTH) {
    const next = text.next();
    if (next.done) break;
    sample += next.value;
  }
  // Excel's own way to name the separator. The line is not shown there, so it is not counted as a row.
  const [declaration = "", declared] = /^"?sep=(.)"?[,;\t]*\n/i.exec(sample) ?? [];
  sample = sample.slice(declaration.length);
  const separator = declared ?? findSeparator(sample);

  const expectedRows = Math.ceil((bytes / (sample.length + 1)) * sample.split("\n").length * 1.25);
  const grid = toGrid(split(sample, text, separator), expectedRows, headerRow);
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

function parserFor(delimiter: string, preview = 0): Papa.Parser {
  // Its "fast" mode splits each line twice, and measures slower.
  return new Papa.Parser({ delimiter, newline: "\n", fastMode: false, preview });
}

type ParsedText = Papa.ParseResult<string[]>;

/** The separator that gives the most rows the same number of cells. */
function findSeparator(start: string): string {
  const whole = start.length < SAMPLE_LENGTH || !start.includes("\n");
  const sample = start.replace(/^[\s,;|]*\n/, "");
  let best = { separator: sample === "" ? "," : NONE, score: 0 };
  for (const separator of SEPARATORS.filter((each) => sample.includes(each))) {
    const { data, errors }: ParsedText = parserFor(separator, SAMPLE_ROWS).parse(sample, 0, !whole);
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

function* split(first: string, rest: Iterable<string>, separator: string): Generator<string[][]> {
  const parser = parserFor(separator);
  let pending = first;
  let rowsBefore = 0;
  const take = (hasMore: boolean): string[][] => {
    const { data, errors, meta }: ParsedText = parser.parse(pending, 0, hasMore);
    // A piece that ends just after a quote can look like one fault, but not like three.
    const fault = errors.find(({ row = 0 }) => !hasMore || row < data.length || errors.length > 2);
    if (fault) {
      throw new InputError("bad_file", `Row ${rowsBefore + (fault.row ?? 0) + 1} has an unclosed quote. ${MEND_QUOTE}`);
    }
    rowsBefore += data.length;
    pending = pending.slice(meta.cursor);
    checkLimit("characters in a row", pending.length, `Row ${rowsBefore + 1} may have an unclosed quote.`);
    return data;
  };
  for (const piece of rest) {
    pending += piece;
    yield take(true);
  }
  yield take(false);
}
