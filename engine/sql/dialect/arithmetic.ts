// Numbers and dates. Rarer operations are written in terms of the common ones, so that the engines need not know them.
import { mistake, show, unsupported } from "../mistakes.js";
import { call, type Expr, literal, literalValue, type Type } from "../tree.js";
import { aligned, convert } from "./convert.js";
import { inUtc } from "./instants.js";

const MOST_PLACES = 15;
const isDate = ({ type }: Expr): boolean => type === "date" || type === "timestamp";

export function arithmetic(operator: string, left: Expr, right: Expr): Expr {
  if (/[+-]/.test(operator) && (isDate(left) || isDate(right) || (right.kind === "call" && right.name === "interval")))
    return operator === "+" && isDate(right) ? shifted("+", right, left) : shifted(operator, left, right);
  if (left.type === "unknown" || right.type === "unknown") return call(operator, "unknown", left, right);
  const [a, b] = [convert(left, "number"), convert(right, "number")];
  const areIntegers = a.type === "integer" && b.type === "integer";
  if (operator === "^") return call("power", "number", a, b);
  if (operator === "//") return convert(call("trunc", "number", arithmetic("/", a, b)), "integer");
  if (operator === "%" && !areIntegers) return arithmetic("-", a, arithmetic("*", b, arithmetic("//", a, b)));
  // A product of integers could overflow.
  return call(operator, areIntegers && /[+%-]/.test(operator) ? "integer" : "number", a, b);
}

/** Rounds the number as it is written, with halves away from zero: 1.005 to two places is 1.01. */
export function rounded(name: "round" | "trunc", value: Expr, places: Expr = literal(0)): Expr {
  const count = literalValue(places);
  if (typeof count === "number" && (count > MOST_PLACES || (count >= 0 && value.type === "integer"))) return value;
  if (count === 0) return call(name, "number", value);
  const unit = typeof count === "number" ? literal(Number(`1e${count}`)) : call("power", "number", literal(10), places);
  return call("/", "number", call(name, "number", call("*", "number", value, unit)), unit);
}

/** A date plus or minus an interval or a number of days, or the days from one date to another. */
function shifted(operator: string, from: Expr, by: Expr): Expr {
  if (from.type === "unknown") return call(operator, "unknown", from, by);
  const date = convert(from, "date");
  if (operator === "-" && (isDate(by) || by.type === "text")) {
    const dates = inUtc(aligned([date, convert(by, "date")]));
    return call("days_between", dates[0]?.type === "date" ? "integer" : "number", ...dates);
  }
  if (by.type === "unknown" && !(by.kind === "call" && by.name === "interval"))
    return call(operator, "unknown", date, by);
  const step = by.type === "unknown" ? by : interval(by, literal("days"));
  const words = step.kind === "call" ? step.args.map(literalValue).join(" ") : "";
  const isWholeDays = /day|week|mon|quarter|year/i.test(words) && !/hour|min|sec|[:.]/i.test(words);
  const moved = call("shift", "timestamp", date, operator === "-" ? call("negate", "unknown", step) : step);
  return date.type === "date" && isWholeDays ? dayOf(moved) : moved;
}

export function interval(amount: Expr, unit?: Expr): Expr {
  return call("interval", "unknown", ...(unit ? [convert(amount, "number"), unit] : [convert(amount, "text")]));
}

export function dayOf(date: Expr): Expr {
  if (date.kind === "literal") return literal(date.value && String(date.value).slice(0, 10), "date");
  return date.type === "date" ? date : call("as_date", "date", date);
}

export function truncated(unit: Expr, date: Expr): Expr {
  const name = String(literalValue(unit)).toLowerCase().replace(/s$/, "");
  if (name === "day") return dayOf(date);
  const isDay = /^(year|quarter|month|week)$/.test(name);
  return isDay ? call("start_of", "date", literal(name), date) : call("date_trunc", "timestamp", unit, date);
}

/** Applies SQLite's modifiers, such as '-1 month' and 'start of year'. */
export function modified(date: Expr, ...changes: Expr[]): Expr {
  return changes.reduce((current, change) => {
    const text = literalValue(change);
    const [, start, unit = ""] = /^(?:(start of)|[+-]?\d+) *([a-z]+)$/i.exec(String(text).trim()) ?? [];
    if (text !== undefined && !unit)
      mistake(`${show(text)} is not an interval. Write one such as '3 days' or '-1 month'.`);
    return start
      ? truncated(literal(unit), current)
      : shifted("+", current, interval(text === undefined ? change : literal(String(text).replace("+", ""))));
  }, date);
}

/** PostgreSQL's patterns in STRFTIME's codes, longest first where one starts another. */
const TO_CHAR = new Map(
  "IYYY=%G YYYY=%Y YY=%y Month=%B Mon=%b MM=%m IW=%V Day=%A Dy=%a DDD=%j DD=%d HH24=%H MI=%M SS=%S"
    .split(" ")
    .map((pair) => pair.split("=") as [string, string]),
);
const TO_CHAR_PIECE = new RegExp(`"[^"]*"|Q|${[...TO_CHAR.keys()].join("|")}|[A-Za-z]+|.`, "gs");

export function toChar(date: Expr, format: Expr): Expr {
  const written = literalValue(format) ?? mistake("TO_CHAR needs its format written out, as in 'YYYY-MM'.");
  const pieces = (String(written).match(TO_CHAR_PIECE) ?? []).map((piece): Expr => {
    if (piece === "Q") return convert(call("quarter", "integer", date), "text");
    if (!/^[a-z]/i.test(piece)) return literal(piece.replaceAll('"', ""));
    const code =
      TO_CHAR.get(piece) ?? unsupported(`The date format ${piece}`, `Use Q ${[...TO_CHAR.keys()].join(" ")}.`);
    return call("strftime", "text", date, literal(code));
  });
  return pieces.reduce((text, piece) => call("||", "text", text, piece), literal(""));
}

const CASTS: [names: RegExp, Type][] = [
  [/^(int[248]?|integer|(big|small|tiny|huge)int|signed)$/, "integer"],
  [/^(float[48]?|double|real|numeric|decimal|number)$/, "number"],
  [/^(text|varchar|char|character|string)$/, "text"],
  [/^bool(ean)?$/, "boolean"],
  [/^date$/, "date"],
  [/^(timestamp|datetime)$/, "timestamp"],
];

/** `sizes` are the numbers in DECIMAL(18, 2). Every kind of fraction has 64 bits, so that REAL loses no cents. */
export function cast(isLenient: boolean, input: Expr, name: Expr, ...sizes: Expr[]): Expr {
  const [, type = "unknown"] = CASTS.find(([names]) => names.test(String(literalValue(name)))) ?? [];
  const isNative = type === "unknown" || input.type === "unknown";
  const value = isNative ? call(isLenient ? "try_cast" : "cast", type, input, name) : convert(input, type, isLenient);
  if (type === "date") return dayOf(value);
  return /^(numeric|decimal|number)$/.test(String(literalValue(name))) && sizes[0]
    ? rounded("round", value, sizes[1])
    : value;
}
