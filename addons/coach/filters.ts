// Reads from an English question which rows it is about.
import { quoteValue } from "../../engine/sql/index.js";
import { type Cell, type Column, labels, type Table } from "../../engine/table/index.js";
import { shownName } from "../../lib/summary.js";
import { type AskedOfTable, type Groups, valuesAsked } from "./groups.js";
import { monthIndex, monthsAsked } from "./months.js";

export const EXCLUSION =
  /n't\b|\b(not|non|no(?!\.)|without|except|exclud\w+|leav\w+|apart|other than|outside|ignor\w+|never|false|the rest|un\w+(ed|id))\b/i;
export const YEAR = /\b(?:19|20)\d\d\b/g;

/** The conditions for a WHERE. Undefined if it is unclear which column one is on. */
export function filtersAsked(asked: AskedOfTable, { column: group }: Groups): string[] | undefined {
  const { table, question } = asked;
  const [months, years] = [monthsAsked(question), question.match(YEAR) ?? []];
  const dates = table.columns.filter(({ type }) => type === "date");
  const isIn = (subject: string, values: Cell[]): string[] =>
    values.length > 0 ? [`${subject} IN (${values.map(quoteValue).join(", ")})`] : [];

  const named = table.columns.map((column) => ({
    name: shownName(table, column),
    values: valuesKept(asked, column, group),
  }));
  const values = named.flatMap(({ values }) => values);
  const filters = named.flatMap(({ name, values }) => isIn(name, values));
  if (new Set(values).size < values.length) return undefined;
  if (years.length === 0 && (months.length === 0 || values.some((value) => monthIndex(String(value)) >= 0)))
    return filters;

  const [date, ...others] = dates;
  if (!date || others.length > 0 || new Set(years).size > 1) return undefined;
  const monthNumbers = months.map((month) => String(month + 1).padStart(2, "0"));
  const part = (format: string): string => `strftime('${format}', ${shownName(table, date)})`;
  return [...filters, ...isIn(part("%Y"), years), ...isIn(part("%m"), monthNumbers)];
}

/** The values of a column that the question asks for. Empty if it asks for all of them. */
export function valuesKept(asked: AskedOfTable, column: Column, group?: Column): Cell[] {
  const { table, question, mentions } = asked;
  const months = monthsIn(table, column)?.filter((label) => monthsAsked(question).includes(monthIndex(label)));
  const said = [...new Set(valuesAsked(asked, column).map(({ value }) => value))];
  // To name a yes-or-no column, as in "how many would return", is to ask for its yeses.
  const isTicked = said.length === 0 && column !== group && mentions.columns.includes(column);
  return months ?? (isTicked ? yesesOf(table, column) : said);
}

function yesesOf(table: Table, column: Column): Cell[] {
  return column.distinct <= 3 ? labels(table, column).filter((label) => /^(y|yes|true)$/i.test(String(label))) : [];
}

/** A column's labels, if they are all names of months. */
function monthsIn(table: Table, column: Column): string[] | undefined {
  const found = column.type === "text" && column.distinct <= 12 ? labels(table, column).map(String) : [];
  return found.length > 0 && found.every((label) => monthIndex(label) >= 0) ? found : undefined;
}
