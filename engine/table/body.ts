import { InputError } from "../errors.js";
import { counted } from "../text.js";
import { extent, figureColumns, filledCells, firstText, isBlank, isFigure, isLabel, type RawRow } from "./header.js";
import { checkLimit } from "./limits.js";
import { type RawCell, RawColumn } from "./raw-column.js";
import { totalClaim } from "./total-labels.js";
import type { Note } from "./types.js";
import { layoutNote, quote } from "./wording.js";

const MOST_FOOTNOTES = 50;
const PAGE = /^(?:page|seite|p[aá]gina) \d+(?: \p{L}{2,3} \d+| ?\/ ?\d+)?$/iu;
const REMARK = new RegExp(
  [
    /^(?:[*†‡©¹²³]|# |```|end of\b)/,
    /^(?:\(?\d+ (?:rows?|records?)\b|(?:row|record) count:?$|(?:opening|closing) balance:?$)/,
    /^(?:sources?|notes?|nb|quelle|stand|fuente|fonte) ?:/,
    /^(?:generated|exported|printed|prepared|updated)(?::| (?:by|on|at|from)\b)/,
    PAGE,
  ]
    .map(({ source }) => source)
    .join("|"),
  "iu",
);

interface BodyStart {
  header: RawRow;
  /** The first records. */
  sample: RawRow[];
  /** The number of rows above the first record. */
  skipped: number;
  expectedRows: number;
}

interface HeldRow {
  row: RawRow;
  number: number;
  afterBlank: boolean;
}

/** The rows under the header. Sparse ones are held back until it is clear whether they are records or footnotes. */
export class Body {
  readonly columns: RawColumn[];
  readonly #header: RawRow;
  readonly #figureColumns: number[];
  readonly #held: HeldRow[] = [];
  readonly #shortRows: number[] = [];
  readonly #remarks: RawRow[] = [];
  #rowNumber: number;
  #lastRecord: RawRow = [];
  #afterBlank = false;
  #repeatedHeaders = 0;
  #nextTable: number | undefined;

  constructor(
    readonly headers: string[],
    readonly notes: Note[],
    { header, sample, skipped, expectedRows }: BodyStart,
  ) {
    // A guess from a file's first rows may be wild, and growing is cheap.
    const capacity = Math.min(expectedRows, Math.ceil(20_000_000 / headers.length));
    this.columns = headers.map(() => new RawColumn(capacity));
    this.#header = header;
    this.#figureColumns = figureColumns(sample.slice(0, 10));
    this.#rowNumber = skipped;
  }

  add(rows: readonly RawRow[]): void {
    const width = this.columns.length;
    for (const row of rows) {
      if (this.#nextTable !== undefined) return;
      if (++this.#rowNumber % 256 === 0) checkLimit("cells", (this.columns[0]?.length ?? 0) * width);
      const full = row.length === width && !isBlank(row[0]) && !isBlank(row[1] ?? row[0]);
      if (full && row[0] !== this.#header[0] && !this.#afterBlank && this.#held.length === 0) this.#push(row);
      else this.#consider(row);
    }
    checkLimit("rows", this.#rowNumber);
  }

  finish(): this {
    const from = this.#held.findIndex((held) => this.#startsFootnotes(held));
    const footnotes = from < 0 ? [] : this.#held.splice(from);
    this.#release();
    const remarks = [...this.#remarks, ...footnotes.map(({ row }) => row)];
    const short = this.#shortRows;
    const texts = [
      remarks[0] && `Left out ${counted(remarks.length, "line")} of remarks (${quote(firstText(remarks[0]))}).`,
      this.#repeatedHeaders && `Left out ${counted(this.#repeatedHeaders, "repeat")} of the header.`,
      short[0] &&
        `Too few cells in ${counted(short.length, "row")} (first in row ${short[0]}): the last ones are missing.`,
      this.#nextTable &&
        `Left out another table from row ${this.#nextTable}; --header-row ${this.#nextTable} reads it.`,
    ];
    for (const text of texts) if (text) this.notes.push(layoutNote(text));
    return this;
  }

  #consider(row: RawRow): void {
    const filled = filledCells(row);
    const held = { row, number: this.#rowNumber, afterBlank: this.#afterBlank };
    this.#afterBlank = filled === 0;
    if (filled === 0) return;
    if (this.#isHeader(row)) this.#repeatedHeaders++;
    else if (this.#isSparse(held, filled)) {
      if (this.#held.push(held) > MOST_FOOTNOTES) this.#release();
    } else if (this.#startsTable(held)) this.#nextTable = held.number;
    else {
      this.#release();
      this.#accept(held);
    }
  }

  #isHeader(row: RawRow): boolean {
    const same = (cell: RawCell, column: number): boolean => String(cell).trim() === String(row[column] ?? "").trim();
    return this.#header.length > 1 && this.#header.every(same);
  }

  #isSparse({ row, afterBlank }: HeldRow, filled: number): boolean {
    const width = this.columns.length;
    if (width === 1) return false;
    const text = firstText(row);
    const apart = afterBlank || this.#held.length > 0;
    const isFact = width > 2 ? REMARK.test(text) || (apart && text.endsWith(":")) : apart && REMARK.test(text);
    return filled === 1 || (filled === 2 && isFact && !totalClaim(text));
  }

  /** After a blank row, a row with words or the header's years in place of all the figures is another table's header. */
  #startsTable({ row, afterBlank }: HeldRow): boolean {
    const titled = this.#held.some((held) => held.afterBlank);
    if (!(afterBlank || titled) || this.columns[0]?.length === 0) return false;
    const repeats = this.#figureColumns.filter((column) => row[column] === this.#header[column]);
    if (repeats.length > 1 && repeats.length === this.#figureColumns.length) return true;
    if (row.some(isFigure)) return false;
    const words = new Set(this.#figureColumns.map((column) => row[column]).filter((cell) => !isBlank(cell)));
    // One word, such as "closed", could as well be a record's.
    const enough = titled || row.length !== this.columns.length ? 1 : 2;
    return words.size >= enough && [...words].every(isLabel);
  }

  #startsFootnotes({ row, afterBlank }: HeldRow): boolean {
    const text = firstText(row);
    if (isFigure(text)) return false;
    if (["bare", "certain"].includes(totalClaim(firstText(this.#lastRecord)) ?? "")) return true;
    // With its separators and no blank row above it, even a long name is more likely a record that has no figures.
    const signs = [afterBlank, row.length === 1, /\s|:$/.test(text), /\s\S+\s\S+\s.*\.$/.test(text.slice(-200))];
    const numbered = /^[([]?\d[)\]] /.test(text) && !/^[([]?\d/.test(firstText(this.#lastRecord));
    return REMARK.test(text) || numbered || signs.filter(Boolean).length > 1;
  }

  #release(): void {
    for (const held of this.#held.splice(0)) {
      if ((held.row.length === 1 ? REMARK : PAGE).test(firstText(held.row))) this.#remarks.push(held.row);
      else this.#accept(held);
    }
  }

  #accept({ row, number }: HeldRow): void {
    const width = this.columns.length;
    if (extent(row) > width) {
      const cause = `Row ${number} has ${extent(row)} cells but the header has ${width} (${quote(row.join("|"))})`;
      throw new InputError(
        "bad_file",
        `${cause}: put quotes around cells that hold the separator, or pass --header-row.`,
      );
    }
    if (row.length < extent(this.headers)) this.#shortRows.push(number);
    this.#push(row);
  }

  #push(row: RawRow): void {
    const { columns } = this;
    this.#lastRecord = row;
    for (let column = 0; column < columns.length; column++) (columns[column] as RawColumn).push(row[column] ?? "");
  }
}
