// What the scripts that run the embedded model on public benchmarks share.
import { readFile } from "node:fs/promises";
import { showStatus } from "../addons/cli/output.js";
import type { Solver } from "../addons/evaluation/solver.js";
import { recorder } from "../addons/models/recording.js";
import type { Benchmark, Evaluation, Model, Question } from "../index.js";
import { chooseModel, evaluate, loadQuestions } from "../index.js";

/** The replies quote the benchmark, so they stay out of the repository. With them, a stopped run carries on. */
export function benchmarkModel(): Promise<Model> {
  const record = recorder({ path: ".plainloop/benchmark-recordings.jsonl" });
  return chooseModel({ model: "embedded", record, onStatus: showStatus });
}

/** The questions about tables that were never read while the prompt was tuned. */
export async function untunedQuestions(folder: string, format: Benchmark): Promise<Question[]> {
  const tunedOn = (await readFile("results/tuned_on.txt", "utf8")).split(/\s+/);
  return (await loadQuestions(folder, { format })).filter(({ id }) => !tunedOn.includes(id));
}

/** An evaluation that stops early throws, so that part of a run is never published as the whole. */
export async function completeEvaluation(questions: Question[], solve: Solver, model: Model): Promise<Evaluation> {
  const evaluation = await evaluate({
    questions,
    solve,
    about: { model: model.name, settings: model.settings, agent: "analyst" },
    onProgress: ({ row, done, total }) => showStatus(`[${done}/${total}] ${row.id}: ${row.grade}`),
  });
  if (evaluation.stopped) throw new Error(evaluation.stopped.reason);
  return evaluation;
}
