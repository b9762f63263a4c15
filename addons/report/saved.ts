// Reads what `show` and `report` are pointed at. Nothing here changes a file.
import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../engine/errors.js";
import type { Answer } from "../../lib/answer.js";
import type { Evaluation } from "../../lib/evaluate.js";
import type { Row } from "../../lib/scores.js";
import type { Run } from "../../lib/types.js";
import { type Identity, readIdentity, trialKey } from "../evaluation/folder.js";
import { RESULTS_FILE, readResults } from "../evaluation/results-csv.js";
import { loadRun } from "../production/run-file.js";

/** Runs, an evaluation, or the path of a saved run, a folder of runs, an evaluation's folder or its CSV file. */
export type ReportSubject = string | Run | Run[] | Pick<Evaluation, "rows">;

export interface Saved {
  /** The file's or folder's own name, without the path to it. */
  name?: string;
  kind: "run" | "runs" | "evaluation";
  runs: (Run & Partial<Answer>)[];
  /** The grades, if the runs belong to an evaluation. */
  rows: Row[];
  identity?: Identity & { unasked?: number };
  /** What is wrong with each file that could not be read. */
  damaged: string[];
}

export async function savedFrom(subject: ReportSubject): Promise<Saved> {
  if (typeof subject === "string") return readSaved(subject);
  const { rows = [] } = Object(subject) as { rows?: Row[] };
  const runs = [subject].flat().filter((each): each is Run => Array.isArray(Object(each).steps));
  if (rows.length + runs.length === 0)
    throw new InputError("nothing_to_report", "Give a run, a list of runs, an evaluation with rows, or a path.");
  return { kind: runs.length === 0 ? "evaluation" : "runs", runs, rows, damaged: [] };
}

export async function readSaved(path: string): Promise<Saved> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError("no_file", `There is no run or evaluation at ${path}.`);
  const name = basename(resolve(path));
  const saved = stats.isDirectory() ? await readFolder(path) : await readFile(path);
  if (saved.runs.length + saved.rows.length > 0) return { name, ...saved };
  throw new InputError("no_file", `There are no runs in ${path}. ${saved.damaged[0] ?? ""}`.trim());
}

async function readFile(path: string): Promise<Saved> {
  const damaged: string[] = [];
  if (/\.csv$/i.test(path)) return { kind: "evaluation", runs: [], rows: await readResults(path), damaged };
  const run = await loadRun(path);
  const owner = evaluationOf(dirname(path));
  const rows = owner ? await readResults(owner).catch(noting(damaged)) : [];
  return { kind: "run", runs: [run], rows: rows.filter((row) => trialKey(row) === trialKey(run)), damaged };
}

async function readFolder(path: string): Promise<Saved> {
  const holdsRuns = [RESULTS_FILE, "runs"].some((name) => existsSync(join(path, name)));
  const folder = holdsRuns ? join(path, "runs") : path;
  const owner = evaluationOf(folder);
  const damaged: string[] = [];
  const [identity] = owner ? [await readIdentity(owner).catch(noting(damaged))].flat() : [];
  const rows = owner ? await readResults(owner).catch(noting(damaged)) : [];
  const runs: Run[] = [];
  for (const name of existsSync(folder) ? (await readdir(folder)).sort() : []) {
    if (name.endsWith(".json")) runs.push(...[await loadRun(join(folder, name)).catch(noting(damaged))].flat());
  }
  return { kind: rows.length > 0 ? "evaluation" : "runs", runs, rows, identity, damaged };
}

/** The evaluation that a folder of runs belongs to, if it belongs to one. */
function evaluationOf(folder: string): string | undefined {
  const parent = join(folder, "..");
  return basename(resolve(folder)) === "runs" && existsSync(join(parent, RESULTS_FILE)) ? parent : undefined;
}

/** A file that cannot be read is reported, and does not hide the others. One of a newer version is refused. */
function noting(damaged: string[]): (error: unknown) => never[] {
  return (error) => {
    if (!(error instanceof InputError) || error.kind === "newer_version") throw error;
    damaged.push(`${error.message} It was skipped.`);
    return [];
  };
}
