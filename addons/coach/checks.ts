import { stem } from "../../engine/english.js";
import { type QueryFacts, quoteName, quoteValue } from "../../engine/sql/index.js";
import type { Column } from "../../engine/table/index.js";
import { unreadValues } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import { missingBreakdown } from "./breakdown.js";
import type { Check, CheckedQuery } from "./checked-query.js";
import { gridAxes } from "./grid.js";
import { monthsAsked } from "./months.js";
import { lengthAsked } from "./shape.js";

/** "From March to June" is four months, not two. BETWEEN does not help, as it takes their names from A to Z. */
export const skippedMonths: Check = ({ table, question, facts: { comparisons } }) => {
  const { column, months = [] } = monthsAsked(table, question) ?? {};
  const filters = comparisons.filter((comparison) => comparison.column === column?.name);
  if (!column || filters.length === 0) return undefined;
  if (filters.some(({ operator, negated }) => negated || !["=", "IN", "BETWEEN"].includes(operator))) return undefined;
  const listed = filters.flatMap(({ values }) => values.map((value) => String(value).toLowerCase()));
  if (months.every((month) => listed.includes(month.toLowerCase()))) return undefined;
  return `Query again with ${quoteName(column.name)} IN (${months.map(quoteValue).join(", ")}).`;
};

/** A column cannot equal two values at once. Such a filter matches nothing, which a model then reports as a fact. */
export const contradiction: Check = ({ facts }) => {
  const equalities = facts.comparisons.filter(({ operator, negated }) => operator === "=" && !negated);
  for (const { column, values, conjunction } of equalities) {
    const rival = equalities.find(
      (other) => other.conjunction === conjunction && other.column === column && other.values[0] !== values[0],
    );
    if (rival)
      return `No row has both. Use ${quoteName(column)} IN (${[...values, ...rival.values].map(quoteValue).join(", ")}), or a subquery for each.`;
  }
  return undefined;
};

/** Silent while the question has a spare word for each filter, which could imply it, as "women" implies `sex = 'F'`. */
export const unaskedFilter: Check = ({ question, earlier, mentions, facts }) => {
  if (/\d/.test(question) || earlier) return undefined;
  const said = new Set(words(question).map(stem));
  const isAsked = (column: string, values: unknown[]): boolean =>
    values.some((value) => typeof value !== "string" || words(value).some((word) => said.has(stem(word)))) ||
    mentions.columns.some(({ name }) => name === column);
  const unasked = facts.comparisons.filter(
    ({ clause, operator, column, values }) =>
      clause === "where" && ["=", "IN"].includes(operator) && !isAsked(column, values),
  );
  const columns = [...new Set(unasked.map(({ column }) => quoteName(column)))];
  return columns.length > mentions.unmatched.length
    ? `The question does not filter on ${columns.join(" or ")}. Query again without it.`
    : undefined;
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
  const column = columnAfter(HOW_MANY, attempt);
  if (!countsRows(facts) || !column || facts.columns.where.includes(column.name)) return undefined;
  const name = quoteName(column.name);
  if (column.type === "number" && !isLabel(column.name)) return `That counts rows. Query again with SUM(${name}).`;
  return column.distinct < finding.used.rows
    ? `That counts rows. Query again with COUNT(DISTINCT ${name}).`
    : undefined;
};

/** In a report with one row for each place and period, counting rows cannot count something that has no column. */
export const countedSomethingElse: Check = (attempt) => {
  const { table, facts } = attempt;
  const word = unmatchedAfter(HOW_MANY, attempt);
  const testsFigures = facts.comparisons.some(({ operator }) => !["=", "IN"].includes(operator));
  const axes = word && countsRows(facts) && !testsFigures ? gridAxes(table) : undefined;
  return axes && `That counts rows, one for each ${axes.join(" and ")}. ${absent(word)}`;
};

