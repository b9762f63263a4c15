// The study's three question sets: ours of each kind, and what the study reported.
import { join } from "node:path";
import { ROOT } from "../../addons/storage/revision.js";
import type { Question } from "../../index.js";
import { loadQuestions, readResults, stage3Analyst, stage4Analyst } from "../../index.js";
import { type Summary, summarise } from "../../lib/scores.js";

/** The name of a set's total, beside its categories. */
export const ALL = "all";

export interface StudySet {
  name: string;
  /** The questions are in data/FILE.jsonl. */
  file: string;
  /** Our published run, in results/. */
  results: string;
  /** As in the study, the clean sets get five tools and the dirty one gets nine. */
  analyst: typeof stage4Analyst;
  /** The study's [correct, total] by category. They are for another model, on questions that we do not have. */
  study: Record<string, [number, number]>;
  questions: Question[];
  published: Summary;
}

const SETS: Omit<StudySet, "questions" | "published">[] = [
  { name: "dev", file: "dev", results: "eval_dev.csv", analyst: stage3Analyst, study: { [ALL]: [15, 15] } },
  {
    name: "held-out",
    file: "firewood_24",
    results: "eval_holdout.csv",
    analyst: stage3Analyst,
    study: { lookup: [4, 5], arithmetic: [6, 6], "multi-step": [7, 7], abstention: [6, 6], [ALL]: [23, 24] },
  },
  {
    name: "dirty",
    file: "firewood_dirty_30",
    results: "eval_holdout_dirty.csv",
    analyst: stage4Analyst,
    study: {
      arithmetic: [5, 6],
      aggregation: [3, 4],
      "name-collision": [3, 4],
      "multi-step": [2, 5],
      "over-refusal": [0, 3],
      abstention: [4, 4],
      "data-quality": [3, 4],
      [ALL]: [20, 30],
    },
  },
];

export function loadSets(): Promise<StudySet[]> {
  return Promise.all(
    SETS.map(async (set) => ({
      ...set,
      questions: await loadQuestions(join(ROOT, "data", `${set.file}.jsonl`)),
      published: summarise(await readResults(join(ROOT, "results", set.results))),
    })),
  );
}
