import { type DayOrder, type DayReadings, dayReader, fromDayNumber, type Stamp, splitStamp } from "./dates.js";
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

/** Undefined if a cell is no date, unless such cells are to be `ignored`. */
export async function dateEvidence(
  draft: ColumnDraft,
  strays: "ignored" | "fatal",
  locale?: string,
): Promise<DateEvidence | undefined> {
  const first = draft.text(draft.sample(1)[0] ?? 0);
  if (strays === "fatal" && !(await isDate(first, locale))) return undefined;

  const { words } = draft;
  const evidence: DateEvidence = { stamps: new Array(words.counts.length), days: new Map(), needs: {} };
  for (const form of words.filled) {
    const stamp = splitStamp(strays === "ignored" ? fromDayNumber(words.text(form)) : words.text(form));
    if (!stamp && strays === "fatal") return undefined;
    evidence.stamps[form] = stamp;
    if (stamp && !evidence.days.has(stamp.day)) evidence.days.set(stamp.day, {});
  }
  const read = await dayReader(evidence.days.keys(), locale);
  for (const text of evidence.days.keys()) {
    const { day, month } = read(text);
    evidence.days.set(text, { day, month });
    if (day && month) evidence.open ??= day === month ? undefined : text;
    else if (day || month) evidence.needs[day ? "day" : "month"] ??= text;
    else if (strays === "fatal") return undefined;
  }
  const days = [...evidence.days.keys()];
  return !locale && mayStartWithYear(days) ? { ...evidence, yearFirst: days[0] } : evidence;
}

/** Whether the year seems to come first. If the day did, 24-03-02 and 24-11-30 would be 28 years apart. */
function mayStartWithYear(days: string[]): boolean {
  if (!days.every((day) => /^[12]\d\D(?:0\d|1[0-2])\D(?:[0-2]\d|3[01])$/.test(day))) return false;
  const different = (at: number): number => new Set(days.map((day) => day.slice(at, at + 2))).size;
  return different(6) > Math.max(2, different(0));
}

export async function isDate(cell: string, locale?: string): Promise<boolean> {
  const stamp = splitStamp(cell);
  if (!stamp) return false;
  const { day, month } = (await dayReader([stamp.day], locale))(stamp.day);
  return (day ?? month) !== undefined;
}

/** Reads a column in one day order: its own if it proves one, or else the `hinted` one. */
export function readDates(draft: ColumnDraft, evidence: DateEvidence, hinted?: DayOrder): TypedColumn {
  const { name, words } = draft;
  const { stamps, days, needs, open, yearFirst } = evidence;
  if (yearFirst) {
    const cause = `${name} has an unclear day/year order (${quote(yearFirst)})`;
    return readAmbiguous(draft, `${cause}: pass --locale en-GB for day first or --locale ja for year first.`);
  }
  if (needs.day && needs.month) {
    const cause = `${name} has no single day/month order (${quote(needs.day)}, ${quote(needs.month)})`;
    return readAmbiguous(draft, `${cause}: fix the file, or pass ${typeFlag(name, "text")}.`);
  }
  // No country writes the month first with full stops.
  const order = provenChoice([evidence]) ?? hinted ?? (open === undefined || open.includes(".") ? "day" : undefined);
  if (!order) {
    const cause = `${name} has an unclear day/month order (${quote(open ?? "")})`;
    return readAmbiguous(draft, `${cause}: pass --locale en-GB for day first or --locale en-US for month first.`);
  }

  const zones = new Set<string>();
  for (const stamp of stamps) if (stamp?.time) zones.add(stamp.zone);
  if (zones.size > 1 && zones.has("")) {
    const cause = `${name} mixes times with and without a zone`;
    return readAmbiguous(draft, `${cause}: fix the file, or pass ${typeFlag(name, "text")}.`);
  }
  const iso = (form: number): string | null => {
    const stamp = stamps[form];
    const day = stamp && days.get(stamp.day)?.[order];
    if (!day) return null;
    const text = day + stamp.time + stamp.zone;
    // Times in different zones would not sort as text.
    return zones.size > 1 && stamp.zone ? (new Date(text).toJSON()?.replace(".000", "") ?? null) : text;
  };

  const changed = (form: number): boolean =>
    iso(form) !== null && !words.text(form).includes(iso(form)?.slice(0, 10) ?? "");
  const example =
    zones.size > 1
      ? words.filled[0]
      : (words.filled.find((form) => open && stamps[form]?.day === open) ?? words.filled.find(changed));
  const what = zones.size > 1 ? "times in UTC" : "dates";
  const notes =
    example === undefined
      ? []
      : [draft.note("converted", `${name} is read as ${what} (${quote(words.text(example))} is ${iso(example)}).`)];
  return { name, type: "date", store: recode(words.codes, words.counts, iso), notes };
}
