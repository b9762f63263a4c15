// The study's three question sets: how we run each one, and what the study reported.
import { join } from "node:path";
import { ROOT } from "../../addons/storage/revision.js";
import type { Analyst, LoadOptions, Model, Question, Table } from "../../index.js";
import { loadQuestions, readResults, stage3Analyst, stage4Analyst } from "../../index.js";
import { type Summary, summarise } from "../../lib/evaluate.js";

/** The name of a set's total, beside its categories. */
export const ALL = "all";

export interface StudySet {
  name: string;
  /** The questions are in data/FILE.jsonl, and our published run is in results/eval_FILE.csv. */
  file: string;
  agent: string;
  analyst(model: Model, table: Table): Analyst;
  reading: LoadOptions;
  /** The study's [correct, total] by category. They are for another model, on questions that it did not release. */
  study: Record<string, [number, number]>;
  questions: Question[];
  published: Summary;
}

const STAGE_3 = { agent: "stage 3", analyst: stage3Analyst, reading: { asIs: true } };
const STAGE_4 = { agent: "stage 4", analyst: stage4Analyst, reading: {} };

const SETS: Omit<StudySet, "questions" | "published">[] = [
  { name: "dev", file: "dev", ...STAGE_3, study: { [ALL]: [15, 15] } },
  {
    name: "held-out",
    file: "holdout",
    ...STAGE_3,
    study: { lookup: [4, 5], arithmetic: [6, 6], "multi-step": [7, 7], abstention: [6, 6], [ALL]: [23, 24] },
  },
  {
    name: "dirty",
    file: "dirty_30",
    ...STAGE_4,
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
      published: summarise(await readResults(join(ROOT, "results", `eval_${set.file}.csv`))),
    })),
  );
}
