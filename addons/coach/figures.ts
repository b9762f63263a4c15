// Reads from an English question which figure it wants for each group.
import { singular, stem } from "../../engine/english.js";
import { type Column, namesColumn, type Table } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import { shownName } from "../../lib/summary.js";
import { AS_SHARES, type AskedOfTable, AVERAGE, type Groups } from "./groups.js";

/** Stands for a column that the question calls by another word, or that the table lacks. The model must name it. */
export const BLANK = "\0";

const COUNT = /\b(number of|how many|count)\b/i;
const TOTAL = /\b(totals?|sum|add\w* up|how (many|much))\b/i;
const AMOUNT = /\b(how much|income|revenue|takings|money|spen[dt]\w*|earn\w*|worth|value)\b/i;

/** The aggregates that it may mean. Empty if it names several columns of numbers, or divides or filters by one. */
export function figuresAsked(asked: AskedOfTable, { column: group }: Groups): string[] {
  const { table, question } = asked;
  const numbers = table.columns.filter((column) => column.type === "number" && !isKey(column) && column !== group);
  const said = words(question).filter((word) => !namesRows(table, word));
  const [whole] = numbers
    .filter((column) => asked.mentions.columns.includes(column))
    .toSorted((a, b) => wordsShared(question, b) - wordsShared(question, a));
  const rest = said.filter((word) => !whole || wordsShared(word, whole) === 0);
  const inPart = numbers.filter((column) => column !== whole && namesColumn(rest.join(" "), column.name));
  const divides = said.some(
    (word) => question.toLowerCase().includes(`per ${word}`) && numbers.some(({ name }) => namesColumn(word, name)),
  );
  const countsRows = namesRows(table, /\b(?:how many|number of) (\p{L}+)/iu.exec(question)?.[1] ?? "");
  if ((whole && (inPart.length > 0 || countsRows)) || divides) return [];

  const column = whole ?? (inPart.length === 1 ? inPart[0] : undefined);
  const of = (...names: string[]): string[] =>
    names.map((name) => `${name}(${column ? shownName(table, column) : BLANK})`);
  const isCount = !whole && inPart.length === 0 && namesOnlyRows(asked);
  if (AVERAGE.test(question))
    return isCount && COUNT.test(question) ? [] : of(/\bmedian\b/i.test(question) ? "MEDIAN" : "AVG");
  const amounts = TOTAL.test(question) || AS_SHARES.test(question) ? of("SUM") : of("SUM", "AVG");
  if (whole || AMOUNT.test(question) || (column && !COUNT.test(question))) return amounts;
  return isCount ? ["COUNT(*)"] : ["COUNT(*)", ...amounts];
}

/** A table with `trip_id` or `trip_date` has a row for each trip, so "trips" names its rows. */
export function namesRows({ columns }: Table, word: string): boolean {
  return columns.some((column) => isKey(column) && words(column.name).map(singular).includes(singular(word)));
}

/** "How many trips" counts rows, but "how many litres did trips use" does not. */
function namesOnlyRows({ table, question, mentions }: AskedOfTable): boolean {
  const known = ["month", ...mentions.partValues.map(({ value }) => singular(value))];
  const plurals = mentions.unmatched.filter((word) => /[^s]s$/.test(word) && !known.includes(singular(word)));
  return words(question).some((word) => namesRows(table, word)) && plurals.every((word) => namesRows(table, word));
}

function isKey({ name, type }: Column): boolean {
  return type === "date" || words(name).includes("id");
}

function wordsShared(text: string, { name }: Column): number {
  return words(name).filter((part) => words(text).some((word) => stem(singular(word)) === stem(singular(part)))).length;
}
