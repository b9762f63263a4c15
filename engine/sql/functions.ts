import type { Cell } from "../table/types.js";
import { strftime, toChar } from "./date-formats.js";
import {
  addToDate,
  asTimestamp,
  dateDifference,
  datePart,
  dayName,
  daysBetween,
  monthName,
  readDate,
  shiftDate,
  truncateDate,
} from "./dates.js";
import { add, divide, multiply, remainder, round } from "./decimal.js";
import { bySpelling, type Signature } from "./signature.js";
import { join, pad, position, repeat, replace, splitPart, substring, trim } from "./text.js";

/** A NULL argument makes the result NULL, unless the function is marked "takes NULL". */
// biome-ignore lint/suspicious/noExplicitAny: each entry's signature gives its arguments' types, and is enforced as the query is bound
type Scalar = [Signature, (...args: any[]) => Cell, "takes NULL"?];

const MATH = "number -> number";
const ARITHMETIC = "number number -> number";
const UNIX_EPOCH_AS_JULIAN_DAY = 2440587.5;

function part(name: string): Scalar {
  return ["date -> number", (date) => datePart(name, date)];
}

function extreme(values: Cell[], beats: (a: NonNullable<Cell>, b: NonNullable<Cell>) => boolean): Cell {
  return values.reduce((best, value) => (value !== null && (best === null || beats(value, best)) ? value : best), null);
}

function modified(date: string, changes: string[], finish: (date: string) => string | null): string | null {
  const changed = changes.reduce<string | null>((current, change) => current && shiftDate(current, change), date);
  return changed && finish(changed);
}

/** Every function of single values, and the operators. To add one, add a line. */
export const FUNCTIONS = bySpelling<Scalar>({
  "+": [ARITHMETIC, add],
  "-": [ARITHMETIC, (a, b) => add(a, -b)],
  "*": [ARITHMETIC, multiply],
  "/": [ARITHMETIC, divide],
  "% mod": [ARITHMETIC, remainder],
  "^ pow power": [ARITHMETIC, Math.pow],
  abs: [MATH, Math.abs],
  sign: [MATH, Math.sign],
  floor: [MATH, Math.floor],
  "ceil ceiling": [MATH, Math.ceil],
  round: ["number number? -> number", round],
  "trunc truncate": ["number number? -> number", (value, places) => round(value, places, Math.floor)],
  sqrt: [MATH, Math.sqrt],
  cbrt: [MATH, Math.cbrt],
  exp: [MATH, Math.exp],
  ln: [MATH, Math.log],
  log: ["number number? -> number", (a, b) => (b === undefined ? Math.log10(a) : Math.log10(b) / Math.log10(a))],
  log10: [MATH, Math.log10],
  log2: [MATH, Math.log2],
  pi: ["-> number", () => Math.PI],

  "greatest max": ["same same* -> same", (...values) => extreme(values, (a, b) => a > b), "takes NULL"],
  "least min": ["same same* -> same", (...values) => extreme(values, (a, b) => a < b), "takes NULL"],

  "||": ["text text -> text", (a, b) => join([a, b], "")],
  concat: ["text text* -> text", (...parts) => join(parts, ""), "takes NULL"],
  concat_ws: [
    "text text text* -> text",
    (between, ...parts) => (between === null ? null : join(parts, between)),
    "takes NULL",
  ],
  "lower lcase": ["text -> text", (text) => text.toLowerCase()],
  "upper ucase": ["text -> text", (text) => text.toUpperCase()],
  "length len char_length character_length": ["text -> number", (text) => [...text].length],
  "trim btrim": ["text text? -> text", (text, unwanted = " ") => trim(text, unwanted, "both")],
  ltrim: ["text text? -> text", (text, unwanted = " ") => trim(text, unwanted, "start")],
  rtrim: ["text text? -> text", (text, unwanted = " ") => trim(text, unwanted, "end")],
  "substr substring": ["text number number? -> text", substring],
  left: ["text number -> text", (text, count) => [...text].slice(0, count).join("")],
  right: ["text number -> text", (text, count) => (count === 0 ? "" : [...text].slice(-count).join(""))],
  lpad: ["text number text? -> text", (text, length, filler = " ") => pad(text, length, filler, "start")],
  rpad: ["text number text? -> text", (text, length, filler = " ") => pad(text, length, filler, "end")],
  replace: ["text text text -> text", replace],
  repeat: ["text number -> text", repeat],
  reverse: ["text -> text", (text) => [...text].reverse().join("")],
  split_part: ["text text number -> text", splitPart],
  "instr strpos position": ["text text -> number", position],
  contains: ["text text -> boolean", (text, piece) => text.includes(piece)],
  starts_with: ["text text -> boolean", (text, piece) => text.startsWith(piece)],
  ends_with: ["text text -> boolean", (text, piece) => text.endsWith(piece)],

  "extract date_part datepart": ["text date -> number", datePart],
  year: part("year"),
  quarter: part("quarter"),
  month: part("month"),
  "week weekofyear": part("week"),
  "day dayofmonth": part("day"),
  "dayofweek weekday": part("dow"),
  isodow: part("isodow"),
  dayofyear: part("doy"),
  hour: part("hour"),
  minute: part("minute"),
  second: part("second"),
  "epoch unixepoch": part("epoch"),
  monthname: ["date -> text", monthName],
  dayname: ["date -> text", dayName],
  strftime: [
    "text date text* -> text",
    (format, date, ...changes) => modified(date, changes, (day) => strftime(format, day)),
  ],
  to_char: ["date text -> text", toChar],
  date: ["date text* -> date", (date, ...changes) => modified(date, changes, (day) => truncateDate("day", day))],
  datetime: ["date text* -> date", (date, ...changes) => modified(date, changes, asTimestamp)],
  "date_trunc datetrunc": ["text date -> date", truncateDate],
  "date_diff datediff": ["text date date -> number", dateDifference],
  julianday: ["date -> number", (date) => daysBetween("1970-01-01", date) + UNIX_EPOCH_AS_JULIAN_DAY],
  last_day: [
    "date -> date",
    (date) => modified(date, ["start of month", "1 month"], (next) => addToDate(next, -1, "day")),
  ],
  make_date: [
    "number number number -> date",
    (...parts) => readDate(parts.map((n) => `${n}`.padStart(2, "0")).join("-")),
  ],
});
