// A practice lab: a grader for figures. Its final lines are model-written and model-labelled.
import type { Case, Lab } from "./check.js";

/** A number, and how many decimals it was written with. */
export type Figure = { value: number; decimals: number };

/** A whole gold must be exact. Any other may be rounded, if the figure keeps at least two of its digits. */
export function isGold({ value, decimals }: Figure, gold: number): boolean {
  if (value === gold) return true;
  const lastDigit = 10 ** -decimals;
  const keepsTwoDigits = lastDigit <= Math.abs(gold) / 10;
  return !Number.isInteger(gold) && keepsTwoDigits && Math.abs(value - gold) <= lastDigit / 2;
}

/** The grader that the lab starts from. It reads only digits, with an optional $, minus sign or %. */
export function matchesDigits(written: string, gold: number): boolean {
  if (!/^\$?-?\d+(,\d{3})*(\.\d+)?%?$/.test(written)) return false;
  const digits = written.replace(/[$,%]/g, "");
  return isGold({ value: Number(digits), decimals: digits.split(".")[1]?.length ?? 0 }, gold);
}

export type MatchesFigure = (written: string, gold: number) => boolean;

function graded([written, gold, isRight]: [string, number, boolean]): Case<MatchesFigure> {
  const [fair, given] = isRight ? ["right", "rejected"] : ["wrong", "accepted"];
  return {
    name: `Final answer: ${written} (the gold is ${gold})`,
    fault: (solution) =>
      Boolean(solution(written, gold)) === isRight ? undefined : `This answer is ${fair}, but it was ${given}.`,
  };
}

const SCORED: [written: string, gold: number, isRight: boolean][] = [
  ["1,044,116.23", 1044116.23, true],
  ["20.1%", 20.0974, true],
  ["-6525.99", -6525.99, true],
  ["1.04 million", 1044116.23, true],
  ["$5.2M", 5195278.16, true],
  ["730k", 730158.47, true],
  ["328.9 thousand", 328859.63, true],
  ["−6,525.99", -6525.99, true],
  ["(250.5)", -250.5, true],
  ["1.05 million", 1044116.23, false],
  ["1 million", 1044116.23, false],
  ["730", 730158.47, false],
  ["6525.99", -6525.99, false],
  ["(250.5)", 250.5, false],
  ["12,811", 12850, false],
  ["730k or 636k", 730158.47, false],
];

const RULES: typeof SCORED = [
  ["1.68 Million", 1680266.1, true],
  ["948 K", 948019.96, true],
  ["12k", 12000, true],
  ["−1.2k", -1234.5, true],
  ["(1.2k)", -1234.5, true],
  ["$1,902", 1902, true],
  // In JavaScript, 8.2 * 1e6 and 1.005 * 1e3 are not whole numbers.
  ["8.2 million", 8200000, true],
  ["1.005k", 1005, true],
  ["(250.5", -250.5, false],
  ["(250.5", 250.5, false],
  ["250.5)", -250.5, false],
  ["250.5)", 250.5, false],
  ["730 km", 730158.47, false],
  ["730k 636k", 730158.47, false],
  ["13k", 12850, false],
  ["949k", 948019.96, false],
  ["1.2k", -1234.5, false],
  ["4 months", 4000000, false],
  ["not 4", 4, false],
  ["", 0, false],
];

export const figureLab: Lab<MatchesFigure> = {
  measure: "Final lines that get the fair grade",
  starter: matchesDigits,
  cases: SCORED.map(graded),
  rules: RULES.map(graded),
};
