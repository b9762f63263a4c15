import { InputError } from "../errors.js";
import { counted } from "../text.js";
import { type DateEvidence, dateEvidence, isDate, provenOrder, readDates } from "./date-column.js";
import { isFigureGap } from "./gaps.js";
import type { Conventions } from "./locale.js";
import { type NumberEvidence, numberEvidence, provenMark, readerFor, readNumbers, toNumbers } from "./number-column.js";
import { type DecimalMark, isNumber, isPlainNumber, readNumber } from "./numbers.js";
import type { ColumnDraft, TypedColumn } from "./reading.js";
import { NumberStore, recode, rowsWhere } from "./stores.js";
import { readText, readVerbatim } from "./text-column.js";
import type { ColumnType, Note } from "./types.js";
import { quote, typeFlag } from "./wording.js";

const SAMPLED_FORMS = 200;
/** Leading zeros, long runs of digits and letters before digits make a code, not a mistyped number. */
const CODE = /^\s*(?:0\d[\d.]*|\d{16,}|[A-Z][A-Z./-]*\d+)\s*$/;

interface TypeSettings {
  /** Types from `--type`, by column name. */
  forced: Map<string, ColumnType>;
  conventions?: Conventions;
  usualMark?: DecimalMark;
}

/** The naive reading: plain numbers, or else text as written. */
export function readAsIs(draft: ColumnDraft): TypedColumn {
  const strays = draft.formsWhere((text) => text.trim() !== "" && !(isPlainNumber(text) && readNumber(text, ".")));
  if (strays.length > 0 || draft.filled.length === 0) return readVerbatim(draft);
  return { name: draft.name, type: "number", store: new NumberStore(toNumbers(draft, readerFor("."))), notes: [] };
}

/** Decides each column's type from all its cells. What one column proves about the file settles what another leaves open. */
export async function readColumns(
  drafts: ColumnDraft[],
  { forced, conventions, usualMark }: TypeSettings,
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
  const hints = { given: conventions?.mark, shown: provenMark(numbers), usual: conflicting ? undefined : usualMark };
  const order = conventions?.order ?? provenOrder(dates);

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

/** Text, with the reason when it is nearly all numbers or dates, as it then sorts in a way that nobody expects. */
async function readWords(draft: ColumnDraft): Promise<TypedColumn> {
  const notes = await strayNotes(draft);
  const reading = readText(draft);
  return { ...reading, notes: [...notes, ...reading.notes] };
}

async function strayNotes(draft: ColumnDraft): Promise<Note[]> {
  const sample = draft.sample(SAMPLED_FORMS);
  if (sample.filter((form) => CODE.test(draft.text(form))).length > sample.length / 20) return [];
  for (const type of ["number", "date"]) {
    const fits = async (form: number): Promise<boolean> => (type === "date" ? isDate : isNumber)(draft.text(form));
    const strays: number[] = [];
    for (const form of sample) {
      if (!(await fits(form))) strays.push(form);
      if (draft.cells(strays) * 2 >= draft.cells(sample)) break;
    }
    if (draft.cells(strays) * 2 >= draft.cells(sample)) continue;
    const such = strays[0] === undefined ? "some cells" : `cells such as ${quote(draft.text(strays[0]))}`;
    const text = `${draft.name} is text because of ${such}; ${typeFlag(draft.name, type)} reads them as gaps.`;
    return [draft.note("ambiguous", text)];
  }
  return [];
}

/** Cells that a forced type turned into gaps. */
function lostCellNotes(draft: ColumnDraft, written: Int32Array, { store, type }: TypedColumn): Note[] {
  const text = (row: number): string => draft.text(written[row] as number);
  const lost = rowsWhere(store.length, (row) => store.at(row) === null && !isFigureGap(text(row)));
  if (lost[0] === undefined) return [];
  const example = quote(text(lost[0]));
  if (rowsWhere(store.length, (row) => store.at(row) !== null).length === 0) {
    throw new InputError(
      "bad_option",
      `No cell of ${draft.name} is a ${type} (the first is ${example}): check --type.`,
    );
  }
  const note = `In ${draft.name}, ${counted(lost.length, "cell")} with no ${type}, such as ${example}, counted as missing.`;
  return [draft.note("converted", note, lost)];
}
