// How text is read as a value, in a literal and on Arquero. duckdb/macros.ts has the same rules.

export { readBoolean } from "../table/numbers.js";

export const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
export const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(\.\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?$/;

/** Null for a whole number that is too long to keep its digits. */
export function readNumber(text: string): number | null {
  const number = NUMBER.test(text.trim()) ? Number(text) + 0 : Number.NaN;
  return Number.isFinite(number) && (Math.abs(number) < 2 ** 53 || /[.e]/i.test(text)) ? number : null;
}

/** The clock time that an ISO date writes, to the microsecond. A plain date is its midnight. */
export function asTimestamp(date: string): string {
  const [, day, time = "00:00", seconds = ":00", fraction = ""] = ISO_DATE.exec(date) ?? [];
  return `${day}T${time}${seconds}${fraction.slice(0, 7).replace(/\.?0*$/, "")}`;
}

export const offsetOf = (time: string): string => /(?<=:\d\d[.\d]*)(?:Z|[+-][\d:]+)$/.exec(time)?.[0] ?? "";

/** The time in UTC at which a clock with this offset showed that time. */
export function inUtc(time: string, offset: string): string {
  const [clock, zone] = [
    asTimestamp(time),
    offset.replace(/(\d\d):?(\d\d)?/, (_, hours, minutes = "00") => `${hours}:${minutes}`),
  ];
  return (new Date(clock.slice(0, 19) + zone).toJSON()?.slice(0, 19) ?? clock.slice(0, 19)) + clock.slice(19);
}

export function readTimestamp(text: string): string | null {
  const timestamp = asTimestamp(text.trim());
  return new Date(`${timestamp}Z`).toJSON()?.slice(0, 19) === timestamp.slice(0, 19) ? timestamp : null;
}

/** A test for a LIKE pattern. One regular expression could take exponential time, so each piece is found in turn. */
export function likeTest(pattern: string, ignoresCase: boolean): (text: string) => boolean {
  const escaped = pattern.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll("_", ".");
  const pieces = `^${escaped}$`.split("%").map((piece) => new RegExp(piece, ignoresCase ? "gisu" : "gsu"));
  return (text) => {
    let from = 0;
    return pieces.every((piece) => {
      piece.lastIndex = from;
      const isFound = piece.test(text);
      from = piece.lastIndex;
      return isFound;
    });
  };
}
