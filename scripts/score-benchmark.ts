// `npm run bench:accuracy -- FORMAT FOLDER`: scores stage 4's agent on a public benchmark, into results/.
import { Argument, Command } from "commander";
import { BENCHMARKS } from "../addons/benchmarks/formats.js";
import { textTable } from "../addons/display/text-table.js";
import { writeAtomically } from "../addons/storage/files.js";
import { type Benchmark, FULL_COACH, scoresCsv, solver, stage4Analyst } from "../index.js";
import { benchmarkModel, completeEvaluation, untunedQuestions } from "./benchmark-runs.js";
import { agentName, HEADER, scoreCells } from "./scoreboard.js";

interface Flags {
  every: number;
  coach: boolean;
}

async function score(format: Benchmark, folder: string, { every, coach }: Flags): Promise<void> {
  const model = await benchmarkModel();
  const questions = (await untunedQuestions(folder, format)).filter((_, index) => index % every === 0);
  const solve = solver((table) => stage4Analyst(model, table, coach && FULL_COACH));
  const evaluation = await completeEvaluation(questions, solve, model);
  const file = `${format}${coach ? "_coach" : ""}.csv`;
  await writeAtomically(`results/${file}`, scoresCsv(evaluation));
  console.log(textTable(HEADER, [[format, agentName(file), ...scoreCells(evaluation.summary)]]));
}

await new Command("npm run bench:accuracy --")
  .description("Scores stage 4's agent on the tables that it was not tuned on.")
  .addArgument(new Argument("<format>").choices(Object.keys(BENCHMARKS)))
  .argument("<folder>", "the benchmark, laid out as in notes/benchmarks.md")
  .option("--every <n>", "ask only the first question of every n", Number, 1)
  .option("--coach", "add the coach, as `plainloop ask` does", false)
  .action(score)
  .parseAsync();
