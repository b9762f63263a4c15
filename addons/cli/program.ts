import { Command } from "commander";
import { packageVersion } from "../storage/revision.js";
import { addEvaluationCommands } from "./eval-commands.js";
import { addEngineFlags, addModelFlags, addTableFlags, csvFlag } from "./flags.js";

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
    .option("--html <file>", "also write the answer as a web page, with its table, chart, query and notes")
    .addOption(csvFlag())
    .action(async (file, question, flags) => (await import("./ask.js")).askCommand(file, question, flags));

  const chat = command("chat <file>", "ask question after question, with follow-ups")
    .option("--conversation <id>", "the conversation to start or carry on (default: one for each file)")
    .option("--html <file>", "also write the answers as a web page, which is updated after each")
    .action(async (file, flags) => (await import("./chat.js")).chatCommand(file, flags));

  const query = command("query <file> <sql>", 'run one SELECT on a table, which is called "data"')
    .addOption(csvFlag())
    .action(async (file, sql, flags) => (await import("./tables.js")).queryCommand(file, sql, flags));

  const profile = command("profile <file>", "show a table's columns, and what was found while reading it").action(
    async (file, flags) => (await import("./tables.js")).profileCommand(file, flags),
  );

  addEvaluationCommands(command);
  command(
    "report <path> [other]",
    "write a web page about a saved run or an evaluation, or about what changed in OTHER",
  )
    .requiredOption("--out <file>", "the page, such as report.html")
    .action(async (path, other, flags) => (await import("./show.js")).reportCommand(path, other, flags));

  const mcp = command("mcp <file>", "serve the analyst's tools for a table over MCP, on stdin and stdout").action(
    async (file, flags) => (await import("./mcp.js")).mcpCommand(file, flags),
  );

  command("download [model]", "fetch the embedded model ahead of its first use").action(async (model, flags) =>
    (await import("./download.js")).downloadCommand(model, flags),
  );

  for (const reader of [ask, chat, query, profile, mcp]) addEngineFlags(addTableFlags(reader));
  for (const asker of [ask, chat]) addModelFlags(asker);
  return root;
}
