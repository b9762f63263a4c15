import { InputError } from "../../engine/errors.js";
import type { About, Evaluation, Row } from "../../lib/evaluate.js";
import { summarise } from "../../lib/evaluate.js";
import type { Attempt, Question } from "../../lib/questions.js";
import { codeRevision } from "../storage/revision.js";
import {
  checkSame,
  claimFolder,
  hashesOf,
  questionsHash,
  readIdentity,
  savedRows,
  saveRun,
  saveScores,
} from "./folder.js";
import { hitPassingOutage, withRetries } from "./retry.js";
import { gradedRow } from "./row.js";

export interface EvaluateOptions {
  questions: Question[];
  solve(question: Question): Promise<Attempt>;
  about: About;
  /** A folder to save in and resume from. Without it, nothing is written. */
  out?: string;
  concurrency?: number;
  /** Starts no more questions. Give `solve` the same signal to cancel those in flight. */
  signal?: AbortSignal;
  /** Called once a question is graded and saved. `done` counts those of an earlier sitting too. */
  onProgress?(progress: { row: Row; done: number; total: number }): void;
}

/** Failures that every later question would meet too. */
const LASTING = new Set(["quota", "auth", "download_failed", "needs_download", "no_runtime", "not_recorded"]);
/** After this many questions in a row have used up their retries, the outage is not passing. */
const MOST_OUTAGES = 2;
const CANCELLED = { kind: "aborted", reason: "The evaluation was cancelled." };

export async function evaluate(options: EvaluateOptions): Promise<Evaluation> {
  const { questions, solve, about, out, concurrency = 1, signal, onProgress } = options;
  if (!Number.isInteger(concurrency) || concurrency < 1) {
    throw new InputError("bad_option", `Concurrency must be a whole number from 1 up, not ${concurrency}.`);
  }
  const revision = codeRevision();
  const { rows, save } = out ? await resume(out, questions, about) : { rows: new Map<string, Row>(), save: undefined };
  const waiting = questions.filter(({ id }) => (rows.get(id)?.grade ?? "error") === "error");
  let done = questions.length - waiting.length;
  let outages = 0;
  let stopped: Evaluation["stopped"];

  async function ask(question: Question): Promise<void> {
    const run = await withRetries(() => solve(question), signal);
    if (run.stop === "aborted" || (signal?.aborted && hitPassingOutage(run))) {
      stopped ??= CANCELLED;
      return;
    }
    const row = gradedRow(question, run, revision);
    rows.set(question.id, row);
    await save?.({ ...run, id: question.id, revision });
    onProgress?.({ row, done: ++done, total: questions.length });

    outages = hitPassingOutage(run) ? outages + 1 : 0;
    if (run.failure && (LASTING.has(run.failure.kind) || outages >= MOST_OUTAGES)) {
      stopped ??= { ...run.failure, reason: run.reason };
    }
  }

  await forEach(waiting, concurrency, async (question) => {
    if (signal?.aborted) stopped ??= CANCELLED;
    if (!stopped) await ask(question);
  });
  return { ...scored(questions, rows), ...(stopped && { stopped }) };
}

export async function regrade(folder: string, questions: Question[]): Promise<Evaluation> {
  const saved = await readIdentity(folder);
  if (!saved) throw new InputError("missing_file", `${folder} holds no evaluation to regrade.`);
  const identity = { ...saved, hashes: await hashesOf(questions) };
  checkSame(folder, { ...saved, hashes: { ...saved.hashes, golds: identity.hashes.golds } }, identity);
  const evaluation = scored(questions, await savedRows(folder, questions));
  await saveScores(folder, identity, evaluation);
  return evaluation;
}

function scored(questions: Question[], byId: Map<string, Row>): Evaluation {
  const rows = questions.flatMap(({ id }) => byId.get(id) ?? []);
  return {
    rows,
    summary: summarise(rows),
    unasked: questions.length - rows.length,
    questionsHash: questionsHash(questions),
  };
}

interface Sitting {
  rows: Map<string, Row>;
  /** Saves a run, then the scores as `rows` now has them. */
  save(run: Parameters<typeof saveRun>[1]): Promise<void>;
}

async function resume(folder: string, questions: Question[], about: About): Promise<Sitting> {
  const identity = { ...about, hashes: await hashesOf(questions) };
  await claimFolder(folder, identity);
  const rows = await savedRows(folder, questions);
  // One write at a time, or older scores could land on top of newer ones.
  let written = saveScores(folder, identity, scored(questions, rows));
  await written;
  return {
    rows,
    async save(run) {
      await saveRun(folder, run);
      written = written.then(() => saveScores(folder, identity, scored(questions, rows)));
      await written;
    },
  };
}

/** Works on several items at once. After an exception it starts no more, but lets those in flight finish. */
async function forEach<Item>(items: Item[], concurrency: number, work: (item: Item) => Promise<void>): Promise<void> {
  const queue = items.values();
  const thrown: unknown[] = [];
  const worker = async (): Promise<void> => {
    for (const item of queue) if (thrown.length === 0) await work(item).catch((error) => thrown.push(error));
  };
  await Promise.all(items.slice(0, concurrency).map(worker));
  if (thrown.length > 0) throw thrown[0];
}
