// Reads from an English question which groups it wants a figure for.
import { NUMBER_WORDS } from "../../engine/english.js";
import { type Column, namesColumn } from "../../engine/table/index.js";
import type { CheckedQuery } from "./checked-query.js";
import { gridAxes } from "./grid.js";
import type { Shape } from "./shape.js";

export type AskedOfTable = Pick<CheckedQuery, "table" | "question" | "mentions">;

export interface Groups {
  /** A date column stands for its months. */
  column: Column;
  /** Set when only the highest or the lowest few are wanted. */
  top?: { length: number; descending: boolean };
}

const BY =
  /\b(?:by|per|each|every|(?:across|among|between|(?:mix|split|breakdown) of)(?: the| our)?) (\p{L}+)(?: (\p{L}+))?/giu;
/** "The average monthly cost" is one figure. */
const BY_MONTH =
  /\b((?<!(average|mean|median|of the) )monthly(?! average)|(by|per|each|every) month|month at a time)\b/i;
const BESIDE = "side by side|alongside|beside|next to|and (how|what)";
export const SUPERLATIVE =
  /\b(?:top|most|best|(bottom|least|worst|(?:few|low|small|weak|cheap|short|quiet|slow)est)|\w{3,}est)\b/i;
/** A count and the name after it, as in "3 busiest shops". */
const SOME = new RegExp(
  `\\b(\\d\\d?|${NUMBER_WORDS.slice(2).join("|")}) (?:(?:most|least) \\S+ |\\w+st\\S* )?(\\w+)`,
  "gi",
);

export const SIDE_BY_SIDE = new RegExp(`\\b(compar\\w*|versus|vs|against|each|both|${BESIDE})\\b`, "i");
export const WITH_FIGURES = new RegExp(
  `(, with the|\\b((with|and) (their|its|(the )?(amount|figure|total|count|number)s)|includ\\w+|too|as well|${BESIDE}))\\b`,
  "i",
);
export const AVERAGE = /\b(average|mean|median)\b/i;
export const AS_SHARES = /%|\b(percent\w*|per cent|shares?|proportions?)\b/i;

/** A question of another shape may name groups and still want one value, as "the highest total per shop" does. */
export const TABLE_SHAPES: Shape[] = ["share", "ratio", "count", "other"];

export function groupsAsked(asked: AskedOfTable): Groups | undefined {
  const column = breakdownAsked(asked);
  return rankingAsked(asked) ?? (column && { column });
}

/** The part of a question that may ask for groups. A statement before it only describes them, and "which" picks one. */
export function requestIn(question: string): string {
  const request = question.replace(/^.*\. (?=.*\?\s*$)/s, "");
  return /\bwhich\b/i.test(request) ? "" : request;
}

function rankingAsked(asked: AskedOfTable): Groups | undefined {
  const superlative = SUPERLATIVE.exec(asked.question);
  if (!superlative || !WITH_FIGURES.test(asked.question)) return undefined;
  for (const [, count = "", name = ""] of asked.question.matchAll(SOME)) {
    const column = columnCalled(asked, name);
    const length = Number(count) || NUMBER_WORDS.indexOf(count.toLowerCase());
    if (column) return { column, top: { length, descending: superlative[1] === undefined } };
  }
  return undefined;
}

/** The column after "by" or "each", or the one with several of its values named. */
function breakdownAsked(asked: AskedOfTable): Column | undefined {
  const { table, question, mentions } = asked;
  const request = requestIn(question);
  const byName = [...request.matchAll(BY)].map(([, first = "", second]) => columnCalled(asked, first, second));
  const byMonth = BY_MONTH.test(request) ? columnCalled(asked, "month") : undefined;
  const compared = only(labelColumns(asked).filter((column) => timesNamed(asked, column) > 1));
  const group = byName.find(Boolean) ?? byMonth ?? (SIDE_BY_SIDE.test(request) ? compared : undefined);

  // In a report, one shop has one row a month. Its "average per month" is therefore one figure, and not twelve.
  const axes: string[] = (group && AVERAGE.test(question) && gridAxes(table)) || [];
  const isOneRowEach =
    axes.includes(group?.name ?? "") &&
    mentions.values.some(({ column }) => column !== group && axes.includes(column.name));
  return isOneRowEach ? undefined : group;
}

/** The second word chooses between columns that share the first. */
function columnCalled(asked: AskedOfTable, first: string, second = ""): Column | undefined {
  const labels = labelColumns(asked);
  const named = labels.filter(({ name, type }) => type !== "date" && namesColumn(first, name));
  const dates = /^months?$/i.test(first) ? labels.filter(({ type }) => type === "date") : [];
  return only(named) ?? only(named.filter(({ name }) => namesColumn(second, name))) ?? only(dates);
}

/** Columns that rows can be grouped by. One whose value the question picks out is a filter instead. */
function labelColumns(asked: AskedOfTable): Column[] {
  return asked.table.columns
    .filter(({ type, distinct }) => type === "date" || (type !== "number" && 2 * distinct <= asked.table.rows))
    .filter((column) => timesNamed(asked, column) !== 1);
}

function timesNamed({ mentions }: AskedOfTable, column: Column): number {
  return mentions.values.filter((named) => named.column === column).length;
}

function only(columns: Column[]): Column | undefined {
  return columns.length === 1 ? columns[0] : undefined;
}
