import { MONTHS } from "../../engine/english.js";
import { type Column, distinctValues, type Table } from "../../engine/table/index.js";

const MONTH = MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|");
const ORDINALS = ["first", "second", "third", "fourth"];

export const IN_A_MONTH = new RegExp(`\\b(in|during|for) (${MONTH})\\b`, "i");
const IS_MONTH = new RegExp(`^(${MONTH}|Sept)\\.?$`, "i");
const RANGE = new RegExp(
  `\\b(?:between (${MONTH}) and|(${MONTH}) (?:to|through(?: to)?|until|till)) (${MONTH})\\b`,
  "gi",
);
const PART_OF_YEAR = new RegExp(`\\b(?:(${ORDINALS.join("|")}) (quarter|half)|q([1-4]))\\b`, "gi");

/** "From March to June" may also set one month beside the other, and a year may start in any month. */
const OTHER_READING = /\b(than|compar|versus|vs|differ|chang|gr[eo]w|ris|rose|f[ae]ll|drop|\w+creas|fiscal|financial)/i;

/** "Q1 except February", "the end of Q1" and "the first half of March" each want less than the whole run. */
const NARROWED = new RegExp(
  `\\b(except|exclud\\w+|without|apart|aside|but|not|(start|beginning|middle|end) of|(first|second|third|last|final) (\\w+ )?months? (of|in)|(half|quarter) of (the month|${MONTH}))\\b`,
  "i",
);

/** The one run of months that a question asks about, as the table spells them. */
export function monthsAsked(table: Table, question: string): { column: Column; months: string[] } | undefined {
  const [span, ...others] = spansIn(question);
  if (!span || others.length > 0 || OTHER_READING.test(question) || NARROWED.test(question)) return undefined;
  for (const column of table.columns.filter(({ type, distinct }) => type === "text" && distinct <= 12)) {
    const labels = distinctValues(table, column).map(({ value }) => String(value));
    if (!labels.every((label) => IS_MONTH.test(label))) continue;
    const months = span.flatMap((month) => labels.filter((label) => monthIndex(label) === month));
    if (months.length > 0) return { column, months };
  }
  return undefined;
}

/** Months count from 0. Named months outrank a quarter, which they may be defining. */
function spansIn(question: string): number[][] {
  const ranges = [...question.matchAll(RANGE)].map(([, between, from, last = ""]) => {
    const first = monthIndex(between ?? from ?? "");
    return monthsFrom(first, ((monthIndex(last) - first + 12) % 12) + 1);
  });
  if (ranges.length > 0) return ranges;
  return [...question.matchAll(PART_OF_YEAR)].map(([, ordinal = "", part, digit]) => {
    const length = part?.toLowerCase() === "half" ? 6 : 3;
    return monthsFrom(length * (digit ? Number(digit) - 1 : ORDINALS.indexOf(ordinal.toLowerCase())), length);
  });
}

function monthsFrom(first: number, length: number): number[] {
  return Array.from({ length }, (_, offset) => (first + offset) % 12);
}

function monthIndex(label: string): number {
  return MONTHS.findIndex((name) => name.slice(0, 3).toLowerCase() === label.slice(0, 3).toLowerCase());
}
