// The study, our published run and this run, side by side.

import type { ChartSpec } from "../../addons/display/chart.js";
import { categoryChart } from "../../addons/display/index.js";
import { textTable } from "../../addons/display/text-table.js";
import { oneLine } from "../../engine/text.js";
import type { Evaluation } from "../../index.js";
import { type Score, type Summary, summarise } from "../../lib/scores.js";
import { ALL, type StudySet } from "./sets.js";

/** A set has no evaluation when the run stopped before it. */
export interface Outcome {
  set: StudySet;
  evaluation?: Evaluation;
}

interface Line {
  set: string;
  category: string;
  /** One for each of `COLUMNS`, as [correct, total]. */
  scores: ([number, number] | undefined)[];
}

const COLUMNS = ["study", "our published run", "this run", "this run, study's rule"];

export function reportText(outcomes: Outcome[]): string {
  const { columns, cells, notes } = reportTable(outcomes);
  return [textTable(columns, cells), "", ...notes].join("\n");
}

export function reportTable(outcomes: Outcome[]): { columns: string[]; cells: string[][]; notes: string[] } {
  const cells = outcomes
    .flatMap(linesOf)
    .map(({ set, category, scores }) => [set, category, ...scores.map((score) => score?.join("/") ?? "-")]);
  const published = [...new Set(outcomes.map(({ set }) => set.published.model))].join(", ");
  const run = summaryOf(outcomes);
  const reused = outcomes.reduce((total, { evaluation }) => total + (evaluation?.reused ?? 0), 0);
  const unasked = outcomes.reduce((total, { set }) => total + set.questions.length, 0) - run.total;
  const tokens = (run.usage.inputTokens + run.usage.outputTokens).toLocaleString("en");
  const notes = [
    "study: gpt-oss-120b, another model than our published one, on other questions. It is context, not a comparison.",
    "The study's 20/30 becomes about 24/30 once its own golds are corrected.",
    `our published run: ${published} on our questions, from results/.`,
    "Our published model was trained for these tools, and the study's was not.",
    `this run: ${source(run)}, on our questions. It took ${tokens} tokens.`,
    "study's rule: the same answers, graded by keywords and with numbers allowed to be 1.5% off.",
    "Abstention questions cannot be answered from the table, so the correct reply is to decline.",
    ...(reused > 0 ? [`Answers reused from an earlier run of this command: ${reused}.`] : []),
    ...(run.errors > 0 ? [`Errors, which count as not correct until --resume asks them again: ${run.errors}.`] : []),
    ...(unasked > 0 ? [`This run is incomplete. Questions not asked yet: ${unasked}.`] : []),
  ];
  return { columns: ["set", "category", ...COLUMNS], cells, notes };
}

/** The categories for which the study gave a figure. */
export function reportChart(outcomes: Outcome[]): ChartSpec {
  const series = ["study (its own model and questions)", ...COLUMNS.slice(1)];
  const lines = outcomes.flatMap(linesOf).filter(({ scores: [study] }) => study);
  const bars = lines.flatMap(({ set, category, scores }) =>
    scores.flatMap((score, column) =>
      score
        ? { category: `${set}: ${category}`, series: series[column] ?? "", correct: score[0], total: score[1] }
        : [],
    ),
  );
  return categoryChart(bars, { title: `Correct answers. This run: ${source(summaryOf(outcomes))}` });
}

function linesOf({ set, evaluation }: Outcome): Line[] {
  const categories = [...new Set(set.questions.map(({ category }) => category)), ALL];
  return categories.map((category) => {
    const scoreIn = (summary?: Summary): Score | undefined =>
      category === ALL ? summary : summary?.byCategory[category];
    const [published, run] = [scoreIn(set.published), scoreIn(evaluation?.summary)];
    const scores: Line["scores"] = [
      set.study[category],
      published && [published.correct, published.total],
      run && [run.correct, run.total],
      run?.studyCorrect === undefined ? undefined : [run.studyCorrect, run.total],
    ];
    return { set: set.name, category, scores };
  });
}

export function summaryOf(outcomes: Outcome[]): Summary {
  return summarise(outcomes.flatMap(({ evaluation }) => evaluation?.rows ?? []));
}

function source({ model, replayed }: Summary): string {
  return `${oneLine(model)}, ${replayed > 0 ? "replayed from recordings" : "live"}`;
}
