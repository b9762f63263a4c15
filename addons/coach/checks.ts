import { stem } from "../../engine/english.js";
import { type QueryFacts, quoteName, quoteValue } from "../../engine/sql/index.js";
import { type Column, unreadValues } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import { groupedHint, missingBreakdown } from "./breakdown.js";
import type { Check, CheckedQuery } from "./checked-query.js";
import { TOGETHER } from "./groups.js";

/** A column cannot equal two values at once. Such a filter matches nothing, which a model then reports as a fact. */
export const contradiction: Check = (query) => {
  const { table, question, mentions, facts } = query;
  const equalities = facts.comparisons.filter(({ operator, negated }) => operator === "=" && !negated);
  for (const { column: name, values, conjunction } of equalities) {
    const rival = equalities.find(
      (other) => other.conjunction === conjunction && other.column === name && other.values[0] !== values[0],
    );
    const column = table.columns.find((each) => each.name === name);
    if (!rival || !column) continue;
    const wantsEach =
      column.type === "text" &&
      ["count", "other"].includes(mentions.shape) &&
      !TOGETHER.test(question) &&
      !/\bor\b/i.test(question);
    const both = [...values, ...rival.values];
    const named = [...mentions.values, ...both.map((value) => ({ column, value: String(value) }))];
    const forEach = wantsEach && groupedHint({ ...query, mentions: { ...mentions, values: named } }, column);
    const list = both.map(quoteValue).join(", ");
    return forEach || `No row has both. Use ${quoteName(name)} IN (${list}), or a subquery for each.`;
  }
  return undefined;
};

/** A value that the question names, in a column that the query never reads. */
export const ignoredValue: Check = ({ mentions, finding }) => {
  const [ignored] = unreadValues(mentions.values, finding.used.columns);
  if (!ignored) return undefined;
  return `The question is about ${quoteName(ignored.column.name)} = ${quoteValue(ignored.value)}. Query again with it.`;
};

/** "How many X", where X is a column, asks for its sum or its different values, and not for the number of rows. */
export const countedRows: Check = (attempt) => {
  const { facts, finding } = attempt;
  const column = columnCounted(attempt);
  if (!countsRows(facts) || !column || facts.columns.where.includes(column.name)) return undefined;
  const name = quoteName(column.name);
  if (column.type === "number" && !isLabel(column.name)) return `That counts rows. Query again with SUM(${name}).`;
  return column.distinct < finding.used.rows
    ? `That counts rows. Query again with COUNT(DISTINCT ${name}).`
    : undefined;
};

const HOW_MANY = /\b(?:how many|number of) (?!.*\b(?:values|entries|figures)\b)(?!times\b)/i;

/** An id, a year or a level is a number that names something, and is not added up. */
function isLabel(name: string): boolean {
  return words(name).some((word) => /^(id|year|month|week|season|round|level|grade|rank|code|number|no)$/.test(word));
}

function countsRows({ aggregates: [first, ...others], groupBy }: QueryFacts): boolean {
  return first?.name === "count" && !first.distinct && others.length === 0 && groupBy.length === 0;
}

/** The column whose name comes straight after "how many". */
function columnCounted({ question, mentions }: CheckedQuery): Column | undefined {
  const stems = (text: string): string => `${words(text).map(stem).join(" ")} `;
  const rest = stems(question.split(HOW_MANY)[1] ?? "");
  return mentions.columns.find(({ name }) => rest.startsWith(stems(name)));
}

export const CHECKS: Check[] = [missingBreakdown, contradiction, ignoredValue, countedRows];
