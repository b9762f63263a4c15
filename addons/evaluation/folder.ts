// A folder of results. The saved runs are the record; results.csv and the scores are rebuilt from them.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../engine/errors.js";
import { type Evaluation, trialsOf } from "../../lib/evaluate.js";
import type { Question } from "../../lib/grade.js";
import type { Run } from "../../lib/types.js";
import { makePrivateFolder, readStored, writeAtomically, writeStored } from "../storage/files.js";
import { isLocked, withLock } from "../storage/lock.js";
import { migrated } from "../storage/migrate.js";
import { RunOutline } from "./attempt.js";
import { RESULTS_FILE, resultsCsv } from "./results-csv.js";

const SUMMARY_FILE = "summary.json";
/** What the summary describes. */
const RECORDS = [RESULTS_FILE, "runs"];

/** What is being scored. One folder of results holds one of these. */
export interface About {
  model: string;
  settings: Run["settings"];
  /** The agent's name and options. */
  agent: string;
}

/** What a score rests on. The hashes are SHA-256. */
export interface Identity extends About {
  hashes: { questions: string; golds: string; tables: string };
  ownGrader?: boolean;
}

type SavedIdentity = Identity & { version: 1; repeat?: number; unasked?: number };

/** `repeat` is absent from a question's first run, and `instructionsHash` when the instructions were not declared. */
export type SavedRun = Run & {
  id: string;
  repeat?: number;
  revision: string;
  instructionsHash?: string;
  fingerprint?: string;
};

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

export function questionsHash(questions: Question[]): string {
  const wording = ({ id, question, duplicates, metadata }: Question): unknown[] =>
    metadata ? [id, question, duplicates, metadata] : [id, question, duplicates];
  return sha256(JSON.stringify(questions.map(wording)));
}

/** Hashes content and never paths, so the files can move. */
export async function hashesOf(questions: Question[]): Promise<Identity["hashes"]> {
  if (new Set(questions.map(({ id }) => id)).size < questions.length) {
    throw new InputError("bad_questions", "Two questions have the same id, so their runs cannot both be saved.");
  }
  const tables = new Map<string, string>();
  for (const { table } of questions) if (table && !tables.has(table)) tables.set(table, sha256(await readFile(table)));
  const hash = (part: (question: Question) => unknown): string => sha256(JSON.stringify(questions.map(part)));
  return {
    questions: questionsHash(questions),
    golds: hash(({ category, answer, official }) => [category, answer, official]),
    tables: hash(({ table }) => tables.get(table)),
  };
}

export async function readIdentity(folder: string): Promise<SavedIdentity | undefined> {
  const path = join(folder, SUMMARY_FILE);
  if (!existsSync(path)) return undefined;
  const saved = await readStored<SavedIdentity>(path, "summary of an evaluation");
  if (saved && !saved.hashes) throw new InputError("bad_file", `${path} is not a summary of an evaluation.`);
  return saved;
}

/** Refuses anything that would put two different things under one score. */
export function checkSame(folder: string, saved: Identity, now: Identity, usualAdvice = "Use a new folder."): void {
  const refuse = (what: string, advice = usualAdvice): never => {
    throw new InputError("mixed_results", `${folder} holds results for ${what}. ${advice}`);
  };
  for (const part of ["model", "settings", "agent"] as const) {
    const [before, after] = [saved[part], now[part]].map((value) => JSON.stringify(value));
    if (!isDeepStrictEqual(saved[part], JSON.parse(String(after)))) refuse(`the ${part} ${before}, not ${after}`);
  }
  if (saved.hashes.questions !== now.hashes.questions) refuse("other questions");
  if (saved.hashes.tables !== now.hashes.tables) refuse("other tables");
  if (saved.hashes.golds !== now.hashes.golds) refuse("other golds or categories", "Regrade it, or use a new folder.");
  if (saved.ownGrader && !now.ownGrader)
    refuse("your own grader", "Give a grader again (with --agent, or as `grade`).");
}

