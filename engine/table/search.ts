// Finds the values and columns of a table that a text mentions. It compares spellings, and knows no language.
import { words } from "../text.js";
import type { Column, Table } from "./types.js";
import { labels } from "./values.js";

export interface NamedValue {
  column: Column;
  value: string;
}

/** A value this short must keep its capitals to count, so that "may" is not May and "a" is not grade A. */
const SHORT = 3;
/** How many letters a longer word may add, as a plural does. */
const ENDING = 2;
const MOST_VALUES = 12;
/** The same words may match in several columns, or in several spellings. */
const MOST_READINGS = 2;

/** The table's text values that a text spells out, in the order that it has them. */
export function valuesIn(table: Table, text: string): NamedValue[] {
  const asked = words(text);
  const [lowerCase, asWritten] = [text.normalize().toLowerCase(), text.split(/[^\p{L}\p{N}+#]+/u)];
  const headerWords = table.columns.flatMap(({ name }) => words(name));
  const found = table.columns
    .filter(({ type }) => type === "text")
    .flatMap((column) =>
      (labels(table, column) as string[])
        // A column may have a million values. This quick test leaves few to be split into words.
        .filter((value) => value.length <= text.length && lowerCase.includes(ending(value)))
        .filter((value) => value.length > SHORT || asWritten.includes(value))
        .map((value) => ({ column, value, parts: words(value) }))
        .filter(({ parts }) => !parts.every((part) => headerWords.includes(part)))
        .flatMap((named) => asked.flatMap((_, at) => (startsAt(asked, at, named.parts) ? { ...named, at } : []))),
    );
  type Found = (typeof found)[number];
  const isSamePlace = (a: Found, b?: Found): boolean => a.at === b?.at && a.parts.length === b.parts.length;
  const isSameValue = (a: Found, b: Found): boolean => a.column === b.column && a.value === b.value;
  // "New York" is not also "York".
  const covers = (a: Found, b: Found): boolean =>
    a.parts.length > b.parts.length && a.at <= b.at && a.at + a.parts.length >= b.at + b.parts.length;
  return found
    .sort((a, b) => a.at - b.at)
    .filter((named, index, all) => !isSamePlace(named, all[index - MOST_READINGS]))
    .slice(0, 10 * MOST_VALUES)
    .filter((named, _, all) => !all.some((other) => covers(other, named)))
    .filter((named, index, all) => all.findIndex((other) => isSameValue(named, other)) === index)
    .slice(0, MOST_VALUES)
    .map(({ column, value }) => ({ column, value }));
}

/** Whether a text has any word of a column's name. */
function namesColumn(text: string, name: string): boolean {
  return words(name).some((part) => words(text).some((word) => isFormOf(word, part) || isFormOf(part, word)));
}

/** Those of the columns that a text most likely needs, in their own order. A word counts for more the fewer headers have it. */
export function relevantColumns(columns: Column[], text: string, named: NamedValue[], most: number): Column[] {
  const scores = new Map(columns.map((column) => [column, Number(named.some((each) => each.column === column))]));
  for (const word of new Set(words(text))) {
    const holders = columns.filter(({ name }) => namesColumn(word, name));
    for (const column of holders) scores.set(column, (scores.get(column) ?? 0) + 1 / holders.length);
  }
  const best = [...scores].sort(([, a], [, b]) => b - a).slice(0, most);
  return columns.filter((column) => best.some(([chosen, score]) => chosen === column && score > 0));
}

/** The last few letters or digits of a value, which is where ids differ. */
function ending(value: string): string {
  return (/[\p{L}\p{N}]+$/u.exec(value.slice(-3))?.[0] ?? "").toLowerCase();
}

function startsAt(asked: string[], at: number, parts: string[]): boolean {
  return parts.every((part, index) => isFormOf(asked[at + index] ?? "", part));
}

function isFormOf(word: string, base: string): boolean {
  const mayGrow = base.length > SHORT && !/\d/.test(base);
  return word === base || (mayGrow && word.startsWith(base) && word.length <= base.length + ENDING);
}
