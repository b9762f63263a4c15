// The functions that the dialect gives types to. Any other function goes to DuckDB as it is written.
import { lookUp, mistake } from "../mistakes.js";
import { call, type Expr, literal, literalValue, type Type } from "../tree.js";
import { arithmetic, dayOf, modified, rounded, toChar, truncated } from "./arithmetic.js";
import { convert, unified } from "./convert.js";
import { measured } from "./instants.js";

/**
 * A function's types, as in `"text integer integer? -> text"`. `?` marks an optional argument and `*` any number of them.
 * Those marked `same` are brought to one type, and `any` is left as it is.
 */
type Signature = `${string}-> ${Type | "same"}`;

/** Writes a call in terms of other functions. Its arguments have been counted and converted. */
type Rewrite = (first: Expr, second: Expr, ...others: Expr[]) => Expr;

type Definition = Signature | [Signature, Rewrite];

const DATE_PARTS = "year quarter month week day hour minute second dayofweek isodow dayofyear isoyear".split(" ");
const PART_NAMES: Record<string, string> = { dow: "dayofweek", doy: "dayofyear" };
const UNIX_EPOCH_AS_JULIAN_DAY = 2440587.5;

function datePart(part: Expr, date: Expr): Expr {
  const written = String(literalValue(part)).toLowerCase().replace(/s$/, "");
  const name = lookUp(PART_NAMES, written) ?? written;
  return DATE_PARTS.includes(name) ? call(name, "integer", date) : call("date_part", "number", part, date);
}

function dateDifference(unit: Expr, from: Expr, to: Expr): Expr {
  const isDays = /^days?$/i.test(String(literalValue(unit)));
  return isDays ? arithmetic("-", dayOf(to), dayOf(from)) : call("date_diff", "integer", unit, from, to);
}

/** Each key lists one function's spellings, with DuckDB's first. Functions that share their types are set apart by commas. */
function bySpelling(table: Record<string, Definition>): Map<string, { name: string; definition: Definition }> {
  const entries = Object.entries(table).flatMap(([functions, definition]) =>
    functions.split(", ").flatMap((each) => {
      const spellings = each.split(" ");
      return spellings.map((spelling) => [spelling, { name: spellings[0] ?? "", definition }] as const);
    }),
  );
  return new Map(entries);
}

const SCALARS = bySpelling({
  "floor, ceil ceiling, sqrt, cbrt, exp, ln, log10, log2": "number -> number",
  abs: ["number -> number", (value) => call("abs", value.type, value)],
  sign: "number -> integer",
  log: "number number? -> number",
  "power pow": "number number -> number",
  mod: ["number number -> number", (a, b) => arithmetic("%", a, b)],
  round: ["number integer? -> number", (value, places) => rounded("round", value, places)],
  "trunc truncate": ["number integer? -> number", (value, places) => rounded("trunc", value, places)],
  "greatest, least, coalesce ifnull isnull nvl": "same same* -> same",

  "||": "text text -> text",
  "concat, concat_ws": "text text* -> text",
  "lower lcase, upper ucase, reverse": "text -> text",
  "length len char_length character_length": "text -> integer",
  "trim btrim, ltrim, rtrim": "text text? -> text",
  "substr substring": "text integer integer? -> text",
  "left, right, repeat": "text integer -> text",
  lpad: ["text integer text? -> text", (text, size, fill = literal(" ")) => call("lpad", "text", text, size, fill)],
  rpad: ["text integer text? -> text", (text, size, fill = literal(" ")) => call("rpad", "text", text, size, fill)],
  replace: "text text text -> text",
  split_part: "text text integer -> text",
  "instr strpos": "text text -> integer",
  "contains, starts_with, ends_with": "text text -> boolean",
  "regexp_matches, regexp_full_match ~": "text text any? -> boolean",
  regexp_extract: "text text any? any? -> text",
  regexp_replace: "text text text any? -> text",

  "year, quarter, month, week weekofyear, day dayofmonth, hour, minute, second": "date -> integer",
  "dayofweek weekday, isodow, dayofyear, isoyear": "date -> integer",
  "epoch unixepoch": "date -> number",
  "monthname, dayname": "date -> text",
  last_day: "date -> date",
  make_date: "integer integer? integer? -> date",
  today: "-> date",
  "date_part datepart extract": ["text date -> number", datePart],
  "date_trunc datetrunc": ["text date -> date", truncated],
  "date_diff datediff": ["text date date -> integer", (unit, from, to = from) => dateDifference(unit, from, to)],
  "date_sub datesub": "text date date -> integer",
  strftime: ["text date text* -> text", (format, ...date) => call("strftime", "text", modified(...date), format)],
  to_char: ["date text -> text", toChar],
  date: ["date text* -> date", (...date) => dayOf(modified(...date))],
  datetime: ["date text* -> timestamp", (...date) => convert(modified(...date), "timestamp")],
  julianday: [
    "date -> number",
    (date) => arithmetic("+", arithmetic("-", date, literal("1970-01-01")), literal(UNIX_EPOCH_AS_JULIAN_DAY)),
  ],
});

