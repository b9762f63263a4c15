import type { Cell } from "../../table/types.js";
import { textsOf } from "../columns.js";
import { show } from "../mistakes.js";
import { quoteName } from "../quote.js";
import { type Expr, storedIn, type Type } from "../tree.js";

const NOUNS: Partial<Record<Type, string>> = {
  text: "text",
  number: "a number",
  integer: "a number",
  date: "a date",
  timestamp: "a date",
  boolean: "true or false",
};

/** The ways to write a number with commas, each with the SQL that takes them out. */
const COMMA_STYLES: [form: RegExp, meaning: string, repair: (name: string) => string][] = [
  [/^-?(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?$/, "separate thousands", (name) => `REPLACE(${name}, ',', '')`],
  [/^-?\d+([.,]\d+)?$/, "are decimal marks", (name) => `REPLACE(${name}, ',', '.')`],
  [/^-?\d+(\.\d{3})*(,\d+)?$/, "are decimal marks", (name) => `REPLACE(REPLACE(${name}, '.', ''), ',', '.')`],
];

/** The message for a value that cannot have the type that the query needs. */
export function wrongType(input: Expr, wanted: Type, example: Cell): string {
  const [has, wants] = [NOUNS[input.type], NOUNS[wanted]];
  const subject = input.kind === "field" ? quoteName(input.name) : undefined;
  const problem = subject
    ? `${subject} is ${has}, not ${wants}${example === null ? "" : `: it holds values such as ${show(example)}`}.`
    : `${example === null ? `A value that is ${has}` : show(example)} is not ${wants}.`;
  if (wants === NOUNS.date && !subject)
    return `${problem} Write dates as '2024-03-31', or compare YEAR(…) or STRFTIME('%Y-%m', …).`;
  if (has === NOUNS.date) return `${problem} Use YEAR(…), MONTH(…), or a date such as '2024-03-31'.`;
  if (!subject) return `${problem} Write ${wants} there.`;
  const stored = wants === NOUNS.number ? storedIn(input) : undefined;
  const advice = stored && numberAdvice(subject, [...textsOf(stored.table, stored.column)]);
  return `${problem} ${advice ?? "Query again with another column, or use this one as it is."}`;
}

/** A repair is advised only if it fits every figure in the column, because the wrong one gives a wrong total. */
function numberAdvice(name: string, texts: string[]): string | undefined {
  const figures = texts.filter((text) => /\d/.test(text)).map((text) => text.trim());
  if (!figures.some((figure) => figure.includes(","))) return undefined;
  const cast = figures.length < texts.length ? "TRY_CAST" : "CAST";
  const hasPoints = figures.some((figure) => figure.includes("."));
  const styles = COMMA_STYLES.slice(0, hasPoints ? 3 : 2).filter(([form]) => figures.every((each) => form.test(each)));
  const repairs = styles.map(([, , repair]) => `${cast}(${repair(name)} AS NUMERIC)`);
  if (repairs.length < 2) return repairs[0] && `Query again with ${repairs[0]} in its place.`;
  if (styles[0]?.[1] === styles[1]?.[1]) return "Its points may be decimal marks or separate thousands: ask the user.";
  return `If its commas ${styles[0]?.[1]}, use ${repairs[0]}. If they ${styles[1]?.[1]}, use ${repairs[1]}.`;
}
