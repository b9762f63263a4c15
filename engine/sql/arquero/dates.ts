// Dates are ISO text with no zone. They are worked on as UTC, so that no result depends on the machine's time zone.
import { MONTHS, WEEKDAYS } from "../../english.js";

const DAY = 86_400_000;

const timeOf = (date: string): number => Date.parse(date.length > 10 ? `${date}Z` : date);
const dayAt = (time: number): string => new Date(time).toISOString().slice(0, 10);
const digitsAt = (start: number, end: number) => (date: string) => Number(date.slice(start, end));
const padded = (number: number, width = 2): string => String(number).padStart(width, "0");

export const daysBetween = (to: string, from: string): number => (timeOf(to) - timeOf(from)) / DAY;

const dayofweek = (date: string): number => new Date(timeOf(date)).getUTCDay();
const isodow = (date: string): number => dayofweek(date) || 7;
const dayofyear = (date: string): number => Math.floor(daysBetween(date, `${date.slice(0, 4)}-01-01`)) + 1;
/** An ISO week belongs to the year that its Thursday is in. */
const thursday = (date: string): string => dayAt(timeOf(date) + (4 - isodow(date)) * DAY);

export const DATE_PARTS = {
  year: digitsAt(0, 4),
  month: digitsAt(5, 7),
  day: digitsAt(8, 10),
  hour: digitsAt(11, 13),
  minute: digitsAt(14, 16),
  second: digitsAt(17, 19),
  quarter: (date: string) => Math.ceil(Number(date.slice(5, 7)) / 3),
  week: (date: string) => Math.ceil(dayofyear(thursday(date)) / 7),
  isoyear: (date: string) => Number(thursday(date).slice(0, 4)),
  dayofweek,
  isodow,
  dayofyear,
  monthname: (date: string) => MONTHS[Number(date.slice(5, 7)) - 1] as string,
  dayname: (date: string) => WEEKDAYS[dayofweek(date)] as string,
};

/** The first day of the year, quarter, month or week. Weeks start on Monday. */
export function startOf(unit: string, date: string): string {
  if (unit === "week") return dayAt(timeOf(date) - (isodow(date) - 1) * DAY);
  const month = unit === "year" ? 1 : unit === "quarter" ? DATE_PARTS.quarter(date) * 3 - 2 : DATE_PARTS.month(date);
  return `${date.slice(0, 4)}-${padded(month)}-01`;
}

const CODES: Record<string, (date: string) => string | number> = {
  "%Y": (date) => date.slice(0, 4),
  "%y": (date) => date.slice(2, 4),
  "%m": (date) => date.slice(5, 7),
  "%d": (date) => date.slice(8, 10),
  "%H": (date) => padded(DATE_PARTS.hour(date)),
  "%M": (date) => padded(DATE_PARTS.minute(date)),
  "%S": (date) => padded(DATE_PARTS.second(date)),
  "%V": (date) => padded(DATE_PARTS.week(date)),
  "%G": DATE_PARTS.isoyear,
  "%w": dayofweek,
  "%B": DATE_PARTS.monthname,
  "%b": (date) => DATE_PARTS.monthname(date).slice(0, 3),
  "%A": DATE_PARTS.dayname,
  "%a": (date) => DATE_PARTS.dayname(date).slice(0, 3),
};

export const isCommonFormat = (format: string): boolean => (format.match(/%.?/gs) ?? []).every((code) => code in CODES);

export function strftime(date: string, format: string): string {
  return format.replace(/%./g, (code) => String(CODES[code]?.(date)));
}
