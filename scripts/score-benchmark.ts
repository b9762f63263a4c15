// `npm run bench:accuracy -- FORMAT FOLDER`: scores the course's agent on a public benchmark, into results/FORMAT.csv.
import { Argument, Command } from "commander";
import { BENCHMARKS } from "../addons/benchmarks/formats.js";
import { showStatus } from "../addons/cli/output.js";
import { textTable } from "../addons/display/text-table.js";
import { writeAtomically } from "../addons/storage/files.js";
import { type Benchmark, evaluate, scoresCsv, solver, stage4Analyst } from "../index.js";
import { benchmarkModel, untunedQuestions } from "./benchmark-runs.js";
import { HEADER, scoreCells } from "./scoreboard.js";

async function score(format: Benchmark, folder: string, { every }: { every: number }): Promise<void> {
  const model = await benchmarkModel();
  const evaluation = await evaluate({
    questions: (await untunedQuestions(folder, format)).filter((_, index) => index % every === 0),
    solve: solver((table) => stage4Analyst(model, table, false)),
    about: { model: model.name, settings: model.settings, agent: "stage 4" },
    onProgress: ({ row, done, total }) => showStatus(`[${done}/${total}] ${row.id}: ${row.grade}`),
  });
  if (evaluation.stopped) throw new Error(evaluation.stopped.reason);
  await writeAtomically(`results/${format}.csv`, scoresCsv(evaluation));
  console.log(textTable(HEADER, [[format, "stage 4", ...scoreCells(evaluation.summary)]]));
}

await new Command("npm run bench:accuracy --")
  .description("Scores stage 4's agent, with no coach, on the tables that it was not tuned on.")
  .addArgument(new Argument("<format>").choices(Object.keys(BENCHMARKS)))
  .argument("<folder>", "the benchmark, laid out as in notes/benchmarks.md")
  .option("--every <n>", "ask only the first question of every n", Number, 1)
  .action(score)
  .parseAsync();
