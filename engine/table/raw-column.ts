import { checkHeap } from "./limits.js";
import { EXACT_DIGITS } from "./numbers.js";
import { WordIndex } from "./word-index.js";

/** A cell as a file gives it. Only workbooks and JSON have cells that are already numbers. */
export type RawCell = string | number;

const BLANK = 0;
/** The form of every cell that arrived as a number. */
export const NATIVE = 1;

const MARK_CODES = new Uint8Array(128);
for (const [index, mark] of [...".,-$%() '"].entries()) MARK_CODES[mark.charCodeAt(0)] = index + 1;
const MINUS = 3;
const markOf = (char: number): number => (char < 128 ? (MARK_CODES[char] as number) : char === 0x20ac ? 14 : 0);

/**
 * A column's cells before its type is known, held compactly and without loss.
 *
 * Each cell is stored as an index into `forms`. A form is either a word (any text) or a shape. A shape is shared by
 * numbers that differ only in their digits ("1,250.00", "9,874.15"), and the digits are kept in a typed array. So a
 * million amounts need only a few forms, and each form has to be examined only once.
 */
export class RawColumn {
  /** A word, or the first cell seen of a shape. */
  readonly forms: string[] = ["", "0"];
  /** The codes of the forms that are shapes. */
  readonly shapes = new Set<number>();
  codes: Int32Array;
  digits: Float64Array | undefined;
  length = 0;
  readonly #words = new WordIndex(this.forms);
  readonly #shapeCodes = new Map<number, number>();

  constructor(capacity: number) {
    this.codes = new Int32Array(Math.max(capacity, 1));
  }

  push(cell: RawCell): void {
    if (this.length === this.codes.length) this.#grow();
    if (typeof cell === "number") this.#pushDigits(NATIVE, cell);
    else if (!this.#pushFigure(cell)) this.#pushWord(cell);
  }

  clear(row: number): void {
    this.codes[row] = BLANK;
  }

  /** A cell exactly as the file wrote it. */
  text(row: number): string {
    const code = this.codes[row] as number;
    const form = this.forms[code] as string;
    if (code === NATIVE) return String(this.digits?.[row]);
    if (!this.shapes.has(code)) return form;
    const digits = String(this.digits?.[row]).padStart(form.replace(/\D/g, "").length, "0");
    let next = 0;
    return /^\d+$/.test(form) ? digits : form.replace(/\d/g, () => digits.charAt(next++));
  }

  /** How many cells have each form. */
  counts(): Int32Array {
    const counts = new Int32Array(this.forms.length);
    for (let row = 0; row < this.length; row++) (counts[this.codes[row] as number] as number)++;
    return counts;
  }

  /** The same cells, with every form a word. */
  asWords(): RawColumn {
    if (!this.digits) return this;
    const words = new RawColumn(this.length);
    for (let row = 0; row < this.length; row++) {
      words.#pushWord(this.text(row));
      if (row % 4096 === 0) checkHeap("texts", words.forms.length);
    }
    return words;
  }

  /** `rows` are in ascending order. */
  remove(rows: readonly number[]): void {
    let kept = 0;
    let from = 0;
    for (const end of [...rows, this.length]) {
      this.codes.copyWithin(kept, from, end);
      this.digits?.copyWithin(kept, from, end);
      kept += end - from;
      from = end + 1;
    }
    this.length = kept;
  }

  #pushWord(word: string): void {
    this.codes[this.length++] = word === "" ? BLANK : this.#words.placeOf(word);
  }

  /** The shape's key packs each mark and the length of each run of digits into four bits. */
  #pushFigure(cell: string): boolean {
    let digits = 0;
    let seen = 0;
    let run = 0;
    let key = 1;
    let leadingZero = 0;
    for (let i = 0; i < cell.length; i++) {
      const char = cell.charCodeAt(i);
      if (char >= 48 && char <= 57) {
        if (seen++ === 0 && char === 48) leadingZero = 1;
        digits = digits * 10 + (char - 48);
        run++;
        continue;
      }
      const mark = markOf(char);
      if (mark === 0 || (mark === MINUS && seen > 0) || key >= 2 ** 40) return false;
      key = key * 256 + run * 16 + mark;
      run = 0;
    }
    if (seen === 0 || seen > EXACT_DIGITS) return false;
    key = key * 32 + run * 2 + leadingZero;
    this.#pushDigits(this.#shapeCodes.get(key) ?? this.#addShape(key, cell), digits);
    return true;
  }

  #pushDigits(code: number, digits: number): void {
    this.digits ??= new Float64Array(this.codes.length);
    this.digits[this.length] = digits;
    this.codes[this.length++] = code;
  }

  #addShape(key: number, cell: string): number {
    const code = this.forms.push(cell) - 1;
    this.#shapeCodes.set(key, code);
    this.shapes.add(code);
    return code;
  }

  #grow(): void {
    const { codes, digits } = this;
    this.codes = new Int32Array(codes.length * 2);
    this.codes.set(codes);
    if (!digits) return;
    this.digits = new Float64Array(this.codes.length);
    this.digits.set(digits);
  }
}
