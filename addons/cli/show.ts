import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../engine/errors.js";
import type { Row } from "../../lib/evaluate.js";
import type { Run } from "../../lib/types.js";
import { RESULTS_FILE, readResults } from "../evaluation/results-csv.js";
import { summariseRepeats } from "../evaluation/trials.js";
import { loadRun, metrics } from "../production/index.js";
import { gradesText, summaryText } from "./eval-view.js";
import type { OutputFlags } from "./flags.js";
import { noteLines, print } from "./output.js";
import { metricsText, runText } from "./show-view.js";

export async function showCommand(path: string, flags: OutputFlags): Promise<void> {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder) return showFolder(existsSync(join(path, "runs")) ? join(path, "runs") : path, flags);
  const run = await loadRun(path);
  const row = (await rowsFor(dirname(path), [])).find((each) => key(each) === key(run));
  print(flags, { ...run, grade: row?.grade, why: row?.why }, () => runText(run, row));
}

async function showFolder(folder: string, flags: OutputFlags): Promise<void> {
  const damaged: string[] = [];
  const all: Run[] = [];
  for (const name of (await readdir(folder)).filter((each) => each.endsWith(".json"))) {
    all.push(...(await loadRun(join(folder, name)).then((run) => [run], noting(damaged))));
  }
  if (all.length === 0) throw new InputError("no_file", `There are no runs in ${folder}. ${damaged[0] ?? ""}`.trim());

  const rows = await rowsFor(folder, damaged);
  if (rows.length === 0) {
    const measured = metrics(all);
    return print(flags, { ...measured, damaged }, () =>
      [metricsText(measured, "Answered"), ...noteLines(damaged)].join("\n"),
    );
  }
  const gradeOf = new Map(rows.map((row) => [key(row), row.grade]));
  const measured = metrics(
    all.filter((run) => gradeOf.has(key(run))),
    (run) => gradeOf.get(key(run)) === "correct",
  );
  const scores = summariseRepeats(rows, Math.max(...new Set(rows.map(({ repeat = 1 }) => repeat))));
  const grades = rows.map(({ id, repeat, grade, why }) => ({ id, repeat, grade, why }));
  const parts = [gradesText(rows), summaryText(scores), metricsText(measured, "Correct"), ...noteLines(damaged)];
  print(flags, { ...measured, scores, grades, damaged }, () => parts.join("\n\n"));
}

/** The graded rows of the evaluation that a folder of runs belongs to, if it belongs to one. */
async function rowsFor(folder: string, damaged: string[]): Promise<Row[]> {
  const file = join(folder, "..", RESULTS_FILE);
  return basename(resolve(folder)) === "runs" && existsSync(file) ? readResults(file).catch(noting(damaged)) : [];
}

/** A file that cannot be read is reported, and does not hide the others. */
function noting(damaged: string[]): (error: unknown) => never[] {
  return (error) => {
    if (!(error instanceof InputError)) throw error;
    damaged.push(`${error.message} It was skipped.`);
    return [];
  };
}

function key({ id, repeat = 1 }: { id?: string; repeat?: number }): string {
  return `${repeat} ${id}`;
}
