// The dialect's operations in DuckDB's SQL. arquero/closures.ts has the same ones in JavaScript.
import { NOISE, SHORT_SCALE } from "../arquero/numbers.js";
import { quoteValue } from "../quote.js";
import { ISO_DATE, NUMBER } from "../values.js";

/** These mark the errors that our own SQL raises. It does so by a cast that fails, as DuckDB allows no ERROR() in a window. */
export const FAILED = "failed check ";
export const DIVIDED_BY_ZERO = "divided by zero";

const SHORT = "round(v, least(22, greatest(2, 13 - floor(log10(size))))::INTEGER)";

/** A macro repeats an argument wherever it names it. Through a lambda, each is computed once, however deep they nest. */
const withPair = (body: string): string => `list_reduce([a::DOUBLE, b::DOUBLE], lambda x, y: ${body})`;
const withValue = (body: string): string => `list_transform([a], lambda x: ${body})[1]`;

const MACROS = {
  "tidy(v, size)": `CASE WHEN NOT isfinite(v) THEN NULL WHEN v = trunc(v) THEN v + 0
    WHEN abs(${SHORT} - v) <= size * ${NOISE} THEN ${SHORT} + 0 ELSE v END`,
  "plus(a, b)": withPair("tidy(x + y, abs(x) + abs(y))"),
  "times(a, b)": withPair("tidy(x * y, abs(x * y))"),
  "whole(v)": `round(v * ${SHORT_SCALE})`,
  "quotient(a, b, is_watched)": withPair(`CASE WHEN is_watched AND y = 0 THEN ('${DIVIDED_BY_ZERO}' || x)::INTEGER
    WHEN whole(x) / ${SHORT_SCALE} = x AND whole(y) / ${SHORT_SCALE} = y AND abs(whole(x)) < 1e15 AND y <> 0
    THEN whole(x) / whole(y) + 0 ELSE tidy(x / y, abs(x / y)) END`),
  "finite(a)": withValue("CASE WHEN isfinite(x) THEN x + 0 END"),
  "fail(id, a)": `CASE WHEN a IS NOT NULL THEN ('${FAILED}' || id || ' ' || a)::INTEGER::VARCHAR END`,
  "read_number(a)": withValue(`CASE WHEN regexp_matches(trim(x), ${quoteValue(NUMBER.source)})
    AND (abs(TRY_CAST(x AS DOUBLE)) < 2 ^ 53 OR regexp_matches(x, '[.eE]')) THEN finite(TRY_CAST(x AS DOUBLE)) END`),
  "read_timestamp(a)": withValue(`CASE WHEN regexp_matches(trim(x), ${quoteValue(ISO_DATE.source)})
    THEN TRY_CAST(regexp_replace(trim(x), '(:\\d\\d(\\.\\d+)?)(Z|[+-][\\d:]+)$', '\\1') AS TIMESTAMP) END`),
};

export const CREATE_MACROS = Object.entries(MACROS)
  .map(([head, body]) => `CREATE MACRO ${head} AS ${body}`)
  .join(";");

/** A function that gives NULL outside its domain, as SQRT(-1) does. An error in an argument still stops the query. */
export function orNull(name: string, args: string[]): string {
  const given = args.map((_, i) => `x[${i + 1}]`);
  return `finite(list_transform([[${args}]::DOUBLE[]], lambda x: TRY(${name}(${given})))[1])`;
}

/** The calls that are not written as `name(arguments)`. A name with a type, such as `+ number`, is for that result. */
export const TEMPLATES: Record<string, (...args: string[]) => string> = {
  "+ number": (a, b) => `plus(${a}, ${b})`,
  "- number": (a, b) => `plus(${a}, -${b})`,
  "* number": (a, b) => `times(${a}, ${b})`,
  "+ integer": (a, b) => `(${a}::BIGINT + ${b})`,
  "- integer": (a, b) => `(${a}::BIGINT - ${b})`,
  not: (a) => `(NOT ${a})`,
  negate: (a) => `(-${a})`,
  "is null": (a) => `(${a} IS NULL)`,
  exists: (subquery) => `(EXISTS ${subquery})`,
  case(...args) {
    const parts = args.map((arg, i) => `${i % 2 ? "THEN" : i < args.length - 1 ? "WHEN" : "ELSE"} ${arg}`);
    return `(CASE ${parts.join(" ")} END)`;
  },
  interval: (amount, unit) => (unit ? `((${amount}::DOUBLE || ' ' || ${unit})::INTERVAL)` : `(${amount}::INTERVAL)`),
  shift: (date, interval) => `(${date}::TIMESTAMP + ${interval})`,
  "days_between integer": (to, from) => `(${to} - ${from})`,
  "days_between number": (to, from) => `((epoch_us(${to}) - epoch_us(${from})) / 86400e6)`,
  start_of: (unit, date) => `(date_trunc(${unit}, ${date})::DATE)`,
  // DuckDB's STRFTIME lacks two of SQLite's codes.
  strftime: (date, format) =>
    format === "'%s'"
      ? `(epoch(${date})::BIGINT::VARCHAR)`
      : `strftime(${date}, ${format?.replaceAll("%F", "%Y-%m-%d")})`,
  as_integer: (value) => `(round(${value}::DOUBLE)::BIGINT)`,
  as_date: (date) => `(${date}::DATE)`,
  as_timestamp: (date) => `(${date}::TIMESTAMP)`,
  read_boolean: (text) => `TRY_CAST(trim(${text}) AS BOOLEAN)`,
};
