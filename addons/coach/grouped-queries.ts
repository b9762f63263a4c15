// Lists the queries that a plain question about groups can mean.
import { NUMBER_WORDS, singular } from "../../engine/english.js";
import { type Column, labels, namesColumn } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import { BLANK, figuresAsked, namesRows } from "./figures.js";
import { EXCLUSION, filtersAsked, valuesKept, YEAR } from "./filters.js";
import {
  AS_SHARES,
  type AskedOfTable,
  AVERAGE,
  asksForRates,
  BY_MONTH,
  BY_YEAR,
  type Groups,
  labelOf,
  tableAsked,
  valuesAsked,
} from "./groups.js";
import { hasOpenRange, monthIndex, monthsAsked, PART_OF_YEAR } from "./months.js";

/** Words for what these queries cannot say. */
const BEYOND = {
  exclusion: EXCLUSION,
  condition:
    /\b(above|below|(more|less|fewer) than|than (the )?average|zero|hundred|thousand|(over|under|since|from|until) \d+)\b/i,
  period:
    /\b(before|after|today|yesterday|(this|last|final) (year|month|quarter)|(per|each|every|by) (day|quarter)|per year|daily|week\w*|quarterly|spring|summer|autumn|winter)\b/i,
  figure:
    /\b(ratio|rate|margin|peak|range|m(ax|in)(imum)?|distinct|unique|many different|grow\w*|(in|de)creas\w+|change (in|from)|cumulative|running total|spread of|all (the )?rows)\b/i,
};
const SECOND_FIGURE = /\band (the )?(total|average|mean|median|number|count)\b/i;
const MOST_LABELS = 1000;

/** Empty if the question says something that these queries could not, so that no part of it is dropped. */
export function groupedQueries(asked: AskedOfTable): string[] {
  const { table, question } = asked;
  const groups = tableAsked(asked);
  if (!groups || table.database || saysMore(asked, groups)) return [];
  const filters = filtersAsked(asked, groups);
  if (!filters || asksForRates(asked, groups.column)) return [];

  const { column, top } = groups;
  // The shares of two named groups may be of their sum or of the whole.
  if (AS_SHARES.test(question) && (AVERAGE.test(question) || (column && valuesAsked(asked, column).length > 0)))
    return [];
  const label = column ? labelOf(asked, column) : BLANK;
  const from = filters.length > 0 ? `FROM data WHERE ${filters.join(" AND ")}` : "FROM data";
  const order = top ? ` ORDER BY 2 ${top.descending ? "DESC" : "ASC"} LIMIT ${top.length}` : "";
  return figuresAsked(asked, groups)
    .map((figure) => (AS_SHARES.test(question) ? `100 * ${figure} / (SELECT ${figure} ${from}) AS percent` : figure))
    .map((figure) => `SELECT ${label}, ${figure} ${from} GROUP BY 1${order}`);
}

function saysMore(asked: AskedOfTable, groups: Groups): boolean {
  const { question } = asked;
  return (
    Object.values(BEYOND).some((pattern) => pattern.test(question)) ||
    (!groups.top && SECOND_FIGURE.test(question)) ||
    hasOpenRange(question) ||
    hasUnusedWord(asked, groups) ||
    hasSecondGrouping(asked, groups)
  );
}

/** A number, a name, a part of a value or a column that has no place in the query. */
function hasUnusedWord(asked: AskedOfTable, { column: group, top }: Groups): boolean {
  const { table, question, mentions } = asked;
  const numbers = words(question.replace(YEAR, "").replace(PART_OF_YEAR, "")).filter(
    (word) => /^\d/.test(word) || NUMBER_WORDS.indexOf(word) > 2,
  );
  const unmatched = mentions.unmatched.filter((word) => monthIndex(word) < 0);
  const names = question.match(/(?<=[^.?!:\s] )\p{Lu}\p{L}+/gu) ?? [];
  const isUnused = (column: Column): boolean =>
    column !== group && valuesKept(asked, column).length === 0 && !namesRows(table, column.name);
  return (
    numbers.length > (top ? 1 : 0) ||
    names.some((name) => unmatched.includes(name.toLowerCase())) ||
    unmatched.some((word) => question.includes(`for ${word}`) && isPartOfValue(asked, word)) ||
    mentions.columns.some((column) => column.type !== "number" && isUnused(column))
  );
}

/** Whether the word is in a value of a column that the query does not filter on. */
function isPartOfValue(asked: AskedOfTable, word: string): boolean {
  return asked.table.columns
    .filter(({ type, distinct }) => type === "text" && distinct <= MOST_LABELS)
    .filter((column) => valuesKept(asked, column).length === 0)
    .flatMap((column) => labels(asked.table, column))
    .some((label) => words(String(label)).map(singular).includes(singular(word)));
}

/** A period beside the groups, or two values of another column, which may be meant side by side. */
function hasSecondGrouping(asked: AskedOfTable, { column: group }: Groups): boolean {
  const { table, question } = asked;
  const isByPeriod = group !== undefined && (group.type === "date" || namesColumn("month year", group.name));
  const namesPeriods = BY_MONTH.test(question) || BY_YEAR.test(question) || monthsAsked(question).length === 2;
  const filtered = table.columns.filter((column) => column !== group).map((column) => valuesKept(asked, column).length);
  const hasRivals = /\b(or|vs|versus)\b/i.test(question) && filtered.filter(Boolean).length > 1;
  return (namesPeriods && !isByPeriod) || filtered.includes(2) || hasRivals;
}
