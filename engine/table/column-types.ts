import { counted } from "../text.js";
import { type DateEvidence, dateEvidence, readDates } from "./date-column.js";
import { readWords } from "./figure-text.js";
import type { Conventions } from "./locale.js";
import { isMissingFigure } from "./missing.js";
import { type NumberEvidence, numberEvidence, readerFor, readNumbers, toNumbers } from "./number-column.js";
import { type DecimalMark, isPlainNumber, readNumber } from "./numbers.js";
import { type ColumnDraft, provenChoice, type TypedColumn } from "./reading.js";
import { NumberStore, recode, rowsWhere } from "./stores.js";
import { readVerbatim } from "./text-column.js";
import type { ColumnType, Note } from "./types.js";
import { badOption, quote, typeFlag } from "./wording.js";

interface TypeSettings {
  /** Types from `--type`, by column name. */
  forced: Map<string, ColumnType>;
  conventions?: Conventions;
  usualMark?: DecimalMark;
  missingCodes?: number[];
}

/** Reads a column with no cleaning: as numbers if every cell is a plain number, and otherwise as text. */
export function readAsIs(draft: ColumnDraft): TypedColumn {
  const strays = draft.formsWhere((text) => text.trim() !== "" && !(isPlainNumber(text) && readNumber(text, ".")));
  if (strays.length > 0 || draft.filled.length === 0) return readVerbatim(draft);
  return { name: draft.name, type: "number", store: new NumberStore(toNumbers(draft, readerFor("."))), notes: [] };
}

/** Decides each column's type. A column whose decimal mark or day order is unclear follows the other columns. */
export async function readColumns(
  drafts: ColumnDraft[],
  { forced, conventions, usualMark, missingCodes = [] }: TypeSettings,
): Promise<TypedColumn[]> {
  const numbers: (NumberEvidence | undefined)[] = [];
  const dates: (DateEvidence | undefined)[] = [];
  for (const [index, draft] of drafts.entries()) {
    const type = forced.get(draft.name);
    const strays = type ? "ignored" : "fatal";
    const open = !type && draft.sample(1).length > 0;
    if (type === "number" || open) numbers[index] = numberEvidence(draft, strays);
    if (type === "date" || (open && !numbers[index]))
      dates[index] = await dateEvidence(draft, strays, conventions?.locale);
  }
  const conflicting = numbers.some((each) => each?.needs[","]);
  const hints = { given: conventions?.mark, shown: provenChoice(numbers), usual: conflicting ? undefined : usualMark };
  const order = conventions?.order ?? provenChoice(dates);

  const readings: TypedColumn[] = [];
  for (const [index, draft] of drafts.entries()) {
    const type = forced.get(draft.name);
    const written = type && type !== "text" ? Int32Array.from(draft.codes) : undefined;
    const [asNumbers, asDates] = [numbers[index], dates[index]];
    let reading: TypedColumn;
    if (asNumbers) reading = readNumbers(draft, asNumbers, hints, type !== undefined);
    else if (asDates) reading = readDates(draft, asDates, order);
    else if (type === "text") reading = readVerbatim(draft);
    else if (type === "boolean" || holdsBooleans(draft)) reading = readBooleans(draft);
    else reading = await readWords(draft);
    if (written && !reading.ambiguity) reading.notes.push(...lostCellNotes(draft, written, reading));
    if (!type) reading.notes.push(...clearMissingCodes(draft, reading, missingCodes));
    readings.push(reading);
  }
  return readings;
}

function holdsBooleans(draft: ColumnDraft): boolean {
  return draft.sample(1).length > 0 && draft.everyFilled((text) => /^(?:true|false)$/i.test(text.trim()));
}

function readBooleans({ words }: ColumnDraft): TypedColumn {
  const store = recode(words.codes, words.counts, (form) => {
    const text = words.text(form).trim();
    return /^(?:true|t|yes|y|1)$/i.test(text) ? true : /^(?:false|f|no|n|0)$/i.test(text) ? false : null;
  });
  return { name: words.name, type: "boolean", store, notes: [] };
}

/** Turns the numbers that the file declares to be missing values into missing values. */
function clearMissingCodes(draft: ColumnDraft, { store }: TypedColumn, codes: number[]): Note[] {
  if (codes.length === 0 || !(store instanceof NumberStore)) return [];
  const rows = rowsWhere(store.length, (row) => codes.includes(store.numbers[row] as number));
  if (rows[0] === undefined) return [];
  const text = `In ${draft.name}, ${store.at(rows[0])} is a missing value, as the file says; ${typeFlag(draft.name, "number")} keeps it.`;
  for (const row of rows) store.numbers[row] = NaN;
  return [draft.note("converted", text)];
}

/** A note on the cells that became missing values because they do not fit the type given with `--type`. */
function lostCellNotes(draft: ColumnDraft, written: Int32Array, { store, type }: TypedColumn): Note[] {
  const text = (row: number): string => draft.text(written[row] as number);
  const lost = rowsWhere(store.length, (row) => store.at(row) === null && !isMissingFigure(text(row)));
  if (lost[0] === undefined) return [];
  const example = quote(text(lost[0]));
  if (rowsWhere(store.length, (row) => store.at(row) !== null).length === 0) {
    throw badOption(`No cell of ${draft.name} is a ${type} (the first is ${example}): check --type.`);
  }
  const note = `In ${draft.name}, ${counted(lost.length, "cell")} with no ${type}, such as ${example}, counted as missing.`;
  return [draft.note("converted", note, lost)];
}
