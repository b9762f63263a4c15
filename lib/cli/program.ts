import { Command, Option } from "commander";
import { packageVersion } from "../revision.js";
import { addModelFlags, addTableFlags, wholeFrom } from "./flags.js";

/** The commands and their flags. Each command's code loads only when it runs, which keeps `query` quick to start. */
export function program(): Command {
  const root = new Command("plainloop")
    .description("Ask questions of a spreadsheet, and measure how well they are answered.")
    .version(packageVersion())
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  const command = (usage: string, description: string): Command =>
    root.command(usage).description(description).option("--json", "print one JSON value; progress goes to stderr");

  const ask = command("ask <file> <question>", "answer a question about a table")
    .option("--save <path>", "keep the whole run, for `plainloop show`")
    .action(async (file, question, flags) => (await import("./ask.js")).askCommand(file, question, flags));

  const chat = command("chat <file>", "ask question after question, with follow-ups")
    .option("--conversation <id>", "the conversation to start or carry on (default: one for each file)")
    .action(async (file, flags) => (await import("./chat.js")).chatCommand(file, flags));

  const query = command("query <file> <sql>", 'run one SELECT on a table, which is called "data"').action(
    async (file, sql, flags) => (await import("./tables.js")).queryCommand(file, sql, flags),
  );

  const profile = command("profile <file>", "show a table's columns, and what was found while reading it").action(
    async (file, flags) => (await import("./tables.js")).profileCommand(file, flags),
  );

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

  command("download [model]", "fetch the embedded model ahead of its first use").action(async (model, flags) =>
    (await import("./open-model.js")).downloadCommand(model, flags),
  );

  for (const reader of [ask, chat, query, profile, evaluate]) addTableFlags(reader);
  for (const asker of [ask, chat, evaluate]) addModelFlags(asker);
  return root;
}
