import { summariseRepeats } from "../evaluation/trials.js";
import { metrics } from "../production/index.js";
import { readSaved, type Saved, trialKey } from "../report/saved.js";
import { gradesText, summaryText } from "./eval-view.js";
import type { OutputFlags } from "./flags.js";
import { noteLines, print } from "./output.js";
import { metricsText, runText } from "./show-view.js";

export async function showCommand(path: string, flags: OutputFlags): Promise<void> {
  const saved = await readSaved(path);
  const { kind, runs, rows, damaged } = saved;
  if (kind === "evaluation") return showEvaluation(saved, flags);
  const [[run], [row]] = [runs, rows];
  if (kind === "run" && run) return print(flags, { ...run, grade: row?.grade, why: row?.why }, () => runText(run, row));
  const measured = metrics(runs);
  print(flags, { ...measured, damaged }, () => [metricsText(measured, "Answered"), ...noteLines(damaged)].join("\n"));
}

function showEvaluation({ runs, rows, damaged }: Saved, flags: OutputFlags): void {
  const gradeOf = new Map(rows.map((row) => [trialKey(row), row.grade]));
  const measured = metrics(
    runs.filter((run) => gradeOf.has(trialKey(run))),
    (run) => gradeOf.get(trialKey(run)) === "correct",
  );
  const scores = summariseRepeats(rows, Math.max(...new Set(rows.map(({ repeat = 1 }) => repeat))));
  const grades = rows.map(({ id, repeat, grade, why }) => ({ id, repeat, grade, why }));
  const parts = [gradesText(rows), summaryText(scores), metricsText(measured, "Correct"), ...noteLines(damaged)];
  print(flags, { ...measured, scores, grades, damaged }, () => parts.join("\n\n"));
}
