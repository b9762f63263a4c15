import type { Cell } from "../../engine/table/types.js";
import { oneLine } from "../../engine/text.js";
import type { Evaluation } from "../../lib/evaluate.js";
import type { Row, Score, Summary } from "../../lib/scores.js";
import { percent } from "../display/format.js";
import { textTable } from "../display/text-table.js";
import { type Comparison, SIGNIFICANT } from "../evaluation/compare.js";
import { noteLines } from "./output.js";

const ERRORS_SHOWN = 3;
const HEADER = ["correct", "wrong", "declined", "errors", "score", "95% interval"];

/** The scores, with the first reasons for errors, and what came from the folder. */
export function evaluationText({ summary, rows, unasked, reused, damaged = [] }: Evaluation): string {
  const errors = new Map(rows.filter(({ grade }) => grade === "error").map(({ id, why }) => [why, id]));
  return [
    summaryText(summary),
    ...[...errors].slice(0, ERRORS_SHOWN).map(([why, id]) => oneLine(`Error on ${id}: ${why}`)),
    ...(reused ? [`Reused from the folder, and not asked again: ${reused} of ${summary.total} answers.`] : []),
    ...(unasked > 0 ? [`Not asked yet: ${unasked}.`] : []),
    ...noteLines(damaged),
  ].join("\n");
}

export function gradesText(rows: Row[]): string {
  const cells = rows.map(({ id, repeat, grade, why }) => [repeat ? `${id}, run ${repeat}` : id, grade, why]);
  return textTable(["question", "grade", "why"], cells);
}

/** A score by category, then who answered and what it took. */
export function summaryText(summary: Summary): string {
  const { total, errors, usage, seconds, repeat: k = 1, passAtK, passAllK = 0 } = summary;
  if (total === 0) return "No question was answered.";
  const categories = Object.entries(summary.byCategory);
  const scores: [string, Score][] = [...(categories.length > 1 ? categories : []), ["all", summary]];
  const hasStudyRule = summary.studyCorrect !== undefined;
  const rows = scores.map(([name, score]) => [
    ...scoreRow(name, score),
    ...(hasStudyRule ? [`${score.studyCorrect}/${score.total}`] : []),
  ]);
  const tokens = Math.round((usage.inputTokens + usage.outputTokens) / total);
  return [
    textTable(["category", ...HEADER, ...(hasStudyRule ? ["study's rule"] : [])], rows),
    "",
    ...(hasStudyRule
      ? ["The study's rule grades the same answers by keywords, and allows numbers to be 1.5% off."]
      : []),
    ...(k > 1 && passAtK !== undefined
      ? [
          `Questions right at least once (pass@${k}): ${percent(passAtK)}. Right every time (pass^${k}): ${percent(passAllK)}.`,
        ]
      : []),
    `Model: ${source(summary)}`,
    `A question took ${tokens > 0 ? `${tokens} tokens and ` : ""}${(seconds / total).toFixed(1)} s of the model's time, on average.`,
    ...(errors > 0
      ? [`Errors are outages or exceptions, not wrong answers. They lower the score until they are asked again.`]
      : []),
  ].join("\n");
}

/** Two scores, their paired difference, and whether chance could explain it. */
export function comparisonText(comparison: Comparison, nameA = "A", nameB = "B"): string {
  const { a, b, paired, leftOut, unshared, pairs, difference, interval, pValue } = comparison;
  const p = pValue < 0.001 ? "p < 0.001" : `p = ${pValue.toFixed(3)}`;
  return [
    textTable(
      ["", "run", ...HEADER, "model"],
      [
        ["A", ...scoreRow(nameA, a), source(a)],
        ["B", ...scoreRow(nameB, b), source(b)],
      ],
    ),
    "",
    `Paired questions: ${paired}. Right in both: ${pairs.both}, only A: ${pairs.onlyA}, only B: ${pairs.onlyB}, neither: ${pairs.neither}.`,
    ...(leftOut > 0 ? [`Left out, for an error in either run: ${leftOut}.`] : []),
    ...(unshared > 0 ? [`Left out, because only one run has them: ${unshared}.`] : []),
    `B - A: ${points(difference)} points (95% interval ${points(interval.low)} to ${points(interval.high)}).`,
    `Exact McNemar test: ${p}. ${pValue < SIGNIFICANT ? "Chance is an unlikely explanation." : "Chance could explain this."}`,
  ].join("\n");
}

function scoreRow(name: string, { total, correct, wrong, declined, errors, accuracy, interval }: Score): Cell[] {
  const range = `${percent(interval.low)} to ${percent(interval.high)}`;
  return [name, `${correct}/${total}`, wrong, declined, errors, percent(accuracy), range];
}

function source({ model, replayed, total }: Summary): string {
  if (model === "") return "not recorded";
  const how = replayed === 0 ? "live" : replayed === total ? "replayed" : `${replayed} of ${total} replayed`;
  return `${oneLine(model)} (${how})`;
}

function points(share: number): string {
  return `${share > 0 ? "+" : ""}${(100 * share).toFixed(1)}`;
}
