// `npm run bench:accuracy -- FORMAT FOLDER`: scores the embedded model on a public benchmark, into results/FORMAT.csv.
import { existsSync } from "node:fs";
import { Argument, Command } from "commander";
import { BENCHMARKS } from "../addons/benchmarks/formats.js";
import { showStatus } from "../addons/cli/output.js";
import { inShapeOrder } from "../addons/coach/shape.js";
import { textTable } from "../addons/display/text-table.js";
import { questionsHash } from "../addons/evaluation/folder.js";
import type { Benchmark } from "../addons/evaluation/index.js";
import { recorder } from "../addons/models/recording.js";
import { writeAtomically } from "../addons/storage/files.js";
import { chooseModel, evaluate, loadQuestions, readResults, scoresCsv, solver, stage4Analyst } from "../index.js";
import { summarise } from "../lib/evaluate.js";
import { HEADER, scoreCells } from "./scoreboard.js";

async function score(format: Benchmark, folder: string): Promise<void> {
  const file = `results/${format}.csv`;
  const rows = existsSync(file) ? (await readResults(file)).filter(({ grade }) => grade !== "error") : [];
  // The replies quote the benchmark, so they stay out of the repository.
  const record = recorder({ path: ".plainloop/benchmark-recordings.jsonl" });
  const model = await chooseModel({ model: "embedded", record, onStatus: showStatus });
  const solve = solver((table) => stage4Analyst(model, table));
  const about = { model: model.name, settings: model.settings, agent: "stage 4" };

  const questions = await loadQuestions(folder, { format });
  const hash = questionsHash(questions);
  if (rows.some((row) => row.questionsHash !== hash)) {
    throw new Error(`${file} holds scores for other questions, or does not say for which. Delete it to start again.`);
  }
  const waiting = questions.filter(({ id }) => !rows.some((row) => row.id === id));
  for (const question of inShapeOrder(waiting)) {
    const evaluation = await evaluate({ questions: [question], solve, about });
    if (evaluation.stopped) throw new Error(evaluation.stopped.reason);
    rows.push(...evaluation.rows.map((row) => ({ ...row, questionsHash: hash })));
    await writeAtomically(file, scoresCsv({ rows: rows.toSorted((a, b) => a.id.localeCompare(b.id)) }));
    showStatus(`[${rows.length}/${questions.length}] ${question.id}: ${rows.at(-1)?.grade}`);
  }
  console.log(textTable(HEADER, [[format, "stage 4", ...scoreCells(summarise(rows))]]));
}

await new Command("npm run bench:accuracy --")
  .description("Asks the questions that results/FORMAT.csv lacks. Delete that file after a change to the agent.")
  .addArgument(new Argument("<format>").choices(Object.keys(BENCHMARKS)))
  .argument("<folder>", "the benchmark, laid out as in notes/benchmarks.md")
  .action(score)
  .parseAsync();
