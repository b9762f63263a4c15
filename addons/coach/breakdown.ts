// A small model copies a whole query but cannot apply a correction, so the hints about groups are whole queries.
import { quoteName } from "../../engine/sql/index.js";
import type { Column } from "../../engine/table/index.js";
import type { CheckedQuery } from "./checked-query.js";
import { EXCLUSION, filtersAsked } from "./filters.js";
import { AS_SHARES, AVERAGE, asksForRates, type Groups, groupsAsked, labelOf } from "./groups.js";

/** The question wants a figure for each group, and the query gives something else, or shares that do not add up to 100. */
export function missingBreakdown(query: CheckedQuery): string | undefined {
  const { facts, finding } = query;
  const groups = groupsAsked(query);
  if (!groups?.column || (!groups.top && facts.limit !== undefined)) return undefined;
  if (asksForRates(query, groups.column)) return undefined;
  if (finding.rows.flat().some((cell) => typeof cell === "boolean") && facts.groupBy.length === 0) return undefined;

  const isGrouped = facts.groupBy.includes(groups.column.name) && finding.columns.length > 1;
  const sum = finding.rows.reduce((total, row) => total + Number(row.at(-1)), 0);
  const hasBadShares = !groups.top && wantsShares(query) && Math.abs(sum - 100) > 1;
  const isTooLong = groups.top !== undefined && finding.total > groups.top.length;
  return isGrouped && !hasBadShares && !isTooLong ? undefined : groupedHint(query, groups.column, groups.top);
}

/** Asks for the query's figure again, for each group. Undefined if the query is too complex to rewrite. */
export function groupedHint(query: CheckedQuery, column: Column, top?: Groups["top"]): string | undefined {
  const figure = query.facts.aggregates.length === 0 && top ? figureRanked(query) : figureComputed(query);
  const filter = filterOf(query, column);
  if (figure === undefined || filter === undefined) return undefined;
  const from = filter ? `FROM data WHERE ${filter}` : "FROM data";
  const shown = wantsShares(query) ? `100 * ${figure} / (SELECT ${figure} ${from}) AS percent` : figure;
  const order = top ? ` ORDER BY 2 ${top.descending ? "DESC" : "ASC"} LIMIT ${top.length}` : "";
  return `Query again with SELECT ${labelOf(query, column)}, ${shown} ${from} GROUP BY 1${order}`;
}

function wantsShares({ question, facts }: CheckedQuery): boolean {
  return AS_SHARES.test(question) && facts.aggregates.some(({ name }) => name === "sum" || name === "count");
}

function figureComputed({ facts: { aggregates } }: CheckedQuery): string | undefined {
  const [first] = aggregates;
  if (!first || aggregates.some(({ name, column }) => name !== first.name || column !== first.column)) return undefined;
  const argument = first.column ? quoteName(first.column) : "*";
  if (argument === "*" && first.name !== "count") return undefined;
  return `${first.name.toUpperCase()}(${first.distinct ? "DISTINCT " : ""}${argument})`;
}

/** The query ranks single rows by a column, where groups were to be ranked by its total or average. */
function figureRanked({ table, question, facts }: CheckedQuery): string | undefined {
  const column = table.columns.find(({ name, type }) => type === "number" && name === facts.orderBy[0]?.column);
  return column && `${AVERAGE.test(question) ? "AVG" : "SUM"}(${quoteName(column.name)})`;
}

/** The model often invents labels, so those come from the question. A filter on figures or dates is kept as written. */
function filterOf(query: CheckedQuery, group: Column): string | undefined {
  const { table, question, facts, finding } = query;
  if (EXCLUSION.test(question)) return undefined;
  if (table.columns.some(({ name, type }) => type !== "text" && facts.columns.where.includes(name))) {
    const isSimple = finding.sql.match(/\b(SELECT|WHERE)\b/gi)?.length === 2;
    return isSimple ? /\bWHERE\s(.*?)(?:\s(?:GROUP BY|ORDER BY|LIMIT)\b.*|;)?$/is.exec(finding.sql)?.[1] : undefined;
  }
  return filtersAsked(query, { column: group })?.join(" AND ");
}
