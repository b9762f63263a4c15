import { toFloat } from "./python.js";

interface Denotation {
  text: string;
  number?: number;
  date?: string;
}

/** WikiTableQuestions' rule: as many different items as the gold has, and each gold item among them. */
export function matchesWtq(predicted: string[], gold: string[], canonical: string[]): boolean {
  const given = distinct(predicted.map((item) => denotation(item, item)));
  const wanted = distinct(gold.map((item, i) => denotation(item, canonical[i] || item)));
  return given.length === wanted.length && wanted.every((a) => given.some((b) => same(a, b)));
}

function same(a: Denotation, b: Denotation): boolean {
  if (a.number !== undefined && b.number !== undefined && Math.abs(a.number - b.number) < 1e-6) return true;
  return a.text === b.text || (a.date !== undefined && a.date === b.date);
}

function distinct(items: Denotation[]): Denotation[] {
  const key = ({ text, number, date }: Denotation): number | string =>
    number ?? (date ? `date ${date}` : `text ${text}`);
  return items.filter((item, i) => items.findIndex((other) => key(other) === key(item)) === i);
}

/** A plain number, else a yyyy-mm-dd date with xx for what is unknown, else text. A bare year is a number. */
function denotation(written: string, canonical: string): Denotation {
  const text = normalise(written);
  const parts = /^(\d+|xx|xxxx)-(0*[1-9]|1[0-2]|xx)-(0*[1-9]|[12]\d|3[01]|xx)$/i.exec(canonical);
  if (!parts) return { text, number: toFloat(canonical) };
  const [year, month, day] = parts.slice(1).map(toFloat);
  return month === undefined && day === undefined ? { text, number: year } : { text, date: [year, month, day].join() };
}

function normalise(written: string): string {
  let text = written
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .replace(/[‘’´`]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑‒–—−]/g, "-");
  for (let before = ""; text !== before; ) {
    before = text;
    text = text
      .trim()
      .replace(/((?<!^)\[[^\]]*\]|\[\d+\]|[•♦†‡*#+])$/, "")
      .replace(/ \([^)]*\)$/, "")
      .replace(/^"([^"]*)"$/, "$1");
  }
  return text.replace(/\.$/, "").replace(/\s+/g, " ").toLowerCase().trim();
}
