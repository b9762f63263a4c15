import { distinctValues, nearest, spellingKey } from "../table/index.js";
import type { Column } from "../table/types.js";
import { likeTest } from "./like.js";
import { COST } from "./limits.js";
import { clip } from "./mistakes.js";
import { type Context, type Expr, literal } from "./plan.js";
import { quoteName, quoteValue } from "./quote.js";

// A cleaned table has merged its spellings, so the text in a query has to find the one that was kept.

const VALUES_LISTED = 8;

function textColumn(subject: Expr, other: Expr, { cleaned }: Context): Column | undefined {
  const applies = cleaned && subject.column?.type === "text" && other.literal && other.type === "text";
  return applies ? subject.column : undefined;
}

/** Finding a column's values reads all its rows, so it is done once. */
const knownValues = new WeakMap<Column, string[]>();

function valuesOf(column: Column, { table, budget }: Context): string[] {
  budget.spend(column.distinct * COST.operation);
  const values = knownValues.get(column) ?? distinctValues(table, column).map(({ value }) => String(value));
  knownValues.set(column, values);
  return values;
}

function quote(value: string): string {
  return quoteValue(clip(value));
}

/** The stored spelling of a literal that is compared with a column. A note tells of any change, or that there is none. */
export function storedSpelling(subject: Expr, other: Expr, context: Context): Expr {
  const column = textColumn(subject, other, context);
  if (!column) return other;
  const [written, values] = [String(other.at(0)), valuesOf(column, context)];
  if (written === "" || values.includes(written)) return other;
  const key = spellingKey(written);
  context.budget.spend(values.length * COST.spelling);
  const alike = values.filter((value) => spellingKey(value) === key);
  // Where the table keeps several such spellings apart, they are codes, and none stands for another.
  const stored = alike.length === 1 ? alike[0] : undefined;
  context.trace.remarks.add(
    stored === undefined
      ? absence(column, written, values, context)
      : `${quote(written)} was read as ${quote(stored)}.`,
  );
  return stored === undefined ? other : literal(stored);
}

function absence(column: Column, written: string, values: string[], context: Context): string {
  const problem = `${quoteName(column.name)} has no value ${quote(written)}.`;
  const home = context.table.columns.find(
    (other) => other.type === "text" && valuesOf(other, context).includes(written),
  );
  if (home) return `${problem} It is a value of ${quoteName(home.name)}.`;
  const closest = nearest(written, values);
  if (closest !== undefined) return `${problem} Did you mean ${quote(closest)}?`;
  return values.length > VALUES_LISTED ? problem : `${problem} Its values: ${values.map(quote).join(", ")}.`;
}

/** Whether a LIKE pattern finds nothing in a column as it is written, but does in another case. */
export function onlyInAnotherCase(subject: Expr, pattern: Expr, escapeWith: string, context: Context): boolean {
  const column = textColumn(subject, pattern, context);
  if (!column) return false;
  const [written, values] = [String(pattern.at(0)), valuesOf(column, context)];
  if (values.some(likeTest(written, escapeWith, context.budget))) return false;
  const matches = likeTest(written.toLowerCase(), escapeWith.toLowerCase(), context.budget);
  const found = values.some((value) => matches(value.toLowerCase()));
  if (found) context.trace.remarks.add(`${quote(written)} was matched ignoring case.`);
  return found;
}
