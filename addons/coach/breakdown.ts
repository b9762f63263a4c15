import { quoteName, quoteValue } from "../../engine/sql/index.js";
import { type Column, namesColumn } from "../../engine/table/index.js";
import type { CheckedQuery } from "./checked-query.js";
import { gridAxes } from "./grid.js";

const BY = /\b(?:by|per|each|every|(?:across|among|between)(?: the| our)?) (\p{L}+)(?: (\p{L}+))?/giu;
/** "The average monthly cost" is one figure. */
const BY_MONTH = /\b((?<!(average|mean|median|of the) )monthly(?! average)|(by|per|each|every) month)\b/i;
export const SIDE_BY_SIDE = /\b(compar\w*|versus|vs|against|side by side|each)\b/i;
const AVERAGE = /\b(average|mean|median)\b/i;
/** "Which" picks one of the groups, and a question after a statement about the groups usually sums them up. */
const WANTS_ONE = /\bwhich\b|\. .*\?$/i;
export const AS_SHARES = /%|\b(percent\w*|per cent|shares?|proportions?)\b/i;

/**
 * The question wants a figure for each group, and the query gives one figure, or shares that do not add up to 100.
 * A small model copies a whole query but cannot apply a correction, so the hint is the whole query.
 */
export function missingBreakdown(query: CheckedQuery): string | undefined {
  const { table, question, mentions, facts, finding } = query;
  const [aggregate] = facts.aggregates;
  const isPlain = facts.aggregates.every(({ name, column }) => name === aggregate?.name && column === aggregate.column);
  const filtersText = table.columns.every(({ name, type }) => type === "text" || !facts.columns.where.includes(name));
  const group = groupAsked(query);
  if (!group || !aggregate || !isPlain || !filtersText || facts.limit !== undefined) return undefined;
  if (finding.rows.flat().some((cell) => typeof cell === "boolean") && facts.groupBy.length === 0) return undefined;

  const wantsShares = AS_SHARES.test(question) && ["sum", "count"].includes(aggregate.name);
  const sum = finding.rows.reduce((total, row) => total + Number(row.at(-1)), 0);
  if (facts.groupBy.includes(group.name) && !(wantsShares && Math.abs(sum - 100) > 1)) return undefined;

  const filters = [...new Set(mentions.values.map(({ column }) => column))].map((column) => {
    const values = mentions.values.filter((named) => named.column === column).map(({ value }) => quoteValue(value));
    return `${quoteName(column.name)} IN (${values.join(", ")})`;
  });
  const from = `FROM data${filters.length > 0 ? ` WHERE ${filters.join(" AND ")}` : ""}`;
  const argument = `${aggregate.distinct ? "DISTINCT " : ""}${aggregate.column ? quoteName(aggregate.column) : "*"}`;
  const figure = `${aggregate.name.toUpperCase()}(${argument})`;
  const shown = wantsShares ? `100 * ${figure} / (SELECT ${figure} ${from}) AS percent` : figure;
  const label = group.type === "date" ? `strftime('%Y-%m', ${quoteName(group.name)})` : quoteName(group.name);
  return `Query again with SELECT ${label}, ${shown} ${from} GROUP BY 1`;
}

/** The column whose groups the question asks for: after "by" or "each", by month, or with several of its values named. */
export function groupAsked({
  table,
  question,
  mentions,
}: Pick<CheckedQuery, "table" | "question" | "mentions">): Column | undefined {
  const timesNamed = (column: Column): number => mentions.values.filter((named) => named.column === column).length;
  if (WANTS_ONE.test(question)) return undefined;
  const labelled = table.columns
    .filter(({ type, distinct }) => type === "date" || (type !== "number" && 2 * distinct <= table.rows))
    .filter((column) => timesNamed(column) !== 1);
  const only = (columns: Column[]): Column | undefined => (columns.length === 1 ? columns[0] : undefined);

  const byName = [...question.matchAll(BY)].map(([, first = "", second = ""]) => {
    const named = labelled.filter(({ name, type }) => type !== "date" && namesColumn(first, name));
    return only(named) ?? only(named.filter(({ name }) => namesColumn(second, name)));
  });
  const byMonth = BY_MONTH.test(question)
    ? (only(labelled.filter(({ name }) => namesColumn("month", name))) ??
      only(labelled.filter(({ type }) => type === "date")))
    : undefined;
  const compared = SIDE_BY_SIDE.test(question) ? only(labelled.filter((column) => timesNamed(column) > 1)) : undefined;
  const group = byName.find(Boolean) ?? byMonth ?? compared;

  // In a report, one shop has one row a month. Its "average per month" is therefore one figure, and not twelve.
  const axes: string[] = (AVERAGE.test(question) && gridAxes(table)) || [];
  const isOneRowEach =
    group &&
    axes.includes(group.name) &&
    mentions.values.some(({ column }) => column !== group && axes.includes(column.name));
  return isOneRowEach ? undefined : group;
}