export const AGGREGATES = bySpelling({
  count: "any? -> integer",
  "count_if countif": "boolean -> integer",
  "sum total, avg mean average, median, product, skewness skew, kurtosis": "number -> number",
  "stddev stddev_samp stdev std, stddev_pop, variance var_samp var, var_pop": "number -> number",
  "corr correlation, covar_samp, covar_pop, regr_slope, regr_intercept, regr_r2": "number number -> number",
  "quantile_cont percentile_cont": "number number -> number",
  "quantile_disc percentile_disc quantile": "same number -> same",
  "min, max, mode, any_value first, last": "same -> same",
  "arg_min argmin min_by, arg_max argmax max_by": "same any -> same",
  "bool_and every, bool_or": "boolean -> boolean",
  "string_agg group_concat listagg": "text text? -> text",
});

/** DuckDB's other aggregates. They have no types here, but they make a query group its rows. */
export const OTHER_AGGREGATES =
  /^(approx_\w+|arbitrary|arg_m(in|ax)_null\w*|array_agg|bit_(and|or|xor)|bitstring_agg|combine_aggr|count_star|decimal_average|entropy|favg|fsum|geomean|geometric_mean|histogram(_exact)?|(json|variant)_group_\w+|kahan_sum|kurtosis_pop|list|lttb|mad|regr_\w+|reservoir_quantile|sem|sum_no_overflow|sumkahan|wavg|weighted_avg)$/;

export const WINDOW_FUNCTIONS = bySpelling({
  "row_number, rank, dense_rank": "-> integer",
  "percent_rank, cume_dist": "-> number",
  ntile: "integer -> integer",
  "lag, lead": "same integer? same? -> same",
  "first_value, last_value": "same -> same",
  nth_value: "same integer -> same",
});

export const FUNCTIONS = new Map([...AGGREGATES, ...SCALARS, ...WINDOW_FUNCTIONS]);

/** Checks the number of arguments, and converts each to the type that the function wants. */
export function applyFunction(spelling: string, given: Expr[]): Expr {
  const { name, definition } = FUNCTIONS.get(spelling) ?? {};
  if (!name || !definition) return call(spelling, "unknown", ...measured(spelling, given));
  const [signature, rewrite] = typeof definition === "string" ? [definition] : definition;
  const [takes = "", returns] = signature.split("-> ");
  const parameters = takes.split(" ").filter(Boolean);
  const least = parameters.filter((parameter) => /\w$/.test(parameter)).length;
  if (given.length < least || (given.length > parameters.length && !takes.includes("*"))) {
    const form = parameters
      .join(", ")
      .replace(/same|any/g, "value")
      .replaceAll("integer", "number");
    const shown = form.replace(/(\w+)\?/g, "[$1]").replace(/\w+\*/, "…");
    mistake(`Wrong number of arguments. The form is ${spelling.toUpperCase()}(${shown}).`);
  }
  const wanted = given.map((_, i) => (parameters[i] ?? parameters.at(-1) ?? "").replace(/\W$/, ""));
  if (wanted[0] === "number" && given[0]?.type === "unknown") return call(name, "unknown", ...given);
  const same = unified(given.filter((_, i) => wanted[i] === "same"));
  const converted = given.map((arg, i) => {
    if (wanted[i] === "same") return same.values.shift() as Expr;
    return wanted[i] === "any" ? arg : convert(arg, wanted[i] as Type);
  });
  const args = measured(name, converted);
  if (rewrite) return rewrite(...(args as [Expr, Expr]));
  const isWholeSum = name === "sum" && args[0]?.type === "integer";
  return call(name, isWholeSum ? "integer" : returns === "same" ? same.type : (returns as Type), ...args);
}
