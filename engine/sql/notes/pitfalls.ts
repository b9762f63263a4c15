// SQL that is valid, but probably not what was meant. Each rule looks at the query and the data only.
import { MONTHS, WEEKDAYS } from "../../english.js";
import type { Remark } from "../../table/types.js";
import { readColumn, textsOf } from "../columns.js";
import { causesOfNull } from "../nulls.js";
import { quoteName, quoteValue } from "../quote.js";
import {
  aggregate,
  allOf,
  argumentsOf,
  type Call,
  call,
  type Expr,
  fingerprint,
  isPresent,
  literal,
  literalValue,
  type Select,
  storedIn,
  test,
} from "../tree.js";
import { aggregatesIn, callsIn, expressionsOf, mapOutputs, mapParts } from "../walk.js";
import { type Evidence, probe } from "./evidence.js";

/** A suspicion. It becomes a note at once, or only if `proof` finds a row and `meant` in the call's place changes the result. */
type Doubt = Remark & { meant?: Expr; proof?: Select };
type Rule = (call: Call, select: Select) => Doubt | undefined;

const COMPARISON = /^(<>|[<>]?=|[<>])$/;
const PERCENT_HEADER = /%|pct|percent|rate|ratio|share|margin/i;
/** Each proof costs a run or two, so a very long query gets only its first doubts looked into. */
const MOST_PROOFS = 20;

const RULES: Rule[] = [
  equalsNull,
  dayAndMonth,
  midnight,
  notInMissing,
  unflooredBands,
  missingInElse,
  isoWeek,
  boundariesCrossed,
  percentScale,
  tie,
];

export async function pitfallNotes(evidence: Evidence): Promise<Remark[]> {
  const remarks: Remark[] = [];
  let proofs = 0;
  for (const select of evidence.selects) {
    const doubts = [
      ...callsIn(expressionsOf(select)).flatMap((call) => RULES.map((rule) => ({ call, doubt: rule(call, select) }))),
      ...[...orderedValues(select).map(calendarNames), ...timesAsDays(select)].map((doubt) => ({
        call: undefined,
        doubt,
      })),
    ];
    for (const { call, doubt } of doubts) {
      if (!doubt || remarks.some(({ text }) => text === doubt.text)) continue;
      const { meant, proof, ...remark } = doubt;
      if ((meant ?? proof) && (!evidence.separable.includes(select) || ++proofs > MOST_PROOFS)) continue;
      if (proof && !(await evidence.finds(proof))) continue;
      if (call && meant && !(await changesResult(select, call, meant, evidence))) continue;
      remarks.push(remark);
    }
  }
  return remarks;
}

async function changesResult(select: Select, written: Call, meant: Expr, evidence: Evidence): Promise<boolean> {
  const print = fingerprint(written);
  const swap = (expr: Expr): Expr => (fingerprint(expr) === print ? meant : mapParts(expr, swap));
  const { where, groupBy } = select;
  const other = await evidence.rowsOf({
    ...mapOutputs(select, swap),
    where: where && swap(where),
    groupBy: groupBy?.map(swap),
  });
  const rows = select === evidence.select ? evidence.rows : await evidence.rowsOf(select);
  return other !== undefined && JSON.stringify(other) !== JSON.stringify(rows);
}

const wordsFor = (expr: Expr): string => (expr.kind === "field" ? quoteName(expr.name) : (expr.text ?? "…"));

