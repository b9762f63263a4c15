import { counted } from "../text.js";
import {
  extent,
  figureColumns,
  filledCells,
  firstText,
  isBlank,
  isFigure,
  isLabel,
  type RawRow,
  underHeader,
} from "./header.js";
import { checkLimit, checkTexts } from "./limits.js";
import { type RawCell, RawColumn } from "./raw-column.js";
import { labelStrength, saysTotal } from "./total-labels.js";
import type { LoadOptions, Note } from "./types.js";
import { badFile, doubtText, layoutNote, leftOutText, type NamedRow, quote } from "./wording.js";

const MOST_FOOTNOTES = 50;
const MOST_LABEL_ROWS = 3;
const SECTION = "section name";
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

export interface Records {
  headers: string[];
  columns: RawColumn[];
  /** Each record's row in the file, from 1. */
  rowNumbers: ArrayLike<number>;
  notes: Note[];
}

interface BodyStart {
  header: RawRow;
  /** The first records. */
  sample: RawRow[];
  rowsAbove: number;
  expectedRows: number;
  keepRows: LoadOptions["keepRows"];
}

/** Whether the user asked to keep the row of the file with this number. */
export function keepTest(keepRows: LoadOptions["keepRows"]): (number: number) => boolean {
  const numbers = new Set(keepRows === "all" ? [] : keepRows);
  return (number) => keepRows === "all" || numbers.has(number);
}

interface HeldRow {
  row: RawRow;
  number: number;
  afterBlank: boolean;
}

/** The rows under the header. Sparse ones are held back until it is clear whether they are records or footnotes. */
export class TableBody {
  readonly columns: RawColumn[];
  readonly #header: RawRow;
  readonly #figureColumns: number[];
  readonly #held: HeldRow[] = [];
  readonly #shortRows: number[] = [];
  readonly #isKept: (number: number) => boolean;
  /** By what they are, such as "remark". */
  readonly #leftOut = new Map<string, NamedRow[]>();
  readonly #doubtful = new Map<string, NamedRow[]>();
  #rowNumber: number;
  #rowNumbers: Int32Array;
  #records = 0;
  #lastRecord: RawRow = [];
  #afterBlank = false;
  /** The first rows, as long as they have no figures. */
  readonly #labelRows: RawRow[];
  readonly #firstRecords: RawRow[];
  /** The last row that repeated the header. */
  #headerAt: number | undefined;
  #recordAfterBlank = false;
  #nextTable: number | undefined;

  constructor(
    readonly headers: string[],
    readonly notes: Note[],
    { header, sample, rowsAbove, expectedRows, keepRows }: BodyStart,
  ) {
    // The row count is estimated from the first rows and may be far too high, so it is capped. Columns grow as needed.
    const capacity = Math.min(expectedRows, Math.ceil(20_000_000 / headers.length));
    this.columns = headers.map(() => new RawColumn(capacity));
    this.#rowNumbers = new Int32Array(capacity);
    this.#header = header;
    const firstWithFigures = sample.slice(0, MOST_LABEL_ROWS + 1).findIndex((row) => row.some(isFigure));
    this.#labelRows = header.length > 0 ? sample.slice(0, firstWithFigures < 0 ? 1 : firstWithFigures) : [];
    this.#firstRecords = sample.slice(this.#labelRows.length);
    this.#figureColumns = figureColumns(this.#firstRecords.slice(0, 10));
    this.#rowNumber = rowsAbove;
    this.#isKept = keepTest(keepRows);
  }

