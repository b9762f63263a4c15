import { isDate } from "./date-column.js";
import { splitStamp } from "./dates.js";
import { isMissingText } from "./missing.js";
import { isNumber } from "./numbers.js";
import type { ColumnDraft, TypedColumn } from "./reading.js";
import { readVerbatim } from "./text-column.js";
import type { Note } from "./types.js";
import { quote, typeFlag } from "./wording.js";

const SAMPLED_FORMS = 200;
/** Leading zeros, long runs of digits, letters before digits and lists make a code, not a mistyped number. */
const CODE = /^\s*(?:0\d[\d.]*|\d{16,}|[A-Z][A-Z./-]*\d+|\d+(?:,\d\d?){2,})\s*$/;
/** A short text that starts with a number, or with a sign, currency, month, weekday or quarter and then a number. */
const FIGURE_LIKE =
  /^(?=.{1,45}$)(?:[^\p{L}\d]{0,3}|[A-Z]{0,2}\$ ?|[A-Z]{3} |(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun|q|week)[a-z]{0,6}\W{0,2}(?:\w{3} +)?)\d/iu;
/** A month's name, a year after something else, a sign, hours beside minutes, or a unit or scale after the number: none sorts as text. */
const NEVER_IN_ORDER =
  /^(?!q|week)\p{L}{3,}\W{0,2}\d|\d\D+(?:19|20)\d\d$|^[-<>(]|:\d\d:|\d ?(?:[kmg]|[kmc]?[glm]|[kmgt]b|bn)$|\d[- ]\p{L}{3}/iu;

/** Text. If it looks like numbers or dates, and its alphabetical order is not theirs, queries may not sort by it. */
export async function readWords(draft: ColumnDraft): Promise<TypedColumn> {
  const padded = padHours(draft);
  const { note, isMisleading } = (await strays(draft)) ?? figureLike(draft.words) ?? {};
  return {
    ...readVerbatim(draft, isMissingText),
    notes: [...padded, ...(note ? [note] : [])],
    ...(isMisleading && {
      unsortable: `${note?.text} Sort by a figure taken from it, or pass ${typeFlag(draft.name, "text")} if that order is meant.`,
    }),
  };
}

type Finding = { note: Note; isMisleading: boolean } | undefined;

/** Gives times a 24-hour clock and the same number of leading digits, in place, so that 9:30 sorts before 12:05. */
function padHours(draft: ColumnDraft): Note[] {
  const { forms } = draft.raw;
  const clocks = [/^\d+:[0-5]\d(?:\.\d+)?$/, /^\d+:[0-5]\d:[0-5]\d(?:\.\d+)?$/, /^\d\d?(?::[0-5]\d){1,2} ?[ap]m$/i];
  if (!clocks.some((pattern) => draft.everyFilled((text) => pattern.test(text.trim())))) return [];
  const times = draft.filled.map((form) => splitStamp(`2000-01-01 ${draft.text(form)}`)?.time.slice(1));
  const read = draft.filled.map((form, at) => (/m/i.test(draft.text(form)) && times[at]) || draft.text(form).trim());
  const digits = read.reduce((most, time) => Math.max(most, time.indexOf(":")), 0);
  let text: string | undefined;
  for (const [at, time] of read.entries()) {
    const [form, padded] = [draft.filled[at] as number, "0".repeat(digits - time.indexOf(":")) + time];
    if (padded !== draft.text(form).trim())
      text ??= `In ${draft.name}, ${quote(draft.text(form))} is read as ${quote(padded)}, so that times sort correctly.`;
    forms[form] = padded;
  }
  return text ? [draft.note("converted", text)] : [];
}

function figureLike(words: ColumnDraft): Finding {
  const sample = words.sample(SAMPLED_FORMS).map((form) => words.text(form).trim());
  const figures = sample.filter((text) => FIGURE_LIKE.test(text)).sort();
  const [first] = figures;
  if (!first || figures.length < Math.max(2, sample.length * 0.6)) return undefined;
  // Cells of one pattern, such as postcodes or 2024-03, sort correctly unless a year comes last.
  const pattern = (text: string): string => text.replace(/\d/g, "0");
  const alike = figures.every((text) => pattern(text) === pattern(first)) && !/^-|\d\D+(?:19|20)\d\d\b/.test(first);
  if (alike && words.everyFilled((text) => text.trim().length === first.length)) return undefined;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const endings = new Set(figures.map((text) => /\d{4}$/.exec(text)?.[0] ?? text.replace(/[\d.,]/g, "")));
  const isOutOfOrder =
    figures.some((text, at) => compare(figures[at - 1] ?? text, text) > 0) ||
    (endings.size > 1 && figures.some((text) => NEVER_IN_ORDER.test(text)));
  // Addresses and titles may start with a number too, but each has words of its own.
  const areNames = endings.size * 2 > figures.length && figures.some((text) => /\p{L}{2} \p{L}{2}/u.test(text));
  const text = `${words.name} is text (${quote(first)}), so it is sorted and compared alphabetically, not by size or date.`;
  return { note: words.note("text_order", text), isMisleading: isOutOfOrder && !areNames };
}

/** A column of numbers or dates, but for a few cells. */
async function strays(draft: ColumnDraft): Promise<Finding> {
  const sample = draft.sample(SAMPLED_FORMS);
  if (sample.filter((form) => CODE.test(draft.text(form))).length > sample.length / 20) return undefined;
  for (const type of ["number", "date"]) {
    const fits = type === "date" ? isDate : isNumber;
    const found: number[] = [];
    for (const form of sample) {
      if (!(await fits(draft.text(form)))) found.push(form);
      if (draft.cells(found) * 2 >= draft.cells(sample)) break;
    }
    if (draft.cells(found) * 2 >= draft.cells(sample)) continue;
    const mayFit = type === "date" ? splitStamp : isNumber;
    const texts = [...found, ...draft.filled.filter((form) => !mayFit(draft.text(form)))].map((form) =>
      draft.text(form),
    );
    // A cell such as "1.2M" holds a figure, which would be lost if it were read as missing.
    const figure = texts.find((text) => /\d/.test(text));
    const example = figure ?? texts[0];
    if (example === undefined) return undefined;
    const advice = figure
      ? `write them as ${type}s in the file`
      : `${typeFlag(draft.name, type)} reads them as missing`;
    const cause = `${draft.name} is text because of cells such as ${quote(example)}, so it sorts alphabetically; ${advice}.`;
    return { note: draft.note("ambiguous", cause), isMisleading: true };
  }
  return undefined;
}
