// A folder of results. The saved runs are the record; results.csv and the scores are rebuilt from them.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../engine/errors.js";
import type { About, Evaluation, Row } from "../../lib/evaluate.js";
import type { Attempt, Question } from "../../lib/questions.js";
import { readStored, writeAtomically, writeStored } from "../storage/files.js";
import { RESULTS_FILE, resultsCsv } from "./results-csv.js";
import { gradedRow } from "./row.js";

const SUMMARY_FILE = "summary.json";

/** What a score rests on. The hashes are SHA-256. */
export interface Identity extends About {
  hashes: { questions: string; golds: string; tables: string };
}

type SavedRun = Attempt & { id: string; revision: string };

function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

export function questionsHash(questions: Question[]): string {
  return sha256(JSON.stringify(questions.map(({ id, question, duplicates }) => [id, question, duplicates])));
}

/** Hashes content and never paths, so the files can move. */
export async function hashesOf(questions: Question[]): Promise<Identity["hashes"]> {
  const tables = new Map<string, string>();
  for (const { table } of questions) if (!tables.has(table)) tables.set(table, sha256(await readFile(table)));
  const hash = (part: (question: Question) => unknown): string => sha256(JSON.stringify(questions.map(part)));
  return {
    questions: questionsHash(questions),
    golds: hash(({ category, answer, official }) => [category, answer, official]),
    tables: hash(({ table }) => tables.get(table)),
  };
}

export async function readIdentity(folder: string): Promise<Identity | undefined> {
  const path = join(folder, SUMMARY_FILE);
  const saved = await readStored<Identity & { version: 1 }>(path, "summary of an evaluation");
  if (!saved) return undefined;
  if (!saved.hashes) throw new InputError("bad_file", `${path} is not a summary of an evaluation.`);
  return { model: saved.model, settings: saved.settings, agent: saved.agent, hashes: saved.hashes };
}

/** Refuses anything that would put two different things under one score. */
export function checkSame(folder: string, saved: Identity, now: Identity): void {
  const refuse = (what: string, advice = "Use a new folder."): never => {
    throw new InputError("mixed_results", `${folder} holds results for ${what}. ${advice}`);
  };
  for (const part of ["model", "settings", "agent"] as const) {
    const [before, after] = [saved[part], now[part]].map((value) => JSON.stringify(value));
    if (!isDeepStrictEqual(saved[part], JSON.parse(String(after)))) refuse(`the ${part} ${before}, not ${after}`);
  }
  if (saved.hashes.questions !== now.hashes.questions) refuse("other questions");
  if (saved.hashes.tables !== now.hashes.tables) refuse("other tables");
  if (saved.hashes.golds !== now.hashes.golds) refuse("other golds or categories", "Regrade it, or use a new folder.");
}

/** Makes the folder, or checks that the one there is this evaluation's own. */
export async function claimFolder(folder: string, identity: Identity): Promise<void> {
  await mkdir(folder, { recursive: true }).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError("bad_folder", `${folder} cannot be used as a folder (${code}).`);
  });
  const saved = await readIdentity(folder);
  if (saved) return checkSame(folder, saved, identity);
  const stray = [RESULTS_FILE, "runs"].find((name) => existsSync(join(folder, name)));
  if (stray) throw new InputError("mixed_results", `${folder} has ${stray} but no ${SUMMARY_FILE}. Use a new folder.`);
}

/** An id is never a path: its safe characters make the name readable, and its hash makes it unique. */
function runPath(folder: string, id: string): string {
  return join(folder, "runs", `${id.replace(/[^\w-]/g, "_").slice(0, 40)}-${sha256(id).slice(0, 12)}.json`);
}

export function saveRun(folder: string, run: SavedRun): Promise<void> {
  return writeStored(runPath(folder, run.id), run);
}

/** The saved runs, graded afresh, by question id. */
export async function savedRows(folder: string, questions: Question[]): Promise<Map<string, Row>> {
  const rows = new Map<string, Row>();
  for (const question of questions) {
    const run = await readStored<SavedRun>(runPath(folder, question.id), "saved run");
    if (run) rows.set(question.id, gradedRow(question, run, run.revision));
  }
  return rows;
}

/** The summary goes first: a folder that has one can always be resumed. */
export async function saveScores(folder: string, identity: Identity, evaluation: Evaluation): Promise<void> {
  const revisions = [...new Set(evaluation.rows.map((row) => row.revision))];
  const summary = { version: 1, ...evaluation.summary, unasked: evaluation.unasked, ...identity, revisions };
  await writeStored(join(folder, SUMMARY_FILE), summary);
  await writeAtomically(join(folder, RESULTS_FILE), resultsCsv(evaluation));
}
