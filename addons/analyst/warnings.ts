// Reasons to doubt an answer. They are shown to the user and never sent to the model, so they cannot be gamed.

import { hasOnlyStems, isContent, stem } from "../../engine/english.js";
import { quoteName, quoteValue } from "../../engine/sql/index.js";
import { namesColumn, unreadValues } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import type { Briefing } from "../../lib/analyst.js";
import type { Finding } from "../../lib/finding.js";

/** Where the query behind an answer differs from its question. It compares words, so the reader must judge the meaning. */
export function queryWarnings(briefing: Briefing, finding: Finding): string[] {
  return [
    ...unnamedColumns(briefing, finding),
    ...unaskedValues(briefing, finding),
    ...unusedValues(briefing, finding),
    ...unusedFlags(briefing, finding),
    ...finding.hints.map((hint) => `The model overruled a check: ${hint}`),
  ];
}

/** Whether "revenue" may mean `net_sales`, and "profit" may not, is for the reader to say. */
function unnamedColumns({ table, question, earlier }: Briefing, { used }: Finding): string[] {
  const said = words(`${earlier} ${question}`).flatMap((word) => [word, stem(word)]);
  const unnamed = table.columns
    .filter(({ name, type }) => type === "number" && used.columns.includes(name))
    .filter(({ name }) => !namesColumn(said.join(" "), name))
    .map(({ name }) => quoteName(name));
  return unnamed.length === 0 ? [] : [`The answer uses ${unnamed.join(", ")}, which the question does not name.`];
}

function unaskedValues({ question, earlier, values }: Briefing, { facts }: Finding): string[] {
  const said = words(`${earlier} ${question}`);
  const isAsked = (value: unknown): boolean =>
    typeof value !== "string" ||
    values.some((named) => named.value === value) ||
    words(value).some((word) => said.includes(word));
  return (facts?.comparisons ?? [])
    .filter(
      ({ clause, operator, values }) => clause === "where" && ["=", "IN"].includes(operator) && !values.every(isAsked),
    )
    .map(({ column, values }) => `${quoteName(column)} is ${values.map(quoteValue).join(" or ")}`)
    .map((filter) => `The query keeps only rows where ${filter}, which the question does not spell out.`);
}

function unusedValues({ values }: Briefing, { used }: Finding): string[] {
  return unreadValues(values, used.columns).map(
    ({ column, value }) =>
      `The question names ${quoteValue(value)}, but the query does not read ${quoteName(column.name)}.`,
  );
}

/** A question that names a column of two values, as "insured pets" does, nearly always filters or groups by it. */
function unusedFlags({ table, question }: Briefing, { used }: Finding): string[] {
  const stems = new Set(words(question).map(stem));
  return table.columns
    .filter(({ name, distinct }) => distinct === 2 && !used.columns.includes(name))
    .filter(({ name }) => hasOnlyStems(words(name).filter(isContent), stems))
    .map(({ name }) => `The question names ${quoteName(name)}, but the query does not read that column.`);
}