function equalsNull({ name, args }: Call): Doubt | undefined {
  if (!COMPARISON.test(name) || !args.some((arg) => literalValue(arg) === null)) return undefined;
  return { kind: "equals_null", text: `${name} NULL is never true. Use IS NULL or IS NOT NULL.` };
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

/** No value is known to be absent from a list that holds a NULL. */
function notInMissing(found: Call): Doubt | undefined {
  const [subject, list] = argumentsOf(
    found.name === "not" ? found.args[0] : found,
    found.name === "not" ? "= any" : "<> all",
  );
  if (!subject || list?.kind !== "subquery") return undefined;
  const value = list.select.targets[0] as Expr;
  const clause = list.select.groupBy ? "having" : "where";
  const select = { ...list.select, [clause]: allOf(list.select[clause], isPresent(value)) };
  const name = wordsFor(value);
  const text = `NOT IN is never true here, because ${name} has a missing value. Add WHERE ${name} IS NOT NULL to the subquery.`;
  return { kind: "not_in_missing", text, meant: test("<> all", subject, { ...list, select }) };
}

/** In SQLite and PostgreSQL, dividing whole numbers drops the remainder, so `(age / 10) * 10` makes bands. */
function unflooredBands(found: Call, { groupBy = [] }: Select): Doubt | undefined {
  const factors = argumentsOf(found, "*");
  const isKey = factors.length === 0 && groupBy.includes(found);
  const band = isKey ? found : factors.find((factor) => factor.kind === "call");
  const [value, width] = argumentsOf(argumentsOf(band, "as_integer")[0] ?? band, "/");
  const size = literalValue(width);
  if (!value || !width || typeof size !== "number") return undefined;
  // ROUND is made of the same steps, but has no words of the query's for them.
  if (isKey ? value.type !== "integer" : !found.text || !factors.some((each) => literalValue(each) === size))
    return undefined;
  const floor = call("floor", "number", call("/", "number", value, width));
  const [quotient, times] = [`${wordsFor(value)} / ${size}`, isKey ? "" : ` * ${size}`];
  const text = `${quotient} keeps its fraction here. For bands of ${size}, write FLOOR(${quotient})${times}.`;
  return { kind: "unfloored_bands", text, meant: isKey ? floor : call("*", "number", floor, width) };
}

/** A test on a missing value is not true, so the row takes the ELSE. An ELSE of 0 is how one counts the others. */
function missingInElse(found: Call, select: Select): Doubt | undefined {
  const args = found.text === undefined || /^nullif/i.test(found.text) ? [] : argumentsOf(found, "case");
  const [cause] = args.filter((_, i) => i % 2 === 0 && i < args.length - 1).flatMap(causesOfNull);
  const otherwise = args.at(-1);
  if (!cause || otherwise?.kind !== "literal" || !otherwise.value) return undefined;
  const name = wordsFor(cause.field);
  const text = `Rows with a missing ${name} fall into ELSE. To keep them apart, start with WHEN ${name} IS NULL THEN NULL.`;
  const meant = call("case", found.type, ...args.slice(0, -1), cause.condition, literal(null), otherwise);
  // An ELSE that no other row takes is meant for the missing values.
  const taken = call(
    "case",
    "boolean",
    ...args.slice(0, -1).map((arg, i) => (i % 2 ? literal(false) : arg)),
    isPresent(cause.field),
  );
  return { kind: "missing_in_else", text, meant, proof: probe(select, taken, literal(1)) };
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

/** 25 among fractions, or 0.25 among percentages, lies beyond every value. */
function percentScale({ name, args }: Call): Doubt | undefined {
  const [stored, given] = [
    args.map(storedIn).find(Boolean),
    args.map(literalValue).find((value) => value !== undefined),
  ];
  if (!COMPARISON.test(name) || stored?.column.type !== "number" || typeof given !== "number") return undefined;
  const { table, column } = stored;
  const size = Math.abs(given);
  if ((column.unit !== "%" && !PERCENT_HEADER.test(column.name)) || size === 0 || size === 1 || size > 100)
    return undefined;
  const sizes = Array.from(readColumn(table, column).cells, (cell) => Math.abs(Number(cell))).filter(Boolean);
  if (sizes.length === 0 || !sizes.every((each) => (size > 1 ? each <= 1 : each >= 1 && each <= 100))) return undefined;
  const [holds, meant] =
    size > 1 ? ["fractions, in which 1 is 100%", given / 100] : ["percentages, in which 100 is 100%", given * 100];
  const text = `${quoteName(column.name)} holds ${holds}. Compare it with ${Number(meant.toPrecision(12))}, not ${given}.`;
  return { kind: "percent_scale", text };
}

/** A bare column beside a lone MIN or MAX comes from the first row that has that value. */
function tie(found: Call, select: Select): Doubt | undefined {
  const [rank] = found.isImplied ? (found.orderBy ?? []) : [];
  if (!rank) return undefined;
  const ends = [false, true].map((isLast) => ({
    ...found,
    orderBy: [rank, { value: found.args[0] as Expr, descending: isLast, nullsFirst: isLast }],
  }));
  const proof = {
    ...probe(select, select.where, literal(1)),
    groupBy: select.groupBy,
    having: test("is distinct from", ...ends),
  };
  return { kind: "tie", text: `Rows tie for the ${rank.descending ? "MAX" : "MIN"}; the first is shown.`, proof };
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

/** The values whose order a SELECT depends on. Listing, grouping and testing for a value do not. */
export function orderedValues(select: Select): Expr[] {
  const inCalls = callsIn(expressionsOf(select)).flatMap((each) => {
    const keys = [...(each.orderBy ?? []), ...(each.over?.orderBy ?? [])].map(({ value }) => value);
    return each.isImplied ? [] : [...keys, ...argumentsOf(each, "<", "<=", ">", ">=", "min", "max")];
  });
  // A bare column of a group is sorted as the column is.
  return [
    ...inCalls,
    ...select.orderBy.map(({ value }) => (value.kind === "call" && value.isImplied ? (value.args[0] as Expr) : value)),
  ];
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
