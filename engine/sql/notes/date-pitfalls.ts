// Pitfalls of dates, times and the calendar.
import { MONTHS, WEEKDAYS } from "../../english.js";
import { textsOf } from "../columns.js";
import { quoteName, quoteValue } from "../quote.js";
import {
  argumentsOf,
  type Call,
  call,
  countDistinct,
  type Expr,
  fingerprint,
  literal,
  literalValue,
  type Select,
  type Stored,
  storedIn,
  test,
} from "../tree.js";
import { callsIn, expressionsOf } from "../walk.js";
import { COMPARISON, type Doubt, orderedColumns, type Rule, wordsFor } from "./doubt.js";
import { groupProbe } from "./evidence.js";

export const DATE_RULES: Rule[] = [dayAndMonth, midnight, isoWeek, boundariesCrossed];

/** The doubts that are about a SELECT's keys, not about one call. */
export function dateKeyDoubts(select: Select): (Doubt | undefined)[] {
  return [...orderedColumns(select).map(calendarNames), ...timesAsDays(select)];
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
  const [computed] = argumentsOf(day, "as_timestamp");
  const written = day?.kind === "literal" && day.isDay && `'${String(day.value).slice(0, 10)}'`;
  const date = computed ? wordsFor(computed) : written;
  if (!COMPARISON.test(name) || time?.kind !== "field" || !date) return undefined;
  const column = wordsFor(time);
  const text = `${date} is midnight, and ${column} has later times that day. Use DATE(${column}) for whole days.`;
  const days = args.map((arg) => call("as_date", "date", arg));
  return { kind: "midnight", text, meant: test(name, ...days) };
}

/** The days around New Year may lie in a week of the other year. */
function isoWeek({ name, args, type, text: written }: Call, select: Select): Doubt | undefined {
  const [date] = args;
  const format = String(literalValue(args[1]));
  if (!date || !(name === "year" || (name === "strftime" && format.includes("%Y") && !format.includes("%m"))))
    return undefined;
  const isWeek = (other: Call): boolean =>
    (other.name === "week" || (other.name === "strftime" && `${literalValue(other.args[1])}`.includes("%V"))) &&
    fingerprint(other.args[0] as Expr) === fingerprint(date);
  if (!callsIn(expressionsOf(select)).some(isWeek)) return undefined;
  // The pieces of a TO_CHAR have no words of the query's.
  const code = written ? "%G in place of %Y" : "IYYY in place of YYYY";
  const advice = name === "year" ? `ISOYEAR(${wordsFor(date)})` : code;
  const text = `Weeks are ISO weeks, and some days here lie in a week of another year. Beside a week, use ${advice}.`;
  const meant =
    name === "year" ? call("isoyear", type, date) : call(name, type, date, literal(format.replaceAll("%Y", "%G")));
  return { kind: "iso_week", text, meant };
}

/** From 31 December to 1 January, DATE_DIFF counts a year, and so does one YEAR minus another. */
function boundariesCrossed(found: Call): Doubt | undefined {
  const dates = argumentsOf(found, "-").flatMap((side) => argumentsOf(side, "year"));
  const args = dates.length === 2 ? [literal("year"), ...dates.toReversed()] : argumentsOf(found, "date_diff");
  const [, unit] = /^(year|month)s?$/i.exec(String(literalValue(args[0]))) ?? [];
  if (!unit) return undefined;
  const text = `${dates.length === 2 ? wordsFor(found) : "DATE_DIFF"} counts the ${unit} boundaries crossed. For whole ${unit}s, as in an age, write DATE_SUB('${unit}', ${args.slice(1).map(wordsFor).join(", ")}).`;
  return { kind: "boundaries_crossed", text, meant: call("date_sub", "integer", ...args) };
}

/** Where most records have a time of their own, grouping or counting by it gives records, not days. */
function timesAsDays(select: Select): Doubt[] {
  const calls = callsIn(expressionsOf(select));
  const counted = calls.filter(({ distinct }) => distinct).flatMap((each) => argumentsOf(each, "count"));
  const partitions = calls.flatMap(({ over }) => over?.partitionBy ?? []);
  const listed = select.distinctOn?.length === 1 ? select.distinctOn : [];
  return [...(select.groupBy ?? []), ...counted, ...partitions, ...listed].flatMap((time) => {
    const stored = time.type === "timestamp" ? storedIn(time) : undefined;
    if (!stored || stored.column.distinct <= (stored.table.rows - stored.column.missing) / 2) return [];
    const hasMoreTimes = test(">", countDistinct(time), countDistinct(call("as_date", "date", time)));
    const proof = groupProbe({ ...select, groupBy: [] }, hasMoreTimes);
    const text = `${wordsFor(time)} holds times of day, so each time counts by itself. For days, use DATE(${wordsFor(time)}).`;
    return { kind: "times_as_days", text, proof };
  });
}

/** `month BETWEEN 'January' AND 'March'` selects June and July, but not February. */
function calendarNames(stored: Stored): Doubt | undefined {
  if (stored.column.distinct < 2 || stored.column.distinct > 12) return undefined;
  const isName = (text: string): boolean =>
    text.length >= 3 && [...MONTHS, ...WEEKDAYS].some((name) => name.toLowerCase().startsWith(text.toLowerCase()));
  if (![...textsOf(stored.table, stored.column)].every(isName)) return undefined;
  const text = `${quoteName(stored.column.name)} is text, so it sorts A to Z, not by the calendar.`;
  return { kind: "calendar_names", text };
}
