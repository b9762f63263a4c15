import { HEADER, type Scored, scoreRow } from "./scoreboard.js";

const BLOCK = /(?<=<!-- scores -->\n).*?(?=<!-- \/scores -->)/s;

/** The README, with its table of scores made from results/. */
export function withScores(readme: string, scores: Scored[]): string {
  if (!BLOCK.test(readme)) throw new Error("The README has no <!-- scores --> block.");
  const rows = [HEADER, HEADER.map(() => "---"), ...scores.map(scoreRow)];
  return readme.replace(BLOCK, () => rows.map((row) => `| ${row.join(" | ")} |\n`).join(""));
}
