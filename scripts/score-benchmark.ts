// `npm run bench:accuracy -- FORMAT FOLDER`: scores the trained model on a public benchmark, into results/trained/.
import { Argument, Command } from "commander";
import { BENCHMARKS } from "../addons/benchmarks/formats.js";
import { textTable } from "../addons/display/text-table.js";
import { writeAtomically } from "../addons/storage/files.js";
import { type Benchmark, scoresCsv, solver, stage4Analyst } from "../index.js";
import { benchmarkModel, completeEvaluation, untunedQuestions } from "./benchmark-runs.js";
import { HEADER, scoreCells } from "./scoreboard.js";

interface Flags {
  every: number;
}

async function score(format: Benchmark, folder: string, { every }: Flags): Promise<void> {
  const model = await benchmarkModel();
  const questions = (await untunedQuestions(folder, format)).filter((_, index) => index % every === 0);
  const solve = solver((table) => stage4Analyst(model, table));
  const evaluation = await completeEvaluation(questions, solve, model);
  await writeAtomically(`results/trained/${format}.csv`, scoresCsv(evaluation));
  console.log(textTable(HEADER, [[format, "ask", ...scoreCells(evaluation.summary)]]));
}

await new Command("npm run bench:accuracy --")
  .description("Scores the trained model on the tables that no prompt was tuned on.")
  .addArgument(new Argument("<format>").choices(Object.keys(BENCHMARKS)))
  .argument("<folder>", "the benchmark, laid out as in notes/benchmarks.md")
  .option("--every <n>", "ask only the first question of every n", Number, 1)
  .action(score)
  .parseAsync();