/** "Which port…?" is answered by a port, not by a figure. */
export const figureForName: Check = (attempt) => {
  const { table, finding } = attempt;
  if (finding.total === 0 || finding.rows.flat().some((cell) => typeof cell !== "number")) return undefined;
  const column = columnAfter(WHICH, attempt);
  if (column?.type === "text")
    return `The question asks which ${column.name}. Query again with SELECT ${quoteName(column.name)}.`;
  const word = unmatchedAfter(WHICH, attempt);
  const isMeasure = !finding.columns.some(isLabel);
  return word && isMeasure && gridAxes(table) ? `That is a figure, not a name. ${absent(word)}` : undefined;
};

/** "The 5 lowest" is not answered by the minimum. A small model follows a whole query, but not a part of one. */
export const oneForSeveral: Check = ({ question, mentions, facts: { aggregates, columns, groupBy } }) => {
  const length = mentions.shape === "list" ? lengthAsked(question) : undefined;
  const [{ name, column } = { name: "" }, ...others] = aggregates;
  const isBare = others.length + columns.where.length + groupBy.length === 0;
  if (!length || length === 1 || !column || !isBare || !["min", "max"].includes(name)) return undefined;
  const order = `${quoteName(column)} ${name === "min" ? "ASC" : "DESC"}`;
  return `Query again with SELECT ${quoteName(column)} FROM data ORDER BY ${order} LIMIT ${length}`;
};

/** Rows are counted, and a column of figures that the question names is never read. */
export const ignoredColumn: Check = ({ mentions, facts, finding: { used } }) => {
  if (!facts.aggregates.some(({ name, column }) => name === "count" && !column)) return undefined;
  // "Unit cost" also names a column `cost`, if there is one.
  const isRead = ({ name }: Column): boolean =>
    used.columns.some((read) => words(name).every((word) => words(read).includes(word)));
  const ignored = mentions.columns.find(
    (column) => column.type === "number" && !isLabel(column.name) && !isRead(column),
  );
  return ignored && `That counts rows. Query again with SUM(${quoteName(ignored.name)}).`;
};

/** One yes or no was asked for, and each row gave its own. */
export const verdictForEachRow: Check = ({ table, mentions, finding: { rows, columns } }) => {
  const isComputed = columns.length === 1 && !table.columns.some(({ name }) => name === columns[0]);
  const isMixed = rows.some(([cell]) => cell === true) && rows.some(([cell]) => cell === false);
  if (mentions.shape !== "yesOrNo" || !isComputed || !isMixed) return undefined;
  return "That is true of some rows, and not of all.";
};

const HOW_MANY = /\b(?:how many|number of) (?!.*\b(?:values|entries|figures)\b)(?!times\b)/i;
const WHICH = /\bwhich /i;

/** An id, a year or a level is a number that names something, and is not added up. */
function isLabel(name: string): boolean {
  return words(name).some((word) => /^(id|year|month|week|season|round|level|grade|rank|code|number|no)$/.test(word));
}

function absent(word: string | undefined): string {
  return `No column is called ${word}: query again with a column that means it, or say that you can't answer.`;
}

function countsRows({ aggregates: [first, ...others], groupBy }: QueryFacts): boolean {
  return first?.name === "count" && !first.distinct && others.length === 0 && groupBy.length === 0;
}

/** The column whose name comes straight after some words of the question. */
function columnAfter(opening: RegExp, { question, mentions }: CheckedQuery): Column | undefined {
  const stems = (text: string): string => `${words(text).map(stem).join(" ")} `;
  const rest = stems(question.split(opening)[1] ?? "");
  return mentions.columns.find(({ name }) => rest.startsWith(stems(name)));
}

/** The word that comes straight after them, if the table has nothing of that name. */
function unmatchedAfter(opening: RegExp, { question, mentions }: CheckedQuery): string | undefined {
  const [word] = words(question.split(opening)[1] ?? "");
  return mentions.unmatched.find((unmatched) => unmatched === word);
}

export const CHECKS: Check[] = [
  missingBreakdown,
  skippedMonths,
  contradiction,
  unaskedFilter,
  ignoredValue,
  countedRows,
  countedSomethingElse,
  figureForName,
  oneForSeveral,
  ignoredColumn,
  verdictForEachRow,
];
