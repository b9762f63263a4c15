import { type DecimalMark, isNumber, isPlainNumber, readNumber, SIDE, type WrittenNumber } from "./numbers.js";
import { NATIVE, RawColumn } from "./raw-column.js";
import { ColumnDraft, provenChoice, type TypedColumn } from "./reading.js";
import { NumberStore } from "./stores.js";
import { readAmbiguous } from "./text-column.js";
import type { Note } from "./types.js";
import { mixedUnits, quote, typeFlag } from "./wording.js";

const MARKS: DecimalMark[] = [".", ","];

/** What a column's cells say about its decimal mark. */
export interface NumberEvidence {
  /** A cell that can be read with that mark alone. */
  needs: Partial<Record<DecimalMark, string>>;
  /** A cell whose value depends on the mark, such as "1.234". */
  open?: string;
}

/** Undefined if a cell is a number under neither mark, unless such cells are to be `ignored`. */
export function numberEvidence(draft: ColumnDraft, strays: "ignored" | "fatal"): NumberEvidence | undefined {
  const evidence: NumberEvidence = { needs: {} };
  const allFit = draft.everyFilled((text) => {
    const [point, comma] = LONG_DECIMAL.test(text) ? [true] : MARKS.map((mark) => readNumber(text, mark));
    if (point && comma) evidence.open ??= /\p{Nd}[.,]\p{Nd}/u.test(text) ? text : undefined;
    else if (point || comma) evidence.needs[point ? "." : ","] ??= text;
    return Boolean(point || comma) || strays === "ignored";
  });
  return allFit ? evidence : undefined;
}

/** Long decimals are common and often too long to share a shape (see `RawColumn`), so they are read by a faster path. */
const LONG_DECIMAL = /^-?(?:0|[1-9]\d{0,14})\.\d{4,}(?:e-\d+)?$/;

/** A word after a number, but not a name ("5 March"), a debit or credit, or most single letters ("12A", "1990s", "1.2M"). */
const UNIT = /(?<=\d)(?!\s?(?:[CD]R|\p{Lu}\p{Ll}{2,})$)(?:\s[\p{L}°]|[ghlm°]|\p{L}{2})[\p{L}/²³]{0,10}$/u;

/** The column without its unit, if every cell is a number with the same one, as in "9 kg" or "1 day" and "2 days". */
export function withoutUnit(draft: ColumnDraft): ColumnDraft {
  const first = draft.text(draft.sample(1)[0] ?? 0).trim();
  const unitOf = (text: string): string | undefined =>
    UNIT.exec(text.trim())?.[0]
      .trim()
      .replace(/(?<=..)s$/, "");
  if (!/^[-+−.\d]/.test(first) || !unitOf(first) || isNumber(first)) return draft;
  if (!draft.everyFilled((text) => unitOf(text) === unitOf(first))) return draft;
  const bare = draft.raw.forms.map((text) => text.trim().replace(UNIT, ""));
  const raw = new RawColumn(draft.raw.length);
  for (const form of draft.codes) raw.push(bare[form] as string);
  const numbers = new ColumnDraft(draft.name, raw, UNIT.exec(first)?.[0].trim());
  return numberEvidence(numbers, "fatal") ? numbers : draft;
}

export interface MarkHints {
  /** From `--locale`. */
  given?: DecimalMark;
  /** From the file's other columns. */
  shown?: DecimalMark;
  /** What files of this kind use, if they agree on one. */
  usual?: DecimalMark;
  /** The locales to advise, if they would settle the file's dates too. */
  advice?: string;
}

type Read = (text: string) => WrittenNumber | undefined;

/** Each cell's number, or NaN. */
export function toNumbers(
  draft: ColumnDraft,
  read: Read,
  numbers: Float64Array = new Float64Array(draft.raw.length),
): Float64Array {
  const { codes, digits, shapes, length } = draft.raw;
  const wordValues = new Float64Array(draft.counts.length).fill(NaN);
  const divisors = new Float64Array(draft.counts.length);
  for (const form of draft.filled) {
    const text = draft.text(form);
    const number = read(text);
    if (!number) continue;
    if (form === NATIVE) divisors[form] = 1;
    // The digits and the power of ten are both exact, so their quotient is the nearest double.
    else if (shapes.has(form)) divisors[form] = Number(`${/^[^\d]*[-(]/.test(text) ? "-" : ""}1e${number.decimals}`);
    else wordValues[form] = number.value;
  }
  for (let row = 0; row < length; row++) {
    const form = codes[row] as number;
    const divisor = divisors[form] as number;
    numbers[row] = divisor === 0 ? (wordValues[form] as number) : (digits?.[row] as number) / divisor + 0;
  }
  return numbers.subarray(0, length);
}

export function readerFor(mark: DecimalMark): Read {
  return (text) =>
    mark === "." && LONG_DECIMAL.test(text)
      ? { value: Number(text), decimals: text.length - text.indexOf(".") - 1, unit: "" }
      : readNumber(text, mark);
}

