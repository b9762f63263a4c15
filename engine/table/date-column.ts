import { inCentury, latestYearOf } from "./centuries.js";
import { type DayOrder, type DayReadings, dayReader, fromDayNumber, ISO_DAY, type Stamp, splitStamp } from "./dates.js";
import { checkHeap } from "./limits.js";
import { type ColumnDraft, provenChoice, type TypedColumn } from "./reading.js";
import { recode } from "./stores.js";
import { readAmbiguous } from "./text-column.js";
import { quote, typeFlag } from "./wording.js";

/** A column's dates, and what they say about its day order. */
export interface DateEvidence {
  stamps: (Stamp | undefined)[];
  days: Map<string, DayReadings>;
  /** For each order, a date that is valid only in that order, such as 31/01/2024 for day first. */
  needs: Partial<Record<DayOrder, string>>;
  /** A date whose meaning depends on the order, such as 03/04/2024. */
  open?: string;
  /** A day such as 24-03-15, in a column that is likelier to start with the year than to end with it. */
  yearFirst?: string;
}

interface DateHints {
  /** From the file's other columns, or from `--locale`. */
  order?: DayOrder;
  latestYear?: number;
  /** The locales to advise, if they would settle the file's numbers too. */
  advice?: string;
}

/** Undefined if a cell is no date, unless such cells are to be `ignored`. */
export async function dateEvidence(
  draft: ColumnDraft,
  strays: "ignored" | "fatal",
  locale?: string,
): Promise<DateEvidence | undefined> {
  const first = draft.text(draft.sample(1)[0] ?? 0);
  if (strays === "fatal" && !(await isDate(first, locale))) return undefined;

  const { words } = draft;
  checkHeap("dates", words.counts.length);
  const evidence: DateEvidence = { stamps: new Array(words.counts.length), days: new Map(), needs: {} };
  for (const form of words.filled) {
    const stamp = splitStamp(strays === "ignored" ? fromDayNumber(words.text(form)) : words.text(form));
    if (!stamp && strays === "fatal") return undefined;
    evidence.stamps[form] = stamp;
    if (stamp && !evidence.days.has(stamp.day)) evidence.days.set(stamp.day, {});
  }
  const days = [...evidence.days.keys()];
  const read = await dayReader(days, locale);
  for (const text of days) {
    const { day, month } = read(text);
    evidence.days.set(text, { day, month });
    if (day && month) evidence.open ??= day === month ? undefined : text;
    else if (day || month) evidence.needs[day ? "day" : "month"] ??= text;
    else if (strays === "fatal") return undefined;
  }
  if (strays === "fatal" && mayLackYear(days)) return undefined;
  return !locale && mayStartWithYear(days) ? { ...evidence, yearFirst: days[0] } : evidence;
}

/** Whether the year seems to come first. If the day did, 24-03-02 and 24-11-30 would be 28 years apart. */
function mayStartWithYear(days: string[]): boolean {
  if (!days.every((day) => /^[12]\d\D(?:0\d|1[0-2])\D(?:[0-2]\d|3[01])$/.test(day))) return false;
  const different = (at: number): number => new Set(days.map((day) => day.slice(at, at + 2))).size;
  return different(6) > Math.max(2, different(0));
}

/** Whether the 24 of "Nov-24" may be a day. Years follow one another, and change less often than their months. */
function mayLackYear(days: string[]): boolean {
  const short = days.filter((day) => /^\p{L}+\.?[-/ ]?\d\d$/u.test(day));
  const numbers = [...new Set(short.map((day) => Number(day.slice(-2))))];
  if (numbers.length === 0 || numbers.some((number) => number === 0 || number > 31)) return false;
  if (numbers.length === 1) return short.some((day) => day.includes(" "));
  const months = new Set(short.map((day) => day.slice(0, -2))).size;
  return Math.max(...numbers) - Math.min(...numbers) >= numbers.length || (months < 12 && months < numbers.length);
}

export async function isDate(cell: string, locale?: string): Promise<boolean> {
  const stamp = splitStamp(cell);
  if (!stamp) return false;
  const { day, month } = (await dayReader([stamp.day], locale))(stamp.day);
  return (day ?? month) !== undefined;
}

