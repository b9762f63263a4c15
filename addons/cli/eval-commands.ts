import { type Command, Option } from "commander";
import { addModelFlags, addTableFlags, wholeFrom } from "./flags.js";

/** The commands that score an agent and look at the results. */
export function addEvaluationCommands(command: (usage: string, description: string) => Command): void {
  const evaluate = command(
    "eval <questions>",
    "score the agent on a JSON Lines file of questions; run it again to resume",
  )
    .requiredOption("--out <dir>", "where the scores and each question's run are saved")
    .addOption(
      new Option("--stage <n>", "whose agent: 3 reads the file as it is, with five tools")
        .choices(["3", "4"])
        .default("4"),
    )
    .addOption(
      new Option("--format <name>", "a public benchmark's layout and grading rule").choices([
        "databench",
        "dabench",
        "wtq",
      ]),
    )
    .option("--concurrency <n>", "questions in flight at once, for a hosted model", wholeFrom(1), 1)
    .option("--regrade", "grade the saved runs again, with no model")
    .action(async (questions, flags) => (await import("./eval.js")).evalCommand(questions, flags));

  command("compare <a> <b>", "compare two evaluations of the same questions (folders, or their CSV files)").action(
    async (a, b, flags) => (await import("./eval.js")).compareCommand(a, b, flags),
  );

  command("show <run>", "print a saved run, or the metrics of a folder of runs").action(async (path, flags) =>
    (await import("./show.js")).showCommand(path, flags),
  );

  addModelFlags(addTableFlags(evaluate));
}
