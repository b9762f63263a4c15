import { datePart, dayName, monthName } from "./dates.js";
import { lookUp, unsupported } from "./mistakes.js";

type Code = (date: string) => string;

function digits(part: string, width: number): Code {
  return (date) => String(datePart(part, date)).padStart(width, "0");
}

const STRFTIME: Record<string, Code> = {
  "%Y": digits("year", 4),
  "%y": (date) => strftime("%Y", date).slice(2),
  "%m": digits("month", 2),
  "%-m": digits("month", 1),
  "%d": digits("day", 2),
  "%-d": digits("day", 1),
  "%H": digits("hour", 2),
  "%M": digits("minute", 2),
  "%S": digits("second", 2),
  "%j": digits("doy", 3),
  "%w": digits("dow", 1),
  "%u": digits("isodow", 1),
  "%V": digits("week", 2),
  "%G": digits("isoyear", 4),
  "%W": (date) => String(Math.floor((datePart("doy", date) + 7 - datePart("isodow", date)) / 7)).padStart(2, "0"),
  "%s": digits("epoch", 1),
  "%F": (date) => strftime("%Y-%m-%d", date),
  "%B": monthName,
  "%b": (date) => monthName(date).slice(0, 3),
  "%A": dayName,
  "%a": (date) => dayName(date).slice(0, 3),
  "%%": () => "%",
};

/** PostgreSQL's patterns, longest first where one starts another. */
const TO_CHAR: Record<string, Code> = {
  YYYY: digits("year", 4),
  YY: (date) => strftime("%y", date),
  Q: digits("quarter", 1),
  Month: (date) => strftime("%B", date),
  Mon: (date) => strftime("%b", date),
  MM: digits("month", 2),
  IW: digits("week", 2),
  Day: (date) => strftime("%A", date),
  Dy: (date) => strftime("%a", date),
  DDD: digits("doy", 3),
  DD: digits("day", 2),
  HH24: digits("hour", 2),
  MI: digits("minute", 2),
  SS: digits("second", 2),
};
const TO_CHAR_CODE = new RegExp(`"[^"]*"|${Object.keys(TO_CHAR).join("|")}|[A-Za-z]+`, "g");

function write(codes: Record<string, Code>, code: string, date: string): string {
  const found = lookUp(codes, code) ?? unsupported(`The date format ${code}`, `Use ${Object.keys(codes).join(" ")}.`);
  return found(date);
}

export function strftime(format: string, date: string): string {
  return format.replace(/%-?.?/g, (code) => write(STRFTIME, code, date));
}

export function toChar(date: string, format: string): string {
  return format.replace(TO_CHAR_CODE, (code) =>
    code.startsWith('"') ? code.slice(1, -1) : write(TO_CHAR, code, date),
  );
}
