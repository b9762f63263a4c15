import type { DateTime } from "luxon";
import { asciiDigits } from "./numbers.js";

export type DayOrder = "day" | "month";

/** A cell cut into its day, still as written, and its time and zone, already in ISO form. */
export interface Stamp {
  day: string;
  time: string;
  zone: string;
}

export const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const TIME =
  /(?:T|,? (?:at )?)(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)? ?([ap]\.?m\.?)? ?(Z|UTC|GMT|(?:(?:UTC|GMT) ?[-+]\d?|[-+]\d)\d(?::?\d\d)?|[A-Z]{2,3}T)?(?: \([\w ]+\))?$/i;
const DAY_LIKE =
  /^(?:\d{1,4}[-/.年년] ?\d\d?[-/.月월] ?\d{1,4}[.日일]?|(?=.*\p{L}{3})(?=.*\d\d?\D+\d\d)[\p{L}\d ,./-]{7,40})$/u;
const MONTH = String.raw`(?:jan|ene|gen|f[eé][bv]|m[aä][argijy]|mr[zt]|mei|a[pbv]r|ju[nli]|giu|lug|aug|ago|aoû|se[pt]|o[cktu]t|nov|d[eéi][cz])\p{L}{0,6}\.?`;
const YEAR = String.raw`(?:19|20)\d\d`;
/** A month with its year, which is read as its first day. 2024-03 is left as text, which sorts correctly. */
export const MONTH_LIKE = new RegExp(
  String.raw`^(?:${MONTH}[-/ ]?(?:${YEAR}|'?\d\d)|${YEAR}[-/ ]${MONTH}|(?:0?[1-9]|1[0-2])[-/]${YEAR})$`,
  "iu",
);
const LANGUAGES = ["en-US", "en-GB", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "pl", "ru", "tr", "id"];
const WITH_MONTH_NAME = ["d MMM y", "MMM d y", "d MMMM y", "MMMM d y", "y MMM d"];

/** Undefined for a cell that is plainly no date, which is settled without loading Luxon. */
export function splitStamp(cell: string): Stamp | undefined {
  if (ISO_DAY.test(cell)) return { day: cell, time: "", zone: "" };
  if (cell.length > 80) return undefined;
  // Unix writes the year after the time.
  const text = asciiDigits(cell)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/( \d\d:\d\d:\d\d(?: \S+)?)( \d{4})$/, "$2$1");
  if (MONTH_LIKE.test(text)) return { day: text, time: "", zone: "" };
  const clock = TIME.exec(text);
  const day = text.slice(0, clock?.index);
  if (!DAY_LIKE.test(day)) return undefined;
  if (!clock) return { day, time: "", zone: "" };

  const [, hours, minutes, seconds = "00", fraction = "", half, zone = ""] = clock;
  if (Number(hours) > (half ? 12 : 23)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const rest = `.${fraction}`.replace(/\.?0*$/, "");
  return { day, time: `T${String(hour).padStart(2, "0")}:${minutes}:${seconds}${rest}`, zone: isoZone(zone) };
}

/** 20240315 and Excel's 45366 as ISO text. Only `--type` can tell that such numbers are days. */
export function fromDayNumber(cell: string): string {
  if (!/^\d{5}(?:\.\d+)?$/.test(cell)) return cell.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const seconds = Math.round(Number(cell) * 86_400);
  return new Date(Date.UTC(1899, 11, 30, 0, 0, seconds)).toISOString().slice(0, cell.includes(".") ? 19 : 10);
}

/** A name such as CET gives no offset, as names are not unique. */
function isoZone(zone: string): string {
  const [, sign, hours = "", minutes = "00"] = /([-+])(\d\d??):?(\d\d)?$/.exec(zone) ?? [];
  if (/[1-9]/.test(zone)) return `${sign}${hours.padStart(2, "0")}:${minutes}`;
  return /^(?:Z|UTC|GMT|[-+])/i.test(zone) ? "Z" : "";
}

/** A day as ISO text under each order in which it exists. They differ only for the likes of 03/04/2024. */
export type DayReadings = Partial<Record<DayOrder, string>>;

/** Makes a reader of days. Luxon is loaded only if some of `days` are not ISO already. */
export async function dayReader(days: Iterable<string>, locale?: string): Promise<(day: string) => DayReadings> {
  const luxon = [...days].every((day) => ISO_DAY.test(day)) ? undefined : await import("luxon");
  const parse = luxon && formatParser(luxon.DateTime);
  const languages = locale ? [locale, ...LANGUAGES] : LANGUAGES;
  const yearFirst = locale && new Intl.DateTimeFormat(locale).formatToParts(0)[0]?.type === "year";
  const either = (iso: string | undefined): DayReadings => ({ day: iso, month: iso });

  return (day) => {
    if (!parse || ISO_DAY.test(day)) return either(new Date(day).toJSON()?.startsWith(day) ? day : undefined);
    const firstDay = /^\d{4}\D/.test(day) ? `${day} 1` : `1 ${day}`;
    const parts =
      (MONTH_LIKE.test(day) ? firstDay : day)
        .replace(/(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de)\b|[年月日년월일]/gi, " ")
        .match(/\d+|\p{L}+/gu) ?? [];
    const text = parts.slice(parts.length === 4 && WEEKDAY.test(day) ? 1 : 0).join(" ");
    const year = /\d{4}/.test(text) ? "yyyy" : "yy";
    if (/\p{L}/u.test(text)) {
      const formats = WITH_MONTH_NAME.map((format) => format.replace("y", year));
      for (const language of languages) {
        for (const format of formats) {
          const iso = parse(text, format, language);
          if (iso) return either(iso);
        }
      }
      return {};
    }
    if (MONTH_LIKE.test(day)) return either(parse(text, "d M yyyy"));
    if (/^\d{4}/.test(text)) return either(parse(text, "yyyy M d"));
    if (year === "yy" && /\./.test(day) && !/^\d\d\.\d\d\.\d\d$/.test(day)) return {}; // a version, such as 1.2.10
    if (year === "yy" && yearFirst) return either(parse(text, "yy M d"));
    return { day: parse(text, `d M ${year}`), month: parse(text, `M d ${year}`) };
  };
}

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)/i;

function formatParser(luxon: typeof DateTime): (text: string, format: string, locale?: string) => string | undefined {
  const parsers = new Map<string, ReturnType<typeof DateTime.buildFormatParser>>();
  return (text, format, locale = "en-US") => {
    const parser = parsers.get(locale + format) ?? luxon.buildFormatParser(format, { locale });
    parsers.set(locale + format, parser);
    return luxon.fromFormatParser(text, parser, { locale, zone: "utc" }).toISODate() ?? undefined;
  };
}
