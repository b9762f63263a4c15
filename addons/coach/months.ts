// Reads from an English question which months of the year it is about.
import { MONTHS } from "../../engine/english.js";

/** "May" needs its capital, and is a verb before "I" or "we". */
const NAMES = MONTHS.flatMap((name) => (name === "May" ? [] : [name, name.slice(0, 3)])).concat("Sept");
const MONTH = `(?:${NAMES.flatMap((name) => [name, name.toLowerCase()]).join("|")}|May(?! I\\b| we\\b)|(?<=in )may)`;
const ORDINALS = ["first", "second", "third", "fourth"];

const NAMED = new RegExp(`\\b${MONTH}\\b`, "g");
const RANGE = new RegExp(`\\b${MONTH} ?(to|through|through to|until|-|–) ?${MONTH}\\b`);
const BETWEEN = new RegExp(`\\b[Bb]etween ${MONTH} and ${MONTH}\\b`);
const ONWARDS = new RegExp(`\\b([Ss]ince ${MONTH}|${MONTH} onwards?)\\b`);
const OPEN_END = new RegExp(`\\b([Ff]rom|[Uu]p to|[Uu]ntil|till|through) ${MONTH}\\b`);
/** These set the two ends of a range beside each other. */
const CHANGE = /\b(chang\w+|up or down|differ\w*|compar\w+|two months|both)\b/i;
export const PART_OF_YEAR = new RegExp(`\\b(?:(${ORDINALS.join("|")}) (quarter|half)|q([1-4]))\\b`, "i");

/** Months count from 0. The list is empty when the question names none. */
export function monthsAsked(question: string): number[] {
  const named = [...new Set(question.match(NAMED)?.map(monthIndex))];
  const [first = 0, last = first] = named;
  const isRange = (RANGE.test(question) || BETWEEN.test(question)) && !CHANGE.test(question);
  if (isRange) return monthsFrom(first, ((last - first + 12) % 12) + 1);
  if (ONWARDS.test(question)) return monthsFrom(first, 12 - first);

  const [, ordinal = "", part, quarter] = PART_OF_YEAR.exec(question) ?? [];
  if (named.length > 0 || !(part || quarter)) return named;
  const length = part?.toLowerCase() === "half" ? 6 : 3;
  return monthsFrom(length * (quarter ? Number(quarter) - 1 : ORDINALS.indexOf(ordinal.toLowerCase())), length);
}

/** "Up to March" does not say where it starts, and "from March" may mean that month alone. */
export function hasOpenRange(question: string): boolean {
  return OPEN_END.test(question) && monthsAsked(question).length === 1;
}

/** The month that a label such as "March" or "mar" names, or -1. */
export function monthIndex(label: string): number {
  return label.length < 3 ? -1 : MONTHS.findIndex((name) => name.toLowerCase().startsWith(label.toLowerCase()));
}

function monthsFrom(first: number, length: number): number[] {
  return Array.from({ length }, (_, offset) => (first + offset) % 12);
}
