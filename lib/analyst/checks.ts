import type { Tool } from "../agent/index.js";
import { describeQuery, type QueryFacts, quoteName, quoteValue } from "../sql/index.js";
import type { Column, Table } from "../table/index.js";
import { type Finding, isFinding } from "./finding.js";
import { findMentions, type Mentions } from "./mentions.js";
import { stem, words } from "./words.js";

/** A question, and the query that claims to answer it. */
export interface Attempt {
  question: string;
  /** The conversation's earlier questions, whose filters a follow-up may carry on. */
  earlier: string;
  mentions: Mentions;
  facts: QueryFacts;
  finding: Finding;
}

/** Gives a hint when the query seems not to ask what the question asks. The model is free to overrule it. */
export type Check = (attempt: Attempt) => string | undefined;

/** `ship = 'Skua' AND ship = 'Tern'` matches nothing, which a model then reports as a fact. */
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

/** Silent while the question has a word that could imply the filter, as "women" implies `sex = 'F'`. */
export const unaskedFilter: Check = ({ question, earlier, mentions, facts }) => {
  if (mentions.unmatched.length > 0 || /\d/.test(question) || earlier) return undefined;
  const said = new Set(words(question).map(stem));
  const isAsked = (column: string, values: unknown[]): boolean =>
    values.some((value) => typeof value !== "string" || words(value).some((word) => said.has(stem(word)))) ||
    mentions.columns.some(({ name }) => name === column);
  const unasked = facts.comparisons.filter(
    ({ clause, operator, column, values }) =>
      clause === "where" && ["=", "IN"].includes(operator) && !isAsked(column, values),
  );
  const columns = [...new Set(unasked.map(({ column }) => quoteName(column)))];
  return columns.length > 0
    ? `The question does not filter on ${columns.join(" or ")}. Query again without it.`
    : undefined;
};

/** A value that the question names, in a column that the query never reads. */
export const ignoredValue: Check = ({ mentions, finding }) => {
  const isRead = (value: string): boolean =>
    mentions.values.some((other) => other.value === value && finding.used.columns.includes(other.column.name));
  const ignored = mentions.values.find(({ value }) => !isRead(value));
  if (!ignored || finding.used.columns.length === 0) return undefined;
  return `The question is about ${quoteName(ignored.column.name)} = ${quoteValue(ignored.value)}. Query again with it.`;
};

/** "How many cars" wants the cars added up, and "how many ships" the different ships: neither is the number of rows. */
export const countedRows: Check = (attempt) => {
  const { facts, finding } = attempt;
  const [aggregate, ...others] = facts.aggregates;
  const countsRows = aggregate?.name === "count" && !aggregate.distinct && others.length + facts.groupBy.length === 0;
  const column = columnAfter(/\b(?:how many|number of) (?!.*\b(?:values|entries|figures)\b)/i, attempt);
  if (!countsRows || !column || facts.columns.where.includes(column.name)) return undefined;
  const name = quoteName(column.name);
  if (column.type === "number" && !/id$/i.test(name)) return `That counts rows. Query again with SUM(${name}).`;
  return column.distinct < finding.used.rows
    ? `That counts rows. Query again with COUNT(DISTINCT ${name}).`
    : undefined;
};

/** "Which port…?" is answered by a port, not by a figure. */
export const figureForName: Check = (attempt) => {
  const { rows, total } = attempt.finding;
  const column = columnAfter(/\bwhich /i, attempt);
  if (column?.type !== "text" || total === 0 || rows.flat().some((cell) => typeof cell !== "number")) return undefined;
  return `The question asks which ${column.name}. Query again with SELECT ${quoteName(column.name)}.`;
};

/** The column whose name comes straight after some words of the question. */
function columnAfter(opening: RegExp, { question, mentions }: Attempt): Column | undefined {
  const stems = (text: string): string => `${words(text).map(stem).join(" ")} `;
  const rest = stems(question.split(opening)[1] ?? "");
  return mentions.columns.find(({ name }) => rest.startsWith(stems(name)));
}

export const CHECKS: Check[] = [contradiction, unaskedFilter, ignoredValue, countedRows, figureForName];

/** The same tool, with the first hint that applies added to what it finds. */
export function withChecks(tool: Tool, checks: Check[], table: Table, question: string, earlier = ""): Tool {
  return {
    ...tool,
    async run(args, context) {
      const finding = await tool.run(args, context);
      if (!isFinding(finding) || checks.length === 0) return finding;
      const attempt = {
        question,
        earlier,
        finding,
        mentions: findMentions(table, question),
        facts: await describeQuery(table, finding.sql),
      };
      return { ...finding, hints: checks.flatMap((check) => check(attempt) ?? []).slice(0, 1) };
    },
  };
}
