import { MONTHS } from "../english.js";
import { lookUp, mistake, show } from "./mistakes.js";

// Dates are ISO text. They are worked on as UTC, so that no result depends on the machine's time zone.

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;
const SECOND = 1000;
const DAY = 86_400 * SECOND;
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

function toTime(date: string): Date {
  const [, day, time = "00:00", zone = "Z"] = ISO.exec(date) ?? [];
  return new Date(`${day}T${time}${zone}`);
}

function toText(time: Date, withTime: boolean): string | null {
  const year = time.getUTCFullYear();
  if (!(year >= 0 && year <= 9999)) return null;
  const text = time.toISOString().replace(/\.?0*Z$/, "");
  return withTime || !text.endsWith("T00:00:00") ? text : text.slice(0, 10);
}

function hasTime(date: string): boolean {
  return date.length > 10;
}

/** Reads a date that a query writes, or returns null. */
export function readDate(text: string): string | null {
  const day = ISO.exec(text)?.[1];
  return day && toText(toTime(day), false) === day ? inUtc(text) : null;
}

/** Keeps all the digits of a fraction of a second, where a Date holds three. */
function inUtc(date: string): string | null {
  const fraction = /\.\d*[1-9]/.exec(date)?.[0] ?? "";
  const whole = toText(toTime(date.replace(/\.\d+/, "")), hasTime(date));
  return whole && whole + fraction;
}

/** Text that sorts and compares in time order. A date with no time counts as midnight. */
export function dateKey(date: string): string {
  const utc = date.length > 19 ? (inUtc(date) ?? date) : date;
  return utc.endsWith("T00:00:00") ? utc.slice(0, 10) : utc;
}

export function asTimestamp(date: string): string | null {
  return inUtc(hasTime(date) ? date : `${date}T00:00`);
}

function dayOfYear(time: Date): number {
  return Math.floor((time.getTime() - new Date(time).setUTCMonth(0, 1)) / DAY) + 1;
}

function isoWeekday(time: Date): number {
  return time.getUTCDay() || 7;
}

/** An ISO week belongs to the year that its Thursday is in. */
function thursday(time: Date): Date {
  return new Date(time.getTime() + (4 - isoWeekday(time)) * DAY);
}

const PARTS = {
  year: (time) => time.getUTCFullYear(),
  quarter: (time) => Math.floor(time.getUTCMonth() / 3) + 1,
  month: (time) => time.getUTCMonth() + 1,
  week: (time) => Math.ceil(dayOfYear(thursday(time)) / 7),
  day: (time) => time.getUTCDate(),
  hour: (time) => time.getUTCHours(),
  minute: (time) => time.getUTCMinutes(),
  second: (time) => time.getUTCSeconds(),
  dow: (time) => time.getUTCDay(),
  isodow: isoWeekday,
  doy: dayOfYear,
  isoyear: (time) => thursday(time).getUTCFullYear(),
  decade: (time) => Math.floor(time.getUTCFullYear() / 10),
  epoch: (time) => time.getTime() / SECOND,
} satisfies Record<string, (time: Date) => number>;

/** Each unit is a number of months or of milliseconds. Weeks start on Monday, `offset` after the epoch. */
const UNITS: Record<string, { months: number } | { length: number; offset?: number }> = {
  year: { months: 12 },
  quarter: { months: 3 },
  month: { months: 1 },
  week: { length: 7 * DAY, offset: 4 * DAY },
  day: { length: DAY },
  hour: { length: 3600 * SECOND },
  minute: { length: 60 * SECOND },
  second: { length: SECOND },
};

function choose<T>(table: Record<string, T>, name: string): T {
  const found = lookUp(table, name.toLowerCase().replace(/s$/, ""));
  return found ?? mistake(`${show(name)} is not a part of a date. Use one of: ${Object.keys(table).join(", ")}.`);
}

export function datePart(part: string, date: string): number {
  return choose(PARTS, part)(toTime(date));
}

/** How many whole units lie before a moment, from a fixed origin. */
function unitsBefore(name: string, time: Date): number {
  const unit = choose(UNITS, name);
  if ("months" in unit) return Math.floor((time.getUTCFullYear() * 12 + time.getUTCMonth()) / unit.months);
  return Math.floor((time.getTime() - (unit.offset ?? 0)) / unit.length);
}

export function truncateDate(name: string, date: string): string | null {
  const [unit, count] = [choose(UNITS, name), unitsBefore(name, toTime(date))];
  if ("months" in unit) return toText(new Date(new Date(0).setUTCFullYear(0, count * unit.months)), false);
  return toText(new Date(count * unit.length + (unit.offset ?? 0)), unit.length < DAY);
}

/** Counts the boundaries crossed, as DuckDB does; only its weeks are whole spans of seven days. */
export function dateDifference(unit: string, from: string, to: string): number {
  if (choose(UNITS, unit) === UNITS.week) return Math.trunc(dateDifference("day", from, to) / 7);
  return unitsBefore(unit, toTime(to)) - unitsBefore(unit, toTime(from));
}

export function daysBetween(from: string, to: string): number {
  return (toTime(to).getTime() - toTime(from).getTime()) / DAY;
}

/** A month after 31 January is the last day of February. */
export function addToDate(date: string, count: number, name: string): string | null {
  const [unit, time] = [choose(UNITS, name), toTime(date)];
  if ("length" in unit)
    return toText(new Date(time.getTime() + count * unit.length), hasTime(date) || unit.length < DAY);
  const day = time.getUTCDate();
  time.setUTCMonth(time.getUTCMonth() + count * unit.months + 1, 0);
  time.setUTCDate(Math.min(day, time.getUTCDate()));
  return toText(time, hasTime(date));
}

/** Applies an interval such as '3 days', or one of SQLite's modifiers such as '-1 month' and 'start of year'. */
export function shiftDate(date: string, change: string, direction = 1): string | null {
  const [, count, unit] = /^(?:start of|([+-]?\d+)) *([a-z]+)$/i.exec(change.trim()) ?? [];
  if (!unit) mistake(`${show(change)} is not an interval. Write one such as '3 days' or '-1 month'.`);
  return count ? addToDate(date, direction * Number(count), unit) : truncateDate(unit, date);
}

/** Whether a text is the English name of a month or a weekday, in full or cut short. */
export function isCalendarName(text: string): boolean {
  return text.length >= 3 && [...MONTHS, ...WEEKDAYS].some((name) => name.toLowerCase().startsWith(text.toLowerCase()));
}

export function monthName(date: string): string {
  return MONTHS[toTime(date).getUTCMonth()] as string;
}

export function dayName(date: string): string {
  return WEEKDAYS[toTime(date).getUTCDay()] as string;
}
