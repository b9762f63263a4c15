// Lists the queries that a plain question about groups can mean.
import { NUMBER_WORDS } from "../../engine/english.js";
import type { Column } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import { BLANK, figuresAsked, namesRows } from "./figures.js";
import { filtersAsked, valuesKept, YEAR } from "./filters.js";
import { AS_SHARES, type AskedOfTable, asksForRates, type Groups, labelOf, tableAsked } from "./groups.js";
import { monthIndex, monthsAsked, PART_OF_YEAR } from "./months.js";

/** Words for what these queries cannot say. */
const BEYOND = {
  exclusion: /n't\b|\b(not|non|no(?!\.)|without|except|exclud\w+|leav\w+|apart|other than)\b/i,
  condition: /\b(above|below|than (the )?average|zero|hundred|thousand)\b/i,
  period:
    /\b(before|after|(this|last) (year|month|quarter)|(per|each|every|by) (day|quarter)|per year|daily|week\w*|quarterly|spring|summer|autumn|winter)\b/i,
  figure:
    /\b(ratio|rate|margin|m(ax|in)(imum)?|distinct|unique|many different|grow\w*|(in|de)creas\w+|change (in|from)|cumulative|running total|spread of|all (the )?rows)\b/i,
};

/** Empty if the question says something that these queries could not, so that no part of it is dropped. */
export function groupedQueries(asked: AskedOfTable): string[] {
  const { table, question } = asked;
  const groups = tableAsked(asked);
  if (!groups || table.database || saysMore(asked, groups)) return [];
  const filters = filtersAsked(asked, groups);
  if (!filters || asksForRates(asked, groups.column)) return [];

  const { column, top } = groups;
  const label = column ? labelOf(asked, column) : BLANK;
  const from = filters.length > 0 ? `FROM data WHERE ${filters.join(" AND ")}` : "FROM data";
  const order = top ? ` ORDER BY 2 ${top.descending ? "DESC" : "ASC"} LIMIT ${top.length}` : "";
  return figuresAsked(asked, groups)
    .map((figure) => (AS_SHARES.test(question) ? `100 * ${figure} / (SELECT ${figure} ${from}) AS percent` : figure))
    .map((figure) => `SELECT ${label}, ${figure} ${from} GROUP BY 1${order}`);
}

/** A number, a name that the table lacks, a column that has no part in the query, or a second grouping. */
function saysMore(asked: AskedOfTable, { column: group, top }: Groups): boolean {
  const { table, question, mentions } = asked;
  const numbers = words(question.replace(YEAR, "").replace(PART_OF_YEAR, "")).filter(
    (word) => /^\d/.test(word) || NUMBER_WORDS.indexOf(word) > 2,
  );
  const names = question.match(/(?<=[^.?!:\s] )\p{Lu}\p{L}+/gu) ?? [];
  const others = table.columns.filter((column) => column !== group && column.type !== "number");
  const isUnused = (column: Column): boolean =>
    mentions.columns.includes(column) && valuesKept(asked, column).length === 0 && !namesRows(table, column.name);
  const isCompared = (column: Column): boolean =>
    column.type === "date"
      ? group?.type !== "date" && monthsAsked(question).length === 2
      : valuesKept(asked, column).length === 2;
  return (
    Object.values(BEYOND).some((pattern) => pattern.test(question)) ||
    numbers.length > (top ? 1 : 0) ||
    names.some((name) => mentions.unmatched.includes(name.toLowerCase()) && monthIndex(name) < 0) ||
    others.some((column) => isUnused(column) || isCompared(column))
  );
}
