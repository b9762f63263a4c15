// Saves a notebook's scores, and keeps a reader's own away from the published files.
import { existsSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { InputError } from "../../engine/errors.js";
import { counted } from "../../engine/text.js";
import type { Row } from "../../lib/scores.js";
import { showCode } from "../display/index.js";
import { readResults, resultsCsv } from "../evaluation/results-csv.js";
import { readIfPresent, writeAtomically } from "../storage/files.js";
import { ROOT } from "../storage/revision.js";
import { usedOnlyPublishedReplies } from "./model.js";
import { ownFolder, PUBLISHED, SETTINGS } from "./settings.js";

/**
 * Saves rows as a CSV file, and says where. A file in results/ is written only by `npm run record`, and by `npm start`
 * when it replays the published run. All other rows go to a folder of the reader's own.
 */
export async function saveRows(file: string, rows: Row[]): Promise<void> {
  if (isAbsolute(file) || file.includes("..") || !file.endsWith(".csv")) {
    throw new InputError("bad_file", `Give a file name such as my_run.csv, not "${file}".`);
  }
  const [first] = rows;
  if (!first) throw notSaved(file, "there are no rows.");
  if (rows.every(({ grade }) => grade === "error")) throw notSaved(file, `every question failed. ${first.why}`);

  const text = resultsCsv({ rows });
  const published = join(PUBLISHED, file);
  const isPublished = !SETTINGS.results && text === (await readIfPresent(published));
  const count = counted(rows.length, "row");
  if (isPublished || (await mayPublish(published, rows))) {
    if (!isPublished) await writeAtomically(published, text);
    return showCode(`This is the published result: ${shown(published)} (${count}).`, "text");
  }
  const own = join(ownFolder(first.model), file);
  await writeAtomically(own, text);
  showCode(`Saved ${count} in ${shown(own)}.\nThe published results are unchanged.`, "text");
}

async function mayPublish(path: string, rows: Row[]): Promise<boolean> {
  if (SETTINGS.isRecording) return true;
  if (!SETTINGS.isReplay || !rows.every(({ replayed }) => replayed)) return false;
  return existsSync(path) ? runOf(await readResults(path)) === runOf(rows) : usedOnlyPublishedReplies();
}

/** What was asked, and of whom. Another agent sends other requests, which shows in its count of tokens. */
function runOf(rows: Row[]): string {
  return JSON.stringify(
    rows.map(({ id, question, gold, model, inputTokens }) => [id, question, gold, model, inputTokens]),
  );
}

function notSaved(file: string, why: string): InputError {
  return new InputError("not_saved", `${file} was not saved, because ${why}`);
}

export function shown(path: string): string {
  return relative(ROOT, path).replaceAll("\\", "/");
}
