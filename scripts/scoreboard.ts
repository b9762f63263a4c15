import { join } from "node:path";
import { textTable } from "../addons/display/text-table.js";
import { readResults } from "../addons/evaluation/index.js";
import { type Summary, summarise } from "../lib/scores.js";

/** The runs that the four notebooks make. */
const RUNS = [
  { file: "eval_dev.csv", set: "Dev, clean", agent: "stage 3" },
  { file: "eval_holdout.csv", set: "Held-out, clean", agent: "stage 3" },
  { file: "eval_dirty_30_stage3.csv", set: "Dev, dirty", agent: "stage 3" },
  { file: "eval_dirty_30.csv", set: "Dev, dirty", agent: "stage 4" },
  { file: "eval_holdout_dirty.csv", set: "Held-out, dirty", agent: "stage 4" },
  { file: "eval_everyday.csv", set: "Held-out, everyday", agent: "stage 4" },
];

/** The sets in data/ that the trained model is asked. Its answers are in results/trained/. */
export const TRAINED_SETS = ["hires_24", "hires_dirty_30", "translations_everyday", "planning_30"];

export const HEADER = ["Questions", "Agent", "Correct", "95% interval", "Wrong", "Declined", "Errors"];

export type Scored = (typeof RUNS)[number] & Summary;

export function readScores(resultsDir: string): Promise<Scored[]> {
  return Promise.all(
    RUNS.map(async (run) => ({ ...run, ...summarise(await readResults(join(resultsDir, run.file))) })),
  );
}

export function scoreRow(scored: Scored): (string | number)[] {
  return [scored.set, scored.agent, ...scoreCells(scored)];
}

export function scoreCells({ correct, total, interval, wrong, declined, errors }: Summary): (string | number)[] {
  const range = `${Math.round(100 * interval.low)}% to ${Math.round(100 * interval.high)}%`;
  return [`${correct}/${total}`, range, wrong, declined, errors];
}

export async function printScoreboard(resultsDir: string): Promise<void> {
  const scores = await readScores(resultsDir);
  const count = (field: "replayed" | "total"): number => scores.reduce((sum, score) => sum + score[field], 0);
  const models = [...new Set(scores.map(({ model }) => model))].join(", ");
  console.log(textTable(HEADER, scores.map(scoreRow)));
  console.log(`\nModel: ${models}. ${count("replayed")} of ${count("total")} answers were replayed from recordings.`);
}