/** Makes the folder if need be, and lets one process at a time work in it. */
export async function withFolder<T>(
  folder: string,
  { signal, onStatus }: { signal?: AbortSignal; onStatus?(status: string): void },
  work: () => Promise<T>,
): Promise<T> {
  await makePrivateFolder(folder).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError("bad_folder", `${folder} cannot be used as a folder (${code}).`);
  });
  const lock = join(folder, SUMMARY_FILE);
  const isBusy = await isLocked(lock);
  if (isBusy) onStatus?.(`Waiting for another evaluation to finish with ${folder}.`);
  return withLock(lock, work, isBusy ? signal : undefined);
}

/** The identity of the evaluation in a folder, if there is one. Someone else's files are never written over. */
export async function ownIdentity(folder: string): Promise<SavedIdentity | undefined> {
  const saved = await readIdentity(folder);
  const stray = RECORDS.find((name) => existsSync(join(folder, name)));
  if (saved || !stray) return saved;
  throw new InputError("mixed_results", `${folder} has ${stray} but no ${SUMMARY_FILE}. Use a new folder.`);
}

/** Moves the evaluation into a numbered folder of its own, and gives that folder's path. */
export async function setAside(folder: string): Promise<string> {
  let number = 1;
  while (existsSync(join(folder, "earlier", String(number)))) number++;
  const target = join(folder, "earlier", String(number));
  await makePrivateFolder(target);
  // Copied, so that after a kill at any point both folders have their summary.
  await copyFile(join(folder, SUMMARY_FILE), join(target, SUMMARY_FILE));
  for (const name of RECORDS) if (existsSync(join(folder, name))) await rename(join(folder, name), join(target, name));
  return target;
}

/** An id is never a path: its safe characters make the name readable, and its hash makes it unique. */
export function runPath(folder: string, id: string, repeat = 1): string {
  const name = `${id.replace(/[^\w-]/g, "_").slice(0, 40)}-${sha256(id).slice(0, 12)}`;
  return join(folder, "runs", repeat === 1 ? `${name}.json` : `${name}-${repeat}.json`);
}

/** The same for a run and its row. */
export function trialKey({ id, repeat = 1 }: { id?: string; repeat?: number }): string {
  return `${repeat} ${id}`;
}

export interface SavedRuns {
  /** By `trialKey`. */
  runs: Map<string, SavedRun>;
  repeat: number;
  damaged: string[];
}

export async function readRuns(questions: Question[], times: number, folder: string): Promise<SavedRuns> {
  const saved: SavedRuns = { runs: new Map(), repeat: times, damaged: [] };
  for (const { question, repeat = 1 } of trialsOf(questions, times)) {
    const run = await readRun(folder, question.id, repeat, saved.damaged);
    if (run) saved.runs.set(trialKey({ id: question.id, repeat }), { ...run, id: question.id });
  }
  return saved;
}

/** A saved run, if there is one. A damaged file is reported and renamed, so that a new run does not overwrite it. */
async function readRun(folder: string, id: string, repeat: number, damaged: string[]): Promise<SavedRun | undefined> {
  const path = runPath(folder, id, repeat);
  try {
    const run = await readStored<SavedRun>(path, "saved run");
    if (!run || RunOutline.safeParse(run).success) return run && migrated(run);
    throw new InputError("bad_file", `${path} is not a saved run: parts of it are missing.`);
  } catch (error) {
    if (!(error instanceof InputError && error.kind === "bad_file")) throw error;
    await rename(path, `${path}.damaged`);
    damaged.push(`${error.message} Its name now ends in .damaged, and question ${id} needs a new run.`);
    return undefined;
  }
}

/** The summary goes first: a folder that has one can always be resumed. */
export async function saveScores(folder: string, identity: Identity, evaluation: Evaluation): Promise<void> {
  const revisions = [...new Set(evaluation.rows.map((row) => row.revision))];
  const summary = { version: 1, ...evaluation.summary, unasked: evaluation.unasked, ...identity, revisions };
  await writeStored(join(folder, SUMMARY_FILE), summary);
  await writeAtomically(join(folder, RESULTS_FILE), resultsCsv(evaluation));
}
