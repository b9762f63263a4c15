import { isDate } from "./date-column.js";
import { isNumber } from "./numbers.js";
import type { ColumnDraft, TypedColumn } from "./reading.js";
import { readText } from "./text-column.js";
import type { Note } from "./types.js";
import { quote, typeFlag } from "./wording.js";

const SAMPLED_FORMS = 200;
/** Leading zeros, long runs of digits and letters before digits make a code, not a mistyped number. */
const CODE = /^\s*(?:0\d[\d.]*|\d{16,}|[A-Z][A-Z./-]*\d+)\s*$/;
/** A short text that starts with a number, or with a sign, currency, month, weekday or quarter and then a number. */
const FIGURE_LIKE =
  /^(?=.{1,45}$)(?:[^\p{L}\d]{0,3}|[A-Z]{0,2}\$ ?|[A-Z]{3} |(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun|q|week)[a-z]{0,6}\W{0,2}(?:\w{3} +)?)\d/iu;

/** Text, with a warning when it looks like numbers or dates, as it then sorts in a way that nobody expects. */
export async function readWords(draft: ColumnDraft): Promise<TypedColumn> {
  const strays = await strayNotes(draft);
  const notes = [...padHours(draft), ...(strays.length > 0 ? strays : textOrderNotes(draft.words))];
  const reading = readText(draft);
  return { ...reading, notes: [...notes, ...reading.notes] };
}

/** Gives durations and times the same number of leading digits, in place, so that 9:30:00 sorts before 12:05:00. */
function padHours(draft: ColumnDraft): Note[] {
  const { forms } = draft.raw;
  const clock = [/^\d+:[0-5]\d(?:\.\d+)?$/, /^\d+:[0-5]\d:[0-5]\d(?:\.\d+)?$/].find((pattern) =>
    draft.everyFilled((text) => pattern.test(text.trim())),
  );
  if (!clock) return [];
  const digits = (form: number): number => draft.text(form).trim().indexOf(":");
  const most = draft.filled.reduce((count, form) => Math.max(count, digits(form)), 0);
  const short = draft.filled.filter((form) => digits(form) < most);
  for (const form of short) forms[form] = "0".repeat(most - digits(form)) + draft.text(form).trim();
  const text = `In ${draft.name}, times get leading zeros (${quote(draft.text(short[0] ?? 0))}), so that they sort correctly.`;
  return short.length > 0 ? [draft.note("converted", text)] : [];
}

function textOrderNotes(words: ColumnDraft): Note[] {
  const sample = words.sample(SAMPLED_FORMS).map((form) => words.text(form).trim());
  const [first, ...others] = sample.filter((text) => FIGURE_LIKE.test(text));
  if (!first || others.length === 0 || others.length + 1 < sample.length * 0.6) return [];
  // Cells of one pattern, such as postcodes or 2024-03, sort correctly unless a year comes last.
  const pattern = (text: string): string => text.replace(/\d/g, "0");
  const alike = others.every((text) => pattern(text) === pattern(first)) && !/^-|\d\D+(?:19|20)\d\d\b/.test(first);
  if (alike && words.everyFilled((text) => text.trim().length === first.length)) return [];
  const text = `${words.name} is text (${quote(first)}), so it is sorted and compared alphabetically, not by size or date.`;
  return [words.note("text_order", text)];
}

async function strayNotes(draft: ColumnDraft): Promise<Note[]> {
  const sample = draft.sample(SAMPLED_FORMS);
  if (sample.filter((form) => CODE.test(draft.text(form))).length > sample.length / 20) return [];
  for (const type of ["number", "date"]) {
    const fits = type === "date" ? isDate : isNumber;
    const strays: number[] = [];
    for (const form of sample) {
      if (!(await fits(draft.text(form)))) strays.push(form);
      if (draft.cells(strays) * 2 >= draft.cells(sample)) break;
    }
    if (draft.cells(strays) * 2 >= draft.cells(sample)) continue;
    const such = strays[0] === undefined ? "some cells" : `cells such as ${quote(draft.text(strays[0]))}`;
    const advice = `${typeFlag(draft.name, type)} reads them as missing`;
    const text = `${draft.name} is text because of ${such}, so it sorts alphabetically; ${advice}.`;
    return [draft.note("ambiguous", text)];
  }
  return [];
}
