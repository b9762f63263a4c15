import { type Command, Option } from "commander";
import { addModelFlags, addTableFlags, share, wholeFrom } from "./flags.js";

/** The commands that score an agent and look at the results. */
export function addEvaluationCommands(command: (usage: string, description: string) => Command): void {
  const agent = new Option(
    "--agent <file>",
    "a JavaScript or TypeScript module whose default export answers a question, in place of the analyst",
  );
  const evaluate = command(
    "eval <questions>",
    "score the analyst, or your own agent, on a JSON Lines file of questions",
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
    .option("--repeat <n>", "ask each question n times, and report pass@k and pass^k", wholeFrom(1))
    .option("--min-score <share>", "exit with 1 if the share of correct answers is lower, such as 0.8", share)
    .addOption(agent)
    .option("--resume", "reuse the folder's answers, and ask only the rest")
    .option("--no-resume", "set aside whatever the folder holds, and ask every question")
    .option("--regrade", "grade the saved runs again, with no model")
    .action(async (questions, flags) => (await import("./eval.js")).evalCommand(questions, flags));

  command("compare <a> <b>", "compare two evaluations (folders or CSV files) on the questions that they share")
    .option("--fail-on-drop", "exit with 1 if B is significantly worse than A (p < 0.05)")
    .action(async (a, b, flags) => (await import("./eval.js")).compareCommand(a, b, flags));

  command("show <run>", "print a saved run, or the grades and metrics of a folder of runs").action(
    async (path, flags) => (await import("./show.js")).showCommand(path, flags),
  );

  // Your own agent would never see the analyst's flags, so giving both is a mistake. Only the deadline applies to it.
  const common = evaluate.options.length;
  const analystFlags = addModelFlags(addTableFlags(evaluate)).options.slice(common);
  agent.conflicts(["stage", ...analystFlags.map((flag) => flag.attributeName()).filter((name) => name !== "deadline")]);
}
