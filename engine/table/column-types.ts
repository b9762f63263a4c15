import { counted } from "../text.js";
import { type DateEvidence, dateEvidence, readDates } from "./date-column.js";
import { readWords } from "./figure-text.js";
import type { Conventions } from "./locale.js";
import { mergeSpellings } from "./merging.js";
import { isMissingFigure, isStandIn } from "./missing.js";
import { type NumberEvidence, numberEvidence, readerFor, readNumbers, toNumbers } from "./number-column.js";
import { areInRisingOrder, optionLists, releaseLabel } from "./number-labels.js";
import { type DecimalMark, isPlainNumber, readBoolean, readNumber } from "./numbers.js";
import { type ColumnDraft, provenChoice, type TypedColumn } from "./reading.js";
import { NumberStore, recode, rowsWhere } from "./stores.js";
import { readAmbiguous, readVerbatim } from "./text-column.js";
import type { ColumnType, Note } from "./types.js";
import { badOption, quote, typeFlag } from "./wording.js";

interface TypeSettings {
  /** Types from `--type`, by column name. */
  forced: Map<string, ColumnType>;
  conventions?: Conventions;
  usualMark?: DecimalMark;
  missingCodes?: number[];
  latestYear?: number;
}

/** A locale settles both dates and numbers, so where a file leaves both open, the advice must name both effects. */
const LOCALES =
  "--locale de (day first, decimal comma), --locale en-GB (day first, decimal point) or --locale en-US (month first, decimal point)";

/** Reads a column with no cleaning: as numbers if every cell is a plain number, and otherwise as text. */
export function readAsIs(draft: ColumnDraft): TypedColumn {
  const strays = draft.formsWhere((text) => text.trim() !== "" && !(isPlainNumber(text) && readNumber(text, ".")));
  if (strays.length > 0 || draft.filled.length === 0) return readVerbatim(draft);
  return { name: draft.name, type: "number", store: new NumberStore(toNumbers(draft, readerFor("."))), notes: [] };
}

/** Decides each column's type. A column whose decimal mark or day order is unclear follows the other columns. */
export async function readColumns(
  drafts: ColumnDraft[],
  { forced, conventions, usualMark, missingCodes = [], latestYear }: TypeSettings,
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
  // Lists of options prove no decimal comma, and releases no decimal point.
  const lists = drafts.map((draft, at) =>
    numbers[at]?.needs[","] && !forced.has(draft.name) ? optionLists(draft) : [],
  );
  const releases = drafts.map((draft, at) => numbers[at] && !forced.has(draft.name) && releaseLabel(draft));
  const proofs = numbers.filter((_, at) => !lists[at]?.length && !releases[at]);
  const hasCommas = conventions?.mark === "," || proofs.some((each) => each?.needs[","]);
  const hasPoints = proofs.some((each) => each?.needs["."]);
  const mayBeLists = (at: number): boolean =>
    !hasCommas && lists[at]?.[0] !== undefined && (hasPoints || areInRisingOrder(lists[at], usualMark !== "."));
  const marks = numbers.filter((_, at) => !mayBeLists(at) && !releases[at]);
  const usual = marks.some((each) => each?.needs[","]) ? undefined : usualMark;
  const [shownMark, shownOrder] = [provenChoice(marks), provenChoice(dates)];
  const isOpen = (each?: NumberEvidence | DateEvidence): boolean =>
    Boolean(each?.open && !provenChoice<string>([each]));
  const areDatesOpen = !shownOrder && dates.some((each) => isOpen(each) || each?.yearFirst);
  const advice = areDatesOpen && !shownMark && !usual && numbers.some(isOpen) ? LOCALES : undefined;
  const hints = { given: conventions?.mark, shown: shownMark, usual, advice };

  const readings: TypedColumn[] = [];
  const texts = new Set<TypedColumn>();
  for (const [index, draft] of drafts.entries()) {
    const type = forced.get(draft.name);
    const written = type && type !== "text" ? Int32Array.from(draft.codes) : undefined;
    const [asNumbers, asDates, release] = [numbers[index], dates[index], releases[index]];
    const order = type ? (conventions?.order ?? shownOrder) : (shownOrder ?? conventions?.order);
    let reading: TypedColumn;
    if (release) reading = await readLabels(draft, release);
    else if (mayBeLists(index)) reading = await readLists(draft, String(lists[index]?.[0]), hasPoints);
    else if (asNumbers) reading = readNumbers(draft, asNumbers, hints, type !== undefined);
    else if (asDates) reading = readDates(draft, asDates, { order, latestYear, advice }, type !== undefined);
    else if (type === "text") reading = readVerbatim(draft);
    else if (type === "boolean" || holdsBooleans(draft)) reading = readBooleans(draft);
    else {
      reading = await readWords(draft);
      texts.add(reading);
    }
    if (written && !reading.ambiguity) reading.notes.push(...lostCellNotes(draft, written, reading));
    if (!type) reading.notes.push(...clearMissingCodes(draft, reading, missingCodes));
    if (reading.type !== "text") reading.notes.push(...standInNotes(draft));
    readings.push(reading);
  }
  const beside = (reading: TypedColumn): TypedColumn[] => readings.filter((other) => other !== reading);
  return readings.map((reading) => (texts.has(reading) ? mergeSpellings(reading, beside(reading)) : reading));
}

async function readLabels(draft: ColumnDraft, example: string): Promise<TypedColumn> {
  const advice = `${typeFlag(draft.name, "number")} reads decimals`;
  const text = `${draft.name} is read as labels, as ${quote(example)} seems to be no decimal; ${advice}.`;
  const reading = await readWords(draft);
  return { ...reading, notes: [draft.note("converted", text), ...reading.notes] };
}

/** "2,4" is a list where other columns have decimal points. With no such column, the file leaves it open. */
async function readLists(draft: ColumnDraft, example: string, isSure: boolean): Promise<TypedColumn> {
  if (isSure) return readLabels(draft, example);
  const advice = `pass ${typeFlag(draft.name, "number")} for decimals or ${typeFlag(draft.name, "text")} for lists`;
  const cause = `${draft.name} may hold decimal commas or lists of options (${quote(example)})`;
  return readAmbiguous(draft, `${cause}: ${advice}.`);
}

function standInNotes(draft: ColumnDraft): Note[] {
  const texts = draft.formsWhere(isStandIn, 1).map((form) => quote(draft.text(form)));
  return texts.map((text) => draft.note("converted", `In ${draft.name}, ${text} is read as a missing value.`));
}

function holdsBooleans(draft: ColumnDraft): boolean {
  return draft.sample(1).length > 0 && draft.everyFilled((text) => /^(?:true|false)$/i.test(text.trim()));
}

function readBooleans({ words }: ColumnDraft): TypedColumn {
  const store = recode(words.codes, words.counts, (form) => readBoolean(words.text(form)));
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
