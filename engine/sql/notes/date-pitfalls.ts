// Pitfalls of dates, times and the calendar.
import { MONTHS, WEEKDAYS } from "../../english.js";
import { textsOf } from "../columns.js";
import { quoteName, quoteValue } from "../quote.js";
import {
  aggregate,
  argumentsOf,
  type Call,
  call,
  type Expr,
  fingerprint,
  literal,
  literalValue,
  type Select,
  storedIn,
  test,
} from "../tree.js";
import { aggregatesIn, callsIn, expressionsOf } from "../walk.js";
import { COMPARISON, type Doubt, orderedValues, type Rule, wordsFor } from "./doubt.js";
import { probe } from "./evidence.js";

export const DATE_RULES: Rule[] = [dayAndMonth, midnight, isoWeek, boundariesCrossed];

/** The doubts that are about a SELECT's keys, not about one call. */
export function dateKeyDoubts(select: Select): (Doubt | undefined)[] {
  return [...orderedValues(select).map(calendarNames), ...timesAsDays(select)];
}

/** As text, '2024-03' sorts before '2024-03-01'. */
function dayAndMonth({ name, args: [subject, other] }: Call): Doubt | undefined {
  const [stored, day] = [storedIn(subject), String(literalValue(other))];
  if (!COMPARISON.test(name) || stored?.column.type !== "text" || !/^\d{4}-\d\d-\d\d$/.test(day)) return undefined;
  if (!textsOf(stored.table, stored.column).has(day.slice(0, 7))) return undefined;
  const month = quoteValue(day.slice(0, 7));
  const text = `${quoteName(stored.column.name)} is text, in which ${month} comes before '${day}'. Compare it with ${month}.`;
  return { kind: "day_and_month", text };
}

/** A plain date is its midnight, so `at <= '2024-03-31'` cuts off that day. */
function midnight({ name, args }: Call): Doubt | undefined {
  const [time, day] = name === ">=" || name === "<" ? args.toReversed() : args;
  if (!COMPARISON.test(name) || time?.kind !== "field" || day?.kind !== "literal" || !day.isDay) return undefined;
  const [column, date] = [wordsFor(time), String(day.value).slice(0, 10)];
  const text = `'${date}' is midnight, and ${column} has later times that day. Use DATE(${column}) for whole days.`;
  const days = args.map((arg) => call("as_date", "date", arg));
  return { kind: "midnight", text, meant: test(name, ...days) };
}

/** The days around New Year may lie in a week of the other year. */
function isoWeek({ name, args, type }: Call, select: Select): Doubt | undefined {
  const [date] = args;
  const format = String(literalValue(args[1]));
  if (!date || !(name === "year" || (name === "strftime" && format.includes("%Y") && !format.includes("%m"))))
    return undefined;
  const isWeek = (other: Call): boolean =>
    (other.name === "week" || (other.name === "strftime" && `${literalValue(other.args[1])}`.includes("%V"))) &&
    fingerprint(other.args[0] as Expr) === fingerprint(date);
  if (!callsIn(expressionsOf(select)).some(isWeek)) return undefined;
  const advice = name === "year" ? `ISOYEAR(${wordsFor(date)})` : "%G in place of %Y";
  const text = `Weeks are ISO weeks, and some days here lie in a week of another year. Beside a week, use ${advice}.`;
  const meant =
    name === "year" ? call("isoyear", type, date) : call(name, type, date, literal(format.replaceAll("%Y", "%G")));
  return { kind: "iso_week", text, meant };
}

/** From 31 December to 1 January, DATE_DIFF counts a year. */
function boundariesCrossed(found: Call): Doubt | undefined {
  const args = argumentsOf(found, "date_diff");
  const [, unit] = /^(year|month)s?$/i.exec(String(literalValue(args[0]))) ?? [];
  if (!unit) return undefined;
  const text = `DATE_DIFF counts the ${unit} boundaries crossed. For whole ${unit}s, as in an age, write DATE_SUB('${unit}', ${args.slice(1).map(wordsFor).join(", ")}).`;
  return { kind: "boundaries_crossed", text, meant: call("date_sub", "integer", ...args) };
}

/** Where most records have a time of their own, grouping or counting by it gives records, not days. */
function timesAsDays(select: Select): Doubt[] {
  const counted = aggregatesIn(expressionsOf(select)).flatMap((each) =>
    each.distinct ? argumentsOf(each, "count") : [],
  );
  return [...(select.groupBy ?? []), ...counted].flatMap((time) => {
    const stored = time.type === "timestamp" ? storedIn(time) : undefined;
    if (!stored || stored.column.distinct <= (stored.table.rows - stored.column.missing) / 2) return [];
    const counts = [time, call("as_date", "date", time)].map((value) => ({
      ...aggregate("count", "integer", value),
      distinct: true,
    }));
    const proof = { ...probe(select, select.where, literal(1)), groupBy: [], having: test(">", ...counts) };
    const text = `${wordsFor(time)} holds times of day, so each time counts by itself. For days, use DATE(${wordsFor(time)}).`;
    return { kind: "times_as_days", text, proof };
  });
}

/** `month BETWEEN 'January' AND 'March'` selects June and July, but not February. */
function calendarNames(value: Expr): Doubt | undefined {
  const stored = storedIn(value);
  if (stored?.column.type !== "text" || stored.column.distinct < 2 || stored.column.distinct > 12) return undefined;
  const isName = (text: string): boolean =>
    text.length >= 3 && [...MONTHS, ...WEEKDAYS].some((name) => name.toLowerCase().startsWith(text.toLowerCase()));
  if (![...textsOf(stored.table, stored.column)].every(isName)) return undefined;
  return {
    kind: "calendar_names",
    text: `${quoteName(stored.column.name)} is text, so it sorts A to Z, not by the calendar.`,
  };
}
