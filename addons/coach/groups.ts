// Reads from an English question which groups it wants a figure for.
import { NUMBER_WORDS, singular } from "../../engine/english.js";
import { type Column, type NamedValue, namesColumn } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import { shownName } from "../../lib/summary.js";
import type { CheckedQuery } from "./checked-query.js";
import { gridAxes } from "./grid.js";
import { monthsAsked } from "./months.js";
import type { Shape } from "./shape.js";

export type AskedOfTable = Pick<CheckedQuery, "table" | "question" | "mentions">;

export interface Groups {
  /** A date column stands for its months or years. Undefined if the groups go by a word that is no column's name. */
  column?: Column;
  /** Set when only the highest or the lowest few are wanted. */
  top?: { length: number; descending: boolean };
}

const BY =
  /\b(by|per|each|every|across|among|between|over|for the different)(?: of)?(?: the| our| my)?(?: (?:kind|type|sort)s? of)? (?=(\p{L}+)(?: (\p{L}+))?)/giu;
const AMONG = /across|among|between|over/i;
export const BY_MONTH = /\b(monthly|(by|per|each|every) month|month (at a time|on month|to month))\b/i;
export const BY_YEAR = /\b(yearly|annually|(by|each|every) year)\b/i;
/** "The average monthly cost" is one figure. */
const MONTHLY_AVERAGE = /\b(average|mean|median|of the) monthly\b|\bmonthly average(?!.* per )/i;
const SUPERLATIVE =
  /\b(?:top|most|best|leading|rank\w*|(bottom|least|worst|(?:few|low|small|weak|cheap|short|quiet|slow|light|young|poor)est)|\w{3,}est)\b/i;
/** A superlative may give only the order of the rows. */
const ORDER = /\b(most|\w+est) (first|to \w+|at the top)\b/gi;
/** A count and the name after it, as in "3 busiest shops". */
const SOME = new RegExp(
  `\\b(\\d\\d?|${NUMBER_WORDS.slice(2).join("|")})\\b(?: (?:(?:most|least) \\S+ |\\w+st\\S* )?(\\w+)(?: (\\w+))?)?`,
  "i",
);
const EACH = /%|\b(each|split|break(down)?|broken|mix|spread|divided|percent\w*|shares?)\b/i;
const SIDE_BY_SIDE =
  /\b(compar\w*|versus|vs?|against|each|both|stack|side by side|alongside|beside|next to|and (how|what|at|for|in))\b/i;

export const TOGETHER = /\b((al)?together|combined|between them)\b/i;
/** Words after the count of a ranking that ask for more than its names. */
const WITH_FIGURES =
  /\b((with|and|show\w*|give)( me)? (their|its|each|how|what|the (?!most|least|\w+est\b)|\w+s\b)|includ\w+|too|as well|alongside|beside|next to)/i;
export const AVERAGE = /\b(averag\w+|avg|mean|median)\b/i;
export const AS_SHARES = /%|\b(percent\w*|per cent|shares?|proportions?)\b/i;

