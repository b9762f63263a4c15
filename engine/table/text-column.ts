import type { ColumnDraft, TypedColumn } from "./reading.js";
import { CodedStore } from "./stores.js";
import type { Cell } from "./types.js";

/** Text exactly as written. By default, only a blank is a missing value. */
export function readVerbatim({ words }: ColumnDraft, isMissing = (text: string) => text.trim() === ""): TypedColumn {
  const dictionary: Cell[] = [null];
  const newCodes = words.counts.map((count, form) =>
    count === 0 || isMissing(words.text(form)) ? 0 : dictionary.push(words.text(form)) - 1,
  );
  const { codes } = words;
  for (let row = 0; row < codes.length; row++) codes[row] = newCodes[codes[row] as number] as number;
  return { name: words.name, type: "text", store: new CodedStore(codes, dictionary), notes: [] };
}

/** Keeps a column whose meaning is unclear as text, with a message that says why queries cannot use it. */
export function readAmbiguous(draft: ColumnDraft, ambiguity: string): TypedColumn {
  return { ...readVerbatim(draft), ambiguity, notes: [draft.note("ambiguous", ambiguity)] };
}