/** Reads a column in one day order: its own if it proves one, or else the hinted one. `forced` is `--type`. */
export function readDates(draft: ColumnDraft, evidence: DateEvidence, hints: DateHints, forced: boolean): TypedColumn {
  const { name, words } = draft;
  const { stamps, needs, open, yearFirst } = evidence;
  const refuse = (cause: string, advice: string): TypedColumn =>
    readAmbiguous(draft, `${name} has ${cause}: ${advice}.`);
  if (yearFirst) {
    const choices = hints.advice
      ? `--locale sv (year first, decimal comma), --locale ja (year first, decimal point), ${hints.advice}`
      : "--locale en-GB for day first or --locale ja for year first";
    return refuse(`an unclear day/year order (${quote(yearFirst)})`, `pass ${choices}`);
  }
  if (needs.day && needs.month)
    return refuse(`no single day/month order (${quote(needs.day)}, ${quote(needs.month)})`, "fix the file");
  // No country writes the month first with full stops.
  const order = provenChoice([evidence]) ?? hints.order ?? (!open || open.includes(".") ? "day" : undefined);
  if (!order) {
    const choices = hints.advice ?? "--locale en-GB for day first or --locale en-US for month first";
    return refuse(`an unclear day/month order (${quote(open ?? "")})`, `pass ${choices}`);
  }
  const days = new Map([...evidence.days].flatMap(([text, { [order]: day }]) => (day ? [[text, day] as const] : [])));

  const short = [...days].filter(([text]) => !/\d{4}/.test(text));
  const latestYear = latestYearOf(short.map(([, day]) => Number(day.slice(2, 4)))) ?? hints.latestYear;
  if (latestYear === undefined) {
    const past = `--latest-year ${new Date().getUTCFullYear()} if they are all past`;
    const cause = `two-digit years of an unclear century (${quote(short[0]?.[0] ?? "")})`;
    return refuse(cause, `pass ${past}, or --latest-year 2099 if they are all from 2000 on`);
  }
  for (const [text, day] of short) days.set(text, inCentury(day, latestYear));

  const swapped = forced || open ? [] : swappedDays(days, evidence);
  const swap = `a spreadsheet swapped day and month in the dates that it could read (${quote(swapped[0] ?? "")})`;
  const keep = `${typeFlag(name, "date")} takes them as they stand`;
  // Most days of a month are over 12, so far fewer than that among the cells leaves a doubt.
  if (swapped.length > (days.size * 2) / 3) return refuse(`signs that ${swap}`, `fix the file. If it did not, ${keep}`);
  for (const text of swapped) days.set(text, turned(text));

  const iso = (form: number): string | null => {
    const stamp = stamps[form];
    const day = stamp && days.get(stamp.day);
    return day ? day + stamp.time + stamp.zone : null;
  };
  const changed = (form: number): boolean => !words.text(form).includes(days.get(stamps[form]?.day ?? "") ?? "");
  const example = words.filled.find((form) => open && stamps[form]?.day === open) ?? words.filled.find(changed);
  const zone = stamps.find((stamp) => stamp?.time)?.zone;
  const texts = [
    example !== undefined && `${name} is read as dates (${quote(words.text(example))} is ${iso(example)}).`,
    swapped.length > 0 && `In ${name}, ${swap}. They are swapped back; ${keep}.`,
    stamps.some((stamp) => stamp?.time && stamp.zone !== zone) &&
      `${name} has several time zones. Times are grouped and compared by the clock time that is written.`,
  ];
  const notes = texts.flatMap((text) => (text ? [draft.note("converted", text)] : []));
  return { name, type: "date", store: recode(words.codes, words.counts, iso), notes };
}

const turned = (day: string): string => `${day.slice(0, 4)}-${day.slice(8)}-${day.slice(5, 7)}`;

/**
 * A spreadsheet that expects the other order turns 03/04 into the wrong date, and leaves 14/04 as text. So no date
 * has a day over 12, and every text has. With few dates that may be chance, unless swapping brings them together.
 */
function swappedDays(days: Map<string, string>, { needs }: DateEvidence): string[] {
  const stored = [...days.keys()].filter((text) => ISO_DAY.test(text));
  if (!(needs.day ?? needs.month) || stored.some((day) => Number(day.slice(8)) > 12)) return [];
  const span = (read: (text: string, day: string) => string): number => {
    const sorted = [...days].map(([text, day]) => read(text, day)).sort();
    return Date.parse(sorted.at(-1) ?? "") - Date.parse(sorted[0] ?? "");
  };
  const isCloser = span((text, day) => (ISO_DAY.test(text) ? turned(day) : day)) < span((_, day) => day);
  return isCloser || stored.length >= 5 ? stored.filter((day) => turned(day) !== day) : [];
}
