// One value can be written in several ways. These functions say when two ways mean the same.
import { MONTHS } from "./english.js";
import { type NumberInText, numbersIn, spellingKey } from "./table/index.js";

const MONTH_NAMES = MONTHS.map((name) => name.toLowerCase());

/** What may follow a value and add nothing to it. A question mark is not here, as it takes the value back. */
export const CLOSING_MARKS = "\\s_`.!,;。！✅✔✓🎉\\p{Variation_Selector}";
const CLOSING = new RegExp(`(?<=[^${CLOSING_MARKS}])[${CLOSING_MARKS}]+$`, "u");

/** Reads a text that is only a number, perhaps with a sign, currency or unit. "007" and long ids are not numbers. */
export function bareNumber(text: string): NumberInText | undefined {
  const [number] = numbersIn(text);
  if (!number || /^(0\d|\d{16})/.test(text)) return undefined;
  const [before, after] = [text.slice(0, number.start), text.slice(number.end)];
  if (!/^(\s?[\p{Sc}°]\p{L}?|\s[\p{L}/²³]+)?$/u.test(after)) return undefined;
  if (/^(\+|[A-Z]{3} )?$/.test(before)) return number;
  if (!/^(about|around|roughly|approximately|~|≈) ?$/i.test(before)) return undefined;
  // "About 712,000" is rounded to thousands.
  return { ...number, decimals: number.decimals || -(/(?<=\d)0*$/.exec(String(number.value))?.[0].length ?? 0) };
}

export function decimalsOf(number: number): number {
  const [digits = "", power] = number.toExponential().split("e");
  return Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(power));
}

/** Whether `value` is `exact` rounded to `decimals`. It must keep two significant digits, or be within 1% if rounded to tens or more. */
export function isRounded(exact: number, { value, decimals }: Pick<NumberInText, "value" | "decimals">): boolean {
  const [error, size, unit] = [Math.abs(value - exact), Math.abs(exact), 10 ** -decimals];
  const noise = 1e-11 * size;
  const isPreciseEnough = unit > 1 ? error <= size / 100 : unit <= size / 10;
  return error <= noise || (error <= unit / 2 + noise && isPreciseEnough);
}

/**
 * The same for every spelling of a name or a date: case, apostrophes, closing marks and the kind of separator do not
 * count. Where its words end does count, as Robert A. is not Roberta. Initials are one word: U.S.A. is USA.
 */
export function nameKey(text: string): string {
  const name = isoDate(text.trim().normalize().replace(CLOSING, "")).replace(/['’‘ʼ]/g, "");
  if (/\S@\S|:\/\//.test(name)) return spellingKey(name);
  return name
    .replace(/(?<=(?<!\p{L})\p{L})[\s.]+(?=\p{L}(?!\p{L}))/gu, "")
    .split(/(?<=\p{LC})[\s._\-‐‑–—]+(?=\p{LC})/u)
    .map(spellingKey)
    .join(" ");
}

/** "21 November 2024" becomes 2024-11-21, "Aug 2025" 2025-08, and a time of midnight is dropped. Other text stays. */
function isoDate(text: string): string {
  const parts = text
    .toLowerCase()
    .split(/(?<=\d)(?:st|nd|rd|th)\b|\bof\b|[\s,.-]/)
    .filter(Boolean);
  const month = 1 + MONTH_NAMES.findIndex((name) => parts.includes(name) || parts.includes(name.slice(0, 3)));
  const year = parts.find((part) => /^\d{4}$/.test(part));
  const day = parts.find((part) => /^\d\d?$/.test(part));
  if (month === 0 || parts.length !== [month, year, day].filter(Boolean).length) {
    return text.replace(/(?<=^\d{4}-\d\d-\d\d)[T ](00:00(:00(\.0+)?)?Z?$)?/, (_, midnight) => (midnight ? "" : "T"));
  }
  return [year ?? "-", month, day].flatMap((part) => part?.toString().padStart(2, "0") ?? []).join("-");
}

/** The ways to write the month of "2025-03" with no year. */
export function withoutYear(yearAndMonth: string): string[] {
  const month = Number(yearAndMonth.slice(5));
  return [String(month), yearAndMonth.slice(5), MONTH_NAMES[month - 1] ?? yearAndMonth];
}