/** Reads a column under one decimal mark. `forced` is `--type`: codes such as 007 become numbers, and units may differ. */
export function readNumbers(
  draft: ColumnDraft,
  evidence: NumberEvidence,
  hints: MarkHints,
  forced: boolean,
): TypedColumn {
  const { name } = draft;
  const { needs, open } = evidence;
  const mixed = needs["."] !== undefined && needs[","] !== undefined;
  if (mixed && !(forced && hints.given)) {
    const cause = `${name} mixes decimal marks (${quote(needs["."] ?? "")}, ${quote(needs[","] ?? "")})`;
    return readAmbiguous(draft, `${cause}: fix the file, or pass ${typeFlag(name, "text")}.`);
  }
  // A locale may have been given for the dates. Programs write decimal points in any country, but never decimal commas.
  const given = hints.shown === "," && !forced ? undefined : hints.given;
  const known = provenChoice([evidence]) ?? given;
  const mark = known ?? hints.shown ?? hints.usual ?? (open === undefined ? "." : undefined);
  if (!mark) {
    const cause = `${name} has an unclear decimal mark (${quote(open ?? "")})`;
    const choices = hints.advice ?? "--locale en for a decimal point or --locale de for a decimal comma";
    return readAmbiguous(draft, `${cause}: pass ${choices}.`);
  }

  const strict = readerFor(mark);
  const read = forced ? (text: string) => strict(text.replace(/^([^\d.,]*)0+(?=\d)/, "$1")) : strict;
  const units = unitsOf(draft, read);
  if (units.size > 1 && !forced) return readAmbiguous(draft, mixedUnits(name, [...units.values()]));

  const sided = (side: string): string | undefined =>
    draft.raw.forms.find((text, form) => draft.counts[form] && SIDE.exec(text.trim())?.[1]?.toUpperCase() === side);
  const [credit, debit] = [sided("C"), sided("D")];
  // Beside unmarked amounts, CR is a refund on a card's statement, money in on a bank's, and crores in India.
  if (credit && !debit && !forced && draft.filled.some((form) => !SIDE.test(draft.text(form).trim()))) {
    const advice = `write negatives with a minus. If no amount is negative, pass ${typeFlag(name, "number")}`;
    return readAmbiguous(draft, `${name} has an unclear sign (${quote(credit)}): ${advice}.`);
  }

  // If the column also has numbers such as 350, "1.258" may mean 1258, whatever mark the other columns use.
  const doubtful =
    hints.shown === undefined ||
    (hints.given ?? mark) !== mark ||
    (open?.includes(mark) && draft.raw.forms.some((form) => /^\d{3}$/.test(form)));
  const guessed = known === undefined && doubtful ? open : undefined;
  const notes = guessed === undefined ? conversionNotes(draft, read, debit) : [guessNote(draft, guessed, mark)];
  if (draft.unit)
    notes.push(draft.note("converted", `${name} is read as numbers, without the unit ${quote(draft.unit)}.`));
  const store = new NumberStore(toNumbers(draft, read, draft.raw.digits));
  const unit = draft.unit ?? (units.size === 1 ? [...units.keys()][0] : undefined);
  return { name, type: "number", store, notes, ...(unit && { unit }) };
}

/** An example cell for each unit. A plain number counts as another unit only beside percentages (0.05 and 5%). */
function unitsOf(draft: ColumnDraft, read: Read): Map<string, string> {
  const examples = new Map<string, string>();
  for (const form of draft.filled) {
    const text = draft.text(form);
    const unit = isPlainNumber(text) ? "" : (read(text)?.unit ?? "");
    if (!examples.has(unit) && (unit !== "" || text !== "0" || hasNonZero(draft, form))) examples.set(unit, text);
  }
  if (!examples.has("%")) examples.delete("");
  return examples;
}

function hasNonZero({ raw, codes }: ColumnDraft, form: number): boolean {
  return codes.some((code, row) => code === form && raw.digits?.[row] !== 0);
}

function guessNote(draft: ColumnDraft, cell: string, mark: DecimalMark): Note {
  const [value, other] = [mark, mark === "." ? "," : "."].map((each) => readNumber(cell, each as DecimalMark)?.value);
  const flag = mark === "." ? "--locale de" : `--locale en ${typeFlag(draft.name, "number")}`;
  return draft.note("converted", `In ${draft.name}, ${quote(cell)} is read as ${value}; ${flag} makes it ${other}.`);
}

function conversionNotes(draft: ColumnDraft, read: Read, debit?: string): Note[] {
  const form = draft.filled.find((each) => {
    const text = draft.text(each);
    return isPlainNumber(text) ? /^\s*-?\d{1,3}\.\d{3}\s*$/.test(text) && read(text)?.decimals === 0 : read(text);
  });
  if (form === undefined) return [];
  const text = debit ?? draft.text(form);
  return [draft.note("converted", `${draft.name} is read as numbers (${quote(text)} is ${read(text)?.value}).`)];
}
