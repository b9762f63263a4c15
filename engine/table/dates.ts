import type { DateTime } from "luxon";
import { asciiDigits } from "./numbers.js";

export type DayOrder = "day" | "month";

/** A cell cut into its day, still as written, and its time and zone, already in ISO form. */
export interface Stamp {
  day: string;
  time: string;
  zone: string;
}

const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const TIME =
  /(?:T|,? (?:at )?)(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)? ?([ap]\.?m\.?)? ?(Z|UTC|GMT|(?:(?:UTC|GMT) ?[-+]\d?|[-+]\d)\d(?::?\d\d)?)?$/i;
const DAY_LIKE =
  /^(?:\d{1,4}[-/.年년] ?\d\d?[-/.月월] ?\d{1,4}[.日일]?|(?=.*\p{L}{3})(?=.*\d\d?\D+\d\d)[\p{L}\d ,./-]{7,40})$/u;
const LANGUAGES = ["en-US", "en-GB", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "pl", "ru", "tr", "id"];
const WITH_MONTH_NAME = ["d MMM y", "MMM d y", "d MMMM y", "MMMM d y", "y MMM d"];

/** Undefined for a cell that is plainly no date, which is settled without loading Luxon. */
export function splitStamp(cell: string): Stamp | undefined {
  if (ISO_DAY.test(cell)) return { day: cell, time: "", zone: "" };
  if (cell.length > 60) return undefined;
  const text = asciiDigits(cell).replace(/\s+/g, " ").trim();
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

function isoZone(zone: string): string {
  const [, sign, hours = "", minutes = "00"] = /([-+])(\d\d??):?(\d\d)?$/.exec(zone) ?? [];
  return /[1-9]/.test(zone) ? `${sign}${hours.padStart(2, "0")}:${minutes}` : zone && "Z";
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
    const parts =
      day.replace(/(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de)\b|[年月日년월일]/gi, " ").match(/\d+|\p{L}+/gu) ?? [];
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