const RATE = new RegExp(`(${AS_SHARES.source}).*\\b(who|that|were|are|of each)\\b`, "i");
const SHARE_OF = /(\p{L}+)(?:['’]s?)? (?:share|percentage|proportion)\b/iu;
const LONGEST_SCALE = 20;
const TABLE_SHAPES: Shape[] = ["share", "ratio", "count", "list", "position", "extreme", "other"];

export function groupsAsked(asked: AskedOfTable): Groups | undefined {
  return rankingAsked(asked) ?? breakdownAsked(asked);
}

/** The groups, if their table is the answer. "The highest total per shop" names groups and still wants one value. */
export function tableAsked(asked: AskedOfTable): Groups | undefined {
  const groups = groupsAsked(asked);
  const wantsOne = SUPERLATIVE.test(asked.question.replace(ORDER, "")) || !TABLE_SHAPES.includes(asked.mentions.shape);
  return groups?.top || !wantsOne ? groups : undefined;
}

/** "What percent were late, by ship?" and "Uig's share by ship" divide by each ship's trips, and not by all the late ones or Uig's. */
export function asksForRates({ question, mentions }: AskedOfTable, group: Column | undefined): boolean {
  const values = [...mentions.values, ...mentions.partValues].filter(({ column }) => column !== group);
  const hasFilter =
    values.length > 0 || mentions.columns.some((column) => column !== group && column.type !== "number");
  const owner = SHARE_OF.exec(question)?.[1] ?? "";
  return (hasFilter && RATE.test(question)) || values.some(({ value }) => namesColumn(owner, value));
}

/** What to select and group by. */
export function labelOf({ table, question }: AskedOfTable, column: Column): string {
  const name = shownName(table, column);
  if (column.type !== "date") return name;
  const isByYear = BY_YEAR.test(question) && !BY_MONTH.test(question);
  return isByYear ? `strftime('%Y', ${name}) AS year` : `strftime('%Y-%m', ${name}) AS month`;
}

/** Columns that rows can be grouped by. One whose value the question picks out is a filter instead. */
function labelColumns(asked: AskedOfTable): Column[] {
  return asked.table.columns
    .filter(({ type, distinct }) => type === "date" || (type !== "number" && 2 * distinct <= asked.table.rows))
    .filter((column) => valuesAsked(asked, column).length !== 1);
}

export function valuesAsked({ mentions }: AskedOfTable, column: Column): NamedValue[] {
  return [...mentions.values, ...mentions.partValues].filter((named) => named.column === column);
}

function rankingAsked(asked: AskedOfTable): Groups | undefined {
  const { question, mentions } = asked;
  const found = SOME.exec(question);
  const [, count, name = "", second] = found ?? [];
  if (!count || !SUPERLATIVE.test(question) || !WITH_FIGURES.test(question.slice(found?.index))) return undefined;

  // "The 3 highest costs" ranks rows, and "the best three" ranks what was named elsewhere.
  const ranksRows = asked.table.columns.some((column) => namesColumn(name, column.name));
  const column = columnCalled(asked, name, second) ?? (ranksRows ? undefined : soleLabelNamed(asked));
  const length = Number(count) || NUMBER_WORDS.indexOf(count.toLowerCase());
  // In "the top 3 with the fewest", "top" gives no direction.
  const [, low] = SUPERLATIVE.exec(question.replace(ORDER, "").replace(/\b(top|rank)/gi, "")) ?? [];
  const top = { length, descending: low === undefined };
  return column || mentions.unmatched.includes(name.toLowerCase()) ? { column, top } : undefined;
}

/** The column after "by" or "each", or the one with several of its values named. */
function breakdownAsked(asked: AskedOfTable): Groups | undefined {
  const request = requestIn(asked.question);
  // "The average across the shops" is one figure, and "the split across the shops" is not.
  const phrases = [...request.matchAll(BY)].filter(([, word = ""]) => !AMONG.test(word) || EACH.test(request));
  const column =
    phrases.map(([, , first = "", second]) => columnCalled(asked, first, second)).find(Boolean) ??
    (BY_MONTH.test(request) && !MONTHLY_AVERAGE.test(request) ? columnCalled(asked, "month") : undefined) ??
    (SUPERLATIVE.test(request) ? undefined : scaleNamed(asked, request)) ??
    (BY_YEAR.test(request) ? only(asked.table.columns.filter(({ type }) => type === "date")) : undefined) ??
    (SIDE_BY_SIDE.test(request) && !TOGETHER.test(request) ? columnCompared(asked) : undefined) ??
    (EACH.test(request) ? soleLabelNamed(asked) : undefined);
  if (column) return isOneRowEach(asked, column) ? undefined : { column };

  // "Each store" asks for groups even when the column is called `branch`. "Per kilo" and "made by Acme" do not.
  const bySynonym = phrases.some(
    ([, word = "", name = ""]) => /each|every|by/i.test(word) && asked.mentions.unmatched.includes(name),
  );
  return bySynonym ? {} : undefined;
}

/** The part of a question that may ask for groups. A statement before it only describes them, and "which" picks one. */
function requestIn(question: string): string {
  const request = question.replace(/^.*\. (?=.*\?\s*$)/s, "");
  return /\bwhich\b/i.test(request) ? "" : request;
}

/** In a report, one shop has one row a month. Its "average per month" is therefore one figure, and not twelve. */
function isOneRowEach({ table, question, mentions }: AskedOfTable, group: Column): boolean {
  const axes: string[] = (AVERAGE.test(question) && gridAxes(table)) || [];
  return (
    axes.includes(group.name) && mentions.values.some(({ column }) => column !== group && axes.includes(column.name))
  );
}

/** The second word chooses between columns that share the first. */
function columnCalled(asked: AskedOfTable, first: string, second = ""): Column | undefined {
  const labels = labelColumns(asked);
  const has = (word: string, { name }: Column): boolean => words(name).map(singular).includes(singular(word));
  const named = labels.filter((column) => column.type !== "date" && has(first, column));
  const dates = /^months?$/i.test(first) ? labels.filter(({ type }) => type === "date") : [];
  return only(named) ?? only(named.filter((column) => has(second, column))) ?? only(dates);
}

/** A column with a few different numbers, such as a year or a rating, whose whole name follows "by" or "each". */
function scaleNamed({ table }: AskedOfTable, request: string): Column | undefined {
  const text = `${words(request).join(" ")} `;
  const follows = (name: string): boolean =>
    ["by", "each"].some((word) => text.includes(`${word} ${words(name).join(" ")} `));
  return only(
    table.columns.filter(({ name, type, distinct }) => type === "number" && distinct <= LONGEST_SCALE && follows(name)),
  );
}

function columnCompared(asked: AskedOfTable): Column | undefined {
  const byValues = only(labelColumns(asked).filter((column) => valuesAsked(asked, column).length > 1));
  return byValues ?? (monthsAsked(asked.question).length === 2 ? columnCalled(asked, "month") : undefined);
}

function soleLabelNamed(asked: AskedOfTable): Column | undefined {
  return only(
    labelColumns(asked).filter((column) => column.type !== "date" && asked.mentions.columns.includes(column)),
  );
}

function only(columns: Column[]): Column | undefined {
  return columns.length === 1 ? columns[0] : undefined;
}
