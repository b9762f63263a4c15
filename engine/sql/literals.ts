import { distinctValues, nearest, spellingKey, values } from "../table/index.js";
import type { Column } from "../table/types.js";
import { isCalendarName } from "./dates.js";
import { likeTest } from "./like.js";
import { clip } from "./mistakes.js";
import { type Expr, literal, type QueryContext } from "./plan.js";
import { quoteName, quoteValue } from "./quote.js";

// A cleaned table has merged its spellings, so the text in a query has to find the one that was kept.

const VALUES_LISTED = 8;
/** Beyond these limits, searching for a similar value would be slow, and there would be too many notes to read. */
const SEARCHED = { values: 10_000, length: 100, remarks: 10 };
const knownValues = new WeakMap<Column, Set<string>>();
const knownSpellings = new WeakMap<Column, Map<string, string | undefined>>();

function textColumn(subject: Expr, other: Expr, { table }: QueryContext): Column | undefined {
  const applies = !table.asIs && subject.column?.type === "text" && other.literal && other.type === "text";
  return applies ? subject.column : undefined;
}

/** Finding a column's values reads all its rows, so it is done once. The most common come first. */
function valuesOf(column: Column, { table }: QueryContext): Set<string> {
  const values = knownValues.get(column) ?? new Set(distinctValues(table, column).map(({ value }) => String(value)));
  knownValues.set(column, values);
  return values;
}

/** Each value by its spelling key. A key that several values share maps to undefined, as those are different codes. */
function spellingsOf(column: Column, context: QueryContext): Map<string, string | undefined> {
  const spellings = knownSpellings.get(column) ?? new Map<string, string | undefined>();
  for (const value of knownSpellings.has(column) ? [] : valuesOf(column, context)) {
    const key = spellingKey(value);
    spellings.set(key, spellings.has(key) ? undefined : value);
  }
  knownSpellings.set(column, spellings);
  return spellings;
}

function quote(value: string): string {
  return quoteValue(clip(value));
}

/** The stored spelling of a literal that is compared with a column. A note says if it differs or is not found. */
export function storedSpelling(subject: Expr, other: Expr, context: QueryContext): Expr {
  const column = textColumn(subject, other, context);
  if (!column) return other;
  const written = String(other.at(0));
  if (written === "" || valuesOf(column, context).has(written)) return other;
  const stored = spellingsOf(column, context).get(spellingKey(written));
  const { remarks } = context.trace;
  if (stored !== undefined) remarks.add(`${quote(written)} was read as ${quote(stored)}.`);
  else if (remarks.size < SEARCHED.remarks) remarks.add(absence(column, written, context));
  return stored === undefined ? other : literal(stored);
}

function absence(column: Column, written: string, context: QueryContext): string {
  const problem = `${quoteName(column.name)} has no value ${quote(written)}.`;
  const categories = context.table.columns.filter(
    ({ type, distinct }) => type === "text" && distinct <= SEARCHED.values,
  );
  const home = categories.find((other) => valuesOf(other, context).has(written));
  if (home) return `${problem} It is a value of ${quoteName(home.name)}.`;
  const values = [...valuesOf(column, context)].slice(0, SEARCHED.values);
  const closest = nearest(
    clip(written, SEARCHED.length),
    values.filter((value) => value.length <= SEARCHED.length),
  );
  if (closest !== undefined) return `${problem} Did you mean ${quote(closest)}?`;
  return values.length > VALUES_LISTED ? problem : `${problem} Its values: ${values.map(quote).join(", ")}.`;
}

/** Whether a LIKE pattern finds nothing in a column as it is written, but does in another case. */
export function onlyInAnotherCase(subject: Expr, pattern: Expr, escapeWith: string, context: QueryContext): boolean {
  const column = textColumn(subject, pattern, context);
  if (!column) return false;
  const [written, values] = [String(pattern.at(0)), [...valuesOf(column, context)]];
  context.budget.spend(values.length);
  if (values.some(likeTest(written, escapeWith, context.budget))) return false;
  const matches = likeTest(written.toLowerCase(), escapeWith.toLowerCase(), context.budget);
  const found = values.some((value) => matches(value.toLowerCase()));
  if (found) context.trace.remarks.add(`${quote(written)} was matched ignoring case.`);
  return found;
}

/** Warns when comparing with a date may drop rows: '2024-03-31' means midnight, and as text it sorts after '2024-03'. */
export function noteDayBound(operator: string, { column }: Expr, other: Expr, context: QueryContext): void {
  if (!column || context.table.asIs || !other.literal) return;
  const day = String(other.at(0));
  if (!/^\d{4}-\d\d-\d\d$/.test(day)) return;
  const [name, month] = [quoteName(column.name), day.slice(0, 7)];
  const { remarks } = context.trace;
  if (column.type === "text" && valuesOf(column, context).has(month)) {
    remarks.add(
      `${name} is text, in which ${quote(month)} comes before ${quote(day)}. Compare it with ${quote(month)}.`,
    );
  }
  if (column.type !== "date" || operator === "<" || operator === ">=") return;
  context.budget.spend(context.table.rows);
  const isLater = (value: string): boolean => value.startsWith(`${day}T`) && !value.endsWith("T00:00:00");
  if (values(context.table, column).some((value) => value !== null && isLater(String(value))))
    remarks.add(`${quote(day)} is midnight, and ${name} has later times that day. Use DATE(${name}) for whole days.`);
}

/** `month BETWEEN 'January' AND 'March'` is valid SQL, and selects June and July but not February. */
export function noteAlphabetical({ column }: Expr, context: QueryContext): void {
  if (column?.type !== "text" || column.distinct < 2 || column.distinct > 12) return;
  if (![...valuesOf(column, context)].every(isCalendarName)) return;
  context.trace.remarks.add(`${quoteName(column.name)} is text, so it sorts A to Z, not by the calendar.`);
}
