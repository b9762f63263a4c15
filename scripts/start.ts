// `npm start`: executes the notebooks in the real kernel, then prints the scoreboard.
import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { Command } from "commander";
import pLimit from "p-limit";
import { ROOT } from "../addons/storage/revision.js";
import { addModelFlags } from "./notebooks/model-flags.js";
import { type Flags, type Plan, planRun, stagesIn } from "./notebooks/plan.js";
import { createReporter, describeFailure } from "./notebooks/report.js";
import { CellError, runNotebook } from "./notebooks/run.js";
import { writeStageFile } from "./notebooks/stage-file.js";
import { runScript } from "./npm-flags.js";

const program = addModelFlags(new Command("npm start --"))
  .description("Executes the notebooks, saves their outputs and prints the scores. By default, replies are replayed.")
  .argument("[notebooks...]", "paths, in my_course/ too, or the start of a name such as 03 (default: the four stages)")
  .option("--all", "also run the extra lessons in notebooks/extras")
  .option("--twice", "run each cell twice, and fail if its second output differs")
  .option("--record", "for maintainers: record the missing replies, and rewrite the published results")
  .addHelpText("after", "\nA live run writes to results/live/<model>, and leaves the published files as they are.")
  .action(start);

async function start(names: string[], flags: Flags): Promise<void> {
  const plan = planRun(ROOT, names, flags);
  // All of them, and first, as a stage imports the files of the stages before it.
  for (const stage of stagesIn(ROOT)) await writeStageFile(stage);
  const where = relative(".", plan.resultsDir);
  console.log(plan.env.PLAINLOOP_RESULTS ? `Running live. Results go to ${where}.` : "Running from recorded replies.");
  if (plan.env.PLAINLOOP_RESULTS && existsSync(join(plan.resultsDir, "recordings.jsonl")))
    console.log("It continues from the replies saved there. Delete the folder to start again.");
  if (!(await runAll(plan, flags))) {
    process.exitCode = 1;
  } else if (names.length === 0) {
    const { printScoreboard } = await import("./scoreboard.js");
    console.log();
    await printScoreboard(plan.resultsDir);
  }
}

/** Runs every notebook, even after one has failed, as each stands alone. True if all succeeded. */
async function runAll({ notebooks, env, kernels }: Plan, { twice }: Flags): Promise<boolean> {
  const reporter = createReporter(process.stdout);
  const outcomes = await pLimit(kernels).map(notebooks, async ({ path, saveAs }) => {
    const name = basename(path, ".ipynb");
    const started = performance.now();
    try {
      await runNotebook(path, { saveAs, env, twice, onProgress: (progress) => reporter.update(name, progress) });
      reporter.finish(name, `ok      ${name} (${Math.round((performance.now() - started) / 1000)} s)`);
      return true;
    } catch (error) {
      const text = error instanceof CellError ? describeFailure(relative(".", path), error) : (error as Error).message;
      reporter.finish(name, `FAILED  ${text}`);
      return false;
    }
  });
  return outcomes.every(Boolean);
}

await runScript(program);
