// Scores the trained model on the tables of a public benchmark that no prompt was tuned on, into results/trained/.
import { readFile } from "node:fs/promises";
import { showStatus } from "../../addons/cli/output.js";
import { textTable } from "../../addons/display/text-table.js";
import type { Solver } from "../../addons/evaluation/solver.js";
import { recorder } from "../../addons/models/recording.js";
import { writeAtomically } from "../../addons/storage/files.js";
import { InputError } from "../../engine/errors.js";
import type { Benchmark, Evaluation, Model, Question } from "../../index.js";
import { chooseModel, evaluate, loadQuestions, scoresCsv, solver, stage4Analyst } from "../../index.js";
import { HEADER, scoreCells } from "../scoreboard.js";

export async function benchAccuracy(format: Benchmark, folder: string, every: number, isQuick: boolean): Promise<void> {
  if (!Number.isInteger(every) || every < 1) throw new InputError("bad_flag", "--every needs a whole number from 1.");
  const tunedOn = (await readFile("results/tuned_on.txt", "utf8")).split(/\s+/);
  const untuned = (await loadQuestions(folder, { format })).filter(({ id }) => !tunedOn.includes(id));
  const questions = untuned.filter((_, index) => (isQuick ? index === 0 : index % every === 0));
  // The replies quote the benchmark, so they stay out of the repository. With them, a stopped run carries on.
  const record = recorder({ path: ".plainloop/benchmark-recordings.jsonl" });
  const model = await chooseModel({ model: isQuick ? "embedded:135m" : "embedded", record, onStatus: showStatus });
  const solve = solver((table) => stage4Analyst(model, table));
  const evaluation = await completeEvaluation(questions, solve, model);
  if (!isQuick) await writeAtomically(`results/trained/${format}.csv`, scoresCsv(evaluation));
  console.log(textTable(HEADER, [[format, "ask", ...scoreCells(evaluation.summary)]]));
}

/** An evaluation that stops early throws, so that part of a run is never published as the whole. */
export async function completeEvaluation(questions: Question[], solve: Solver, model: Model): Promise<Evaluation> {
  const evaluation = await evaluate({
    questions,
    solve,
    about: { model: model.name, settings: model.settings, agent: "analyst" },
    onProgress: ({ row, done, total }) => showStatus(`[${done}/${total}] ${row.id}: ${row.grade}`),
  });
  if (evaluation.stopped) throw new InputError(evaluation.stopped.kind, evaluation.stopped.reason);
  return evaluation;
}
