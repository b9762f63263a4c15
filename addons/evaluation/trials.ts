// A trial is one run of one question. An evaluation that asks each question k times has k trials for each.
import { type Evaluation, type Row, type Summary, summarise } from "../../lib/evaluate.js";
import type { Question } from "../../lib/grade.js";
import { questionsHash, readRun, type SavedRun } from "./folder.js";
import { type Grader, toRow } from "./row.js";

export interface Trial {
  question: Question;
  /** From 1. It is absent when each question is asked once. */
  repeat?: number;
  run?: SavedRun;
  row?: Row;
}

export interface Trials {
  questions: Question[];
  repeat: number;
  /** Every question once, then every question a second time, and so on. */
  trials: Trial[];
  damaged: string[];
}

/** Lists the trials, each with its saved run if the folder has one. */
export async function loadTrials(questions: Question[], repeat: number, folder?: string): Promise<Trials> {
  const trials: Trial[] = [];
  const damaged: string[] = [];
  for (let round = 1; round <= repeat; round++) {
    for (const question of questions) {
      const run = folder ? await readRun(folder, question.id, round, damaged) : undefined;
      trials.push({ question, run, ...(repeat > 1 && { repeat: round }) });
    }
  }
  return { questions, repeat, trials, damaged };
}

export async function gradeTrial(trial: Trial, run: SavedRun, grader?: Grader): Promise<Row> {
  const row = await toRow(trial.question, run, run.revision, grader);
  trial.row = trial.repeat ? { ...row, repeat: trial.repeat } : row;
  return trial.row;
}

export function scored({ questions, repeat, trials, damaged }: Trials): Evaluation {
  const rows = trials.flatMap(({ row }) => row ?? []);
  const unasked = trials.length - rows.length;
  return { rows, summary: summariseRepeats(rows, repeat), unasked, damaged, questionsHash: questionsHash(questions) };
}

/** Adds pass@k and pass^k, over the questions that have all their runs. */
export function summariseRepeats(rows: Row[], repeat: number): Summary {
  const byId = new Map<string, boolean[]>();
  for (const { id, grade } of rows) byId.set(id, [...(byId.get(id) ?? []), grade === "correct"]);
  const complete = [...byId.values()].filter((runs) => runs.length === repeat);
  const share = (passes: (runs: boolean[]) => boolean): number | undefined =>
    complete.length === 0 ? undefined : complete.filter(passes).length / complete.length;
  const passAtK = share((runs) => runs.includes(true));
  return { ...summarise(rows), repeat, passAtK, passAllK: share((runs) => !runs.includes(false)) };
}