  add(rows: readonly RawRow[]): void {
    const width = this.columns.length;
    for (const row of rows) {
      if (this.#nextTable !== undefined) return;
      if (++this.#rowNumber % 256 === 0) checkLimit("cells", this.#records * width);
      const full = row.length === width && !isBlank(row[0]) && !isBlank(row[1] ?? row[0]);
      const settled = !this.#afterBlank && this.#held.length === 0 && this.#records >= MOST_LABEL_ROWS;
      if (full && settled && row[0] !== this.#header[0]) this.#push(row, this.#rowNumber);
      else this.#consider(row);
    }
    checkLimit("rows", this.#rowNumber);
    checkTexts(this.columns);
  }

  finish(): Records {
    const from = this.#held.findIndex((held) => this.#startsFootnotes(held));
    const footnotes = from < 0 ? [] : this.#held.splice(from);
    this.#release();
    for (const held of footnotes) this.#setAside(held, "remark");
    this.#settleFirstSection();
    const short = this.#shortRows;
    const texts = [
      ...[...this.#leftOut].map(([noun, rows]) => leftOutText(noun, rows)),
      ...[...this.#doubtful].map(([noun, rows]) => doubtText(noun, rows)),
      short[0] &&
        `Too few cells in ${counted(short.length, "row")} (first in row ${short[0]}): the last ones are missing.`,
      this.#nextTable &&
        `Left out another table from row ${this.#nextTable}; --header-row ${this.#nextTable} reads it.`,
    ];
    const notes = [...this.notes, ...texts.flatMap((text) => (text ? [layoutNote(text)] : []))];
    const rowNumbers = this.#rowNumbers.subarray(0, this.#records);
    return { headers: this.headers, columns: this.columns, rowNumbers, notes };
  }

  #consider(row: RawRow): void {
    const filled = filledCells(row);
    const held = { row, number: this.#rowNumber, afterBlank: this.#afterBlank };
    this.#afterBlank = filled === 0;
    if (filled === 0) return;
    const labels = this.#labelRows.includes(row)
      ? underHeader(row, this.#figureColumns, this.#firstRecords)
      : undefined;
    if (this.#isHeader(row)) {
      this.#headerAt = held.number;
      this.#release(true);
      this.#setAside(held, "repeated header");
    } else if (labels) this.#setAside(held, labels.noun, labels.sure);
    else if (this.#isSparse(held, filled)) {
      if (this.#held.push(held) > MOST_FOOTNOTES) this.#release();
    } else if (this.#startsTable(held) && !this.#isKept(held.number)) this.#nextTable = held.number;
    else {
      this.#release(true);
      // Some exports put a total's label in an extra cell.
      const extra = extent(row) > this.columns.length ? row.map(String) : [];
      const label = (extra.some(isBlank) ? extra : extra.slice(-1)).find(saysTotal);
      if (label) this.#setAside({ ...held, row: row.slice(0, this.columns.length) }, "total row", true, label);
      else this.#accept(held);
      this.#recordAfterBlank = held.afterBlank;
    }
  }

  /** Leaves out a row that is `sure` to be no record, and keeps any other with a warning. */
  #setAside(held: HeldRow, noun: string, sure = true, label = firstText(held.row)): void {
    const kept = this.#isKept(held.number);
    if (kept || !sure) this.#accept(held);
    if (kept) return;
    const lists = sure ? this.#leftOut : this.#doubtful;
    if (!lists.has(noun)) lists.set(noun, []);
    lists.get(noun)?.push({ number: held.number, label });
  }

  #isHeader(row: RawRow): boolean {
    const same = (cell: RawCell, column: number): boolean => String(cell).trim() === String(row[column] ?? "").trim();
    if (this.#header.length > 1 && this.#header.every(same)) return true;
    // A second row of names repeats some of the first, where records have figures.
    const echoes = this.#figureColumns.some(
      (column) => isLabel(row[column]) && same(this.#header[column] ?? "", column),
    );
    return this.#records === 0 && echoes;
  }

  #isSparse({ row, afterBlank }: HeldRow, filled: number): boolean {
    const width = this.columns.length;
    if (width === 1) return false;
    const text = firstText(row);
    const apart = afterBlank || this.#held.length > 0;
    const isFact = width > 2 ? REMARK.test(text) || (apart && text.endsWith(":")) : apart && REMARK.test(text);
    return filled === 1 || (filled === 2 && isFact && !labelStrength(text));
  }

  /** After a blank row, a row with words or the header's years in place of all the figures is another table's header. */
  #startsTable({ row, afterBlank }: HeldRow): boolean {
    const titled = this.#held.some((held) => held.afterBlank);
    if (!(afterBlank || titled) || this.#records === 0) return false;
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
    if (saysTotal(firstText(this.#lastRecord))) return true;
    // With its separators and no blank row above it, even a long name is more likely a record that has no figures.
    const signs = [afterBlank, row.length === 1, /\s|:$/.test(text), /\s\S+\s\S+\s.*\.$/.test(text.slice(-200))];
    const numbered = /^[([]?\d[)\]] /.test(text) && !/^[([]?\d/.test(firstText(this.#lastRecord));
    return REMARK.test(text) || numbered || signs.filter(Boolean).length > 1;
  }

  /** Decides on the held rows. A lone name above records may head a section, and surely does if it is set apart. */
  #release(aboveRecord = false): void {
    for (const held of this.#held.splice(0)) {
      const { row, number, afterBlank } = held;
      const isHeading = aboveRecord && filledCells(row) === 1 && isLabel(firstText(row));
      const mayBeSection = this.#figureColumns.length > 0 && (this.columns.length > 2 || row.length === 1);
      const isApart =
        (this.#figureColumns.includes(0) && extent(row) === 1) ||
        (afterBlank && mayBeSection && !this.#recordAfterBlank && this.#records > 0) ||
        Math.abs(number - (this.#headerAt ?? -1)) === 1 ||
        (afterBlank && this.#headerAt === this.#rowNumber);
      if ((row.length === 1 ? REMARK : PAGE).test(firstText(row))) this.#setAside(held, "remark");
      else if (isHeading && (isApart || mayBeSection)) this.#setAside(held, SECTION, isApart);
      else this.#accept(held);
    }
  }

  /** Nothing sets apart a lone name right under the header, but it heads a section if later names do. */
  #settleFirstSection(): void {
    const [sections, doubtful] = [this.#leftOut.get(SECTION), this.#doubtful.get(SECTION)];
    if (!sections || !doubtful || doubtful[0]?.number !== this.#rowNumbers[0]) return;
    sections.unshift(...doubtful.splice(0, 1));
    if (doubtful.length === 0) this.#doubtful.delete(SECTION);
    if (this.#shortRows[0] === this.#rowNumbers[0]) this.#shortRows.shift();
    for (const column of this.columns) column.remove([0]);
    this.#rowNumbers.copyWithin(0, 1, this.#records--);
  }

  #accept({ row, number }: HeldRow): void {
    const width = this.columns.length;
    if (extent(row) > width) {
      const cause = `Row ${number} has ${extent(row)} cells but the header has ${width} (${quote(row.join("|"))})`;
      throw badFile(
        `${cause}: put quotes around cells that hold the separator. If the row is no record, pass --header-row or --skip-rows.`,
      );
    }
    if (row.length < extent(this.headers)) this.#shortRows.push(number);
    this.#push(row, number);
  }

  #push(row: RawRow, number: number): void {
    const { columns } = this;
    this.#lastRecord = row;
    if (this.#records === this.#rowNumbers.length)
      this.#rowNumbers = new Int32Array(this.#records * 2 + 1).map((_, at) => this.#rowNumbers[at] ?? 0);
    this.#rowNumbers[this.#records++] = number;
    for (let column = 0; column < columns.length; column++) (columns[column] as RawColumn).push(row[column] ?? "");
  }
}
