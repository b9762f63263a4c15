// What the scripts that run the embedded model on public benchmarks share.
import { readFile } from "node:fs/promises";
import { showStatus } from "../addons/cli/output.js";
import { recorder } from "../addons/models/recording.js";
import { type Benchmark, chooseModel, loadQuestions, type Model, type Question } from "../index.js";

/** The replies quote the benchmark, so they stay out of the repository. With them, a stopped run carries on. */
export function benchmarkModel(): Promise<Model> {
  const record = recorder({ path: ".plainloop/benchmark-recordings.jsonl", alsoFrom: "results/recordings.jsonl" });
  return chooseModel({ model: "embedded", record, onStatus: showStatus });
}

/** The questions about tables that were never read while the prompt or the coach was tuned. */
export async function untunedQuestions(folder: string, format: Benchmark): Promise<Question[]> {
  const tunedOn = (await readFile("results/tuned_on.txt", "utf8")).split(/\s+/);
  return (await loadQuestions(folder, { format })).filter(({ id }) => !tunedOn.includes(id));
}
