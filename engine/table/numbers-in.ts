import { asciiDigits, readNumber } from "./numbers.js";

export interface NumberInText {
  /** With its sign and scale: "-1.2 million" is -1200000. A percentage is as written: "12%" is 12. */
  value: number;
  /** The number as written, which is `sentence.slice(start, end)`. */
  text: string;
  start: number;
  end: number;
  /** The decimal place of the last digit shown: 2 for "3.50", 0 for "12", -5 for "1.2 million". */
  decimals: number;
  percent: boolean;
}

const POWERS: Record<string, number> = {
  ...{ k: 3, thousand: 3, lakh: 5, lakhs: 5, m: 6, mn: 6, million: 6, crore: 7, crores: 7 },
  ...{ b: 9, bn: 9, billion: 9, trillion: 12 },
};

/** Digits with the marks between them. A plain space groups thousands only before decimals: "in 2 100-seat halls". */
const DIGITS =
  /\d{1,3}(?: \d{3}){1,4}[.,]\d\d(?!\d)|(?:\d+|(?<![\p{L}\d.])\.\d+)(?:[.,]\d+|['\u00a0\u2009\u202f]\d{3}(?!\d))*(?:[eE][-+]?\d+)?/gu;
const SCALE = /^(?:\s(?:thousand|lakhs?|million|crores?|billion|trillion|[mb]n)|k|m|b|[mb]n)(?![\p{L}\d])/iu;
const PERCENT = /^\s?(?:%|per ?cent\b)/i;
const CURRENCY = /\p{Sc}\s?$/u;
/** A hyphen is a minus sign unless it joins two things, as in "10-20", "5%-8%" or "COVID-19". */
const MINUS = /(?<![\p{L}\d%)\-–])[-–]$|\b(?:minus|negative) $/iu;

/**
 * The numbers in a sentence, as people write them. Digits that are part of a word (Q3, B12) are not numbers.
 * @example numbersIn("Down 12% to $21,908.33").map(({ value }) => value) // [12, 21908.33]
 */
export function numbersIn(sentence: string): NumberInText[] {
  const text = asciiDigits(sentence);
  const found: NumberInText[] = [];
  for (const match of text.matchAll(DIGITS)) {
    if (/[\p{Script=Latin}_]$/u.test(before(text, match.index).replace(/\b(?:USD|EUR|GBP|Rs)$/, ""))) continue;
    // Digits that cannot be read as one number are a list ("3,4,5") or a date with dots, so each part is read alone.
    const pieces = readDigits(match[0]) ? [{ 0: match[0], index: 0 }] : match[0].matchAll(piecesOf(match[0]));
    for (const piece of pieces) {
      const number = withSurroundings(text, match.index + piece.index, piece[0]);
      if (number) found.push({ ...number, text: sentence.slice(number.start, number.end) });
    }
  }
  return found;
}

const before = (text: string, index: number): string => text.slice(Math.max(0, index - 12), index);
const piecesOf = (digits: string): RegExp => (digits.includes(",") ? /\d+(?:\.\d+)?/g : /\d+/g);

function readDigits(digits: string): { value: number; decimals: number } | undefined {
  if (/^\d+$/.test(digits)) return { value: Number(digits), decimals: 0 };
  const number = readNumber(digits, ".") ?? readNumber(digits, ",");
  const power = Number(/e(.+)/i.exec(digits)?.[1] ?? 0);
  return number && { value: number.value, decimals: number.decimals - power };
}

function withSurroundings(text: string, at: number, digits: string): Omit<NumberInText, "text"> | undefined {
  const number = readDigits(digits);
  if (!number) return undefined;
  let start = at;
  let end = at + digits.length;
  const takeBefore = (pattern: RegExp): string => {
    const taken = pattern.exec(before(text, start))?.[0] ?? "";
    start -= taken.length;
    return taken;
  };
  const takeAfter = (pattern: RegExp): string => {
    const taken = pattern.exec(text.slice(end, end + 12))?.[0] ?? "";
    end += taken.length;
    return taken;
  };

  const innerMinus = takeBefore(MINUS);
  const currency = takeBefore(CURRENCY);
  const minus = innerMinus || takeBefore(MINUS);
  // "$5m" is money, "5m" may be metres.
  const scale = !currency && /^[mb]\b/.test(text.slice(end, end + 2)) ? "" : takeAfter(SCALE);
  const percent = takeAfter(PERCENT) !== "";
  // Brackets are an accountant's minus only around an amount in cents; "(12)" and "(4.5%)" are asides.
  const bracketed = text[start - 1] === "(" && text[end] === ")" && /\.\d\d$/.test(digits) && !percent && !minus;
  const accounting = bracketed && !isAside(text, start - 1);
  if (accounting) [start, end] = [start - 1, end + 1];

  const power = POWERS[scale.trim().toLowerCase()] ?? 0;
  const size = power === 0 ? number.value : Number((number.value * 10 ** power).toPrecision(15));
  return { value: minus || accounting ? 0 - size : size, start, end, decimals: number.decimals - power, percent };
}

/** "Harbour (1,050.00)" gives Harbour's figure. In "the balance was (1,050.00)" the brackets are part of the figure. */
function isAside(text: string, bracket: number): boolean {
  const lead = before(text, bracket).trimEnd();
  return (
    /[\p{L}\d*"']$/u.test(lead) && !/\b(?:is|was|are|were|be|of|at|to|and|from|by|shows|totals?|equals)$/i.test(lead)
  );
}
