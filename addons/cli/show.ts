import { summarise } from "../../lib/scores.js";
import { trialKey } from "../evaluation/folder.js";
import { metrics } from "../production/index.js";
import { writeReport } from "../report/index.js";
import { readSaved, type Saved } from "../report/saved.js";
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

export async function reportCommand(
  path: string,
  other: string | undefined,
  flags: OutputFlags & { out: string },
): Promise<void> {
  const { damaged } = await writeReport(flags.out, path, { other });
  print(flags, { out: flags.out, damaged }, () => [...noteLines(damaged), `The page is ${flags.out}.`].join("\n"));
}

function showEvaluation({ runs, rows, damaged }: Saved, flags: OutputFlags): void {
  const gradeOf = new Map(rows.map((row) => [trialKey(row), row.grade]));
  const measured = metrics(
    runs.filter((run) => gradeOf.has(trialKey(run))),
    (run) => gradeOf.get(trialKey(run)) === "correct",
  );
  const scores = summarise(rows);
  const grades = rows.map(({ id, repeat, grade, why }) => ({ id, repeat, grade, why }));
  const parts = [gradesText(rows), summaryText(scores), metricsText(measured, "Correct"), ...noteLines(damaged)];
  print(flags, { ...measured, scores, grades, damaged }, () => parts.join("\n\n"));
}
