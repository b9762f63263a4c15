import { isMissingFigure } from "./missing.js";
import type { RawColumn } from "./raw-column.js";
import type { Store } from "./stores.js";
import type { Column, Note } from "./types.js";

/** A column with its type decided. */
export interface TypedColumn extends Pick<Column, "name" | "type" | "ambiguity" | "unsortable" | "unit" | "spellings"> {
  store: Store;
  notes: Note[];
}

/** The decimal mark or day order that the columns' cells need. Undefined if they need none, or disagree. */
export function provenChoice<Choice extends string>(
  evidence: readonly ({ needs: Partial<Record<Choice, string>> } | undefined)[],
): Choice | undefined {
  const [choice, other] = new Set(evidence.flatMap((each) => Object.keys(each?.needs ?? {}) as Choice[]));
  return other === undefined ? choice : undefined;
}

/** A column whose type is being decided. */
export class ColumnDraft {
  readonly counts: Int32Array;
  #filled: number[] | undefined;
  #words: ColumnDraft | undefined;

  constructor(
    readonly name: string,
    readonly raw: RawColumn,
    /** The unit that was taken off every cell. */
    readonly unit?: string,
  ) {
    this.counts = raw.counts();
  }

  get codes(): Int32Array {
    return this.raw.codes.subarray(0, this.raw.length);
  }

  /** The forms in use (see `RawColumn`), except those that mean a missing value in a column of numbers or dates. */
  get filled(): number[] {
    this.#filled ??= this.formsWhere((text) => !isMissingFigure(text));
    return this.#filled;
  }

  /** The first few of `filled`, which are enough to rule out most types. */
  sample(size: number): number[] {
    return this.formsWhere((text) => !isMissingFigure(text), size);
  }

  everyFilled(test: (text: string) => boolean): boolean {
    return this.raw.forms.every((text, form) => !this.counts[form] || isMissingFigure(text) || test(text));
  }

  /** The same column with every form a word. */
  get words(): ColumnDraft {
    this.#words ??= this.raw.digits ? new ColumnDraft(this.name, this.raw.asWords()) : this;
    return this.#words;
  }

  text(form: number): string {
    return this.raw.forms[form] as string;
  }

  formsWhere(test: (text: string) => boolean, most = Infinity): number[] {
    const forms: number[] = [];
    for (let form = 0; form < this.counts.length && forms.length < most; form++)
      if (this.counts[form] && test(this.text(form))) forms.push(form);
    return forms;
  }

  cells(forms: readonly number[]): number {
    return forms.reduce((sum, form) => sum + (this.counts[form] as number), 0);
  }

  note(kind: Note["kind"], text: string, rows?: number[]): Note {
    return { kind, text, columns: [this.name], ...(rows && { rows }) };
  }
}
