// What declining below each confidence would do to the validation answers.

import type { Grade } from "../lib/grade.js";

export interface Checked {
  kind: string;
  question: string;
  calls: string;
  answerable: boolean;
  grade: Grade;
  declined: boolean;
  confidence?: number;
}

const THRESHOLDS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7];

export function thresholdTable(all: Checked[]): (string | number)[][] {
  const rows = all.filter(({ kind }) => kind !== "tools");
  const lines = THRESHOLDS.map((threshold) => {
    const declines = ({ declined, confidence = 1 }: Checked): boolean => declined || confidence < threshold;
    const answered = rows.filter((row) => !declines(row));
    const declinedOf = (answerable: boolean): string => {
      const those = rows.filter((row) => row.answerable === answerable);
      return `${those.filter(declines).length}/${those.length}`;
    };
    const right = answered.filter(({ grade }) => grade === "correct").length;
    return [threshold, right, answered.length - right, declinedOf(true), declinedOf(false)];
  });
  return [["Threshold", "Right answers", "Wrong answers", "Answerable, declined", "Unanswerable, declined"], ...lines];
}
