// `npm run bench -- NAME`: every benchmark. Each loads only when it is chosen, so that none weighs on another's figures.
import { Argument, Command } from "commander";
import { BENCHMARKS } from "../addons/benchmarks/formats.js";
import { runScript } from "./npm-flags.js";

const program = new Command("npm run bench --")
  .option("--quick", "a small trial, which shows that a benchmark works and saves nothing")
  .configureHelp({ showGlobalOptions: true });
const isQuick = (): boolean => program.opts().quick === true;

program
  .command("load")
  .description("loading and grouping a CSV file, beside pandas (PYTHON names a Python that has it)")
  .action(async () => (await import("./bench/load.js")).benchLoad(isQuick()));
program
  .command("loop")
  .description("the loop's own cost, beside Vercel's AI SDK")
  .action(async () => (await import("./bench/loop.js")).benchLoop(isQuick()));
program
  .command("sql [checkout]")
  .description("ordinary queries, alone or beside another built checkout")
  .action(async (checkout) => (await import("./bench/sql.js")).benchSql(checkout, isQuick()));
program
  .command("question <checkout>")
  .description("seconds a question on the embedded model, beside another built checkout")
  .action(async (checkout) => (await import("./bench/question.js")).benchQuestion(checkout, isQuick()));
program
  .command("accuracy")
  .description("the trained model's score on a public benchmark")
  .addArgument(new Argument("<format>").choices(Object.keys(BENCHMARKS)))
  .argument("<folder>", "the benchmark, laid out as in notes/benchmarks.md")
  .option("--every <n>", "ask only the first question of every n", Number, 1)
  .action(async (format, folder, { every }) =>
    (await import("./bench/accuracy.js")).benchAccuracy(format, folder, every, isQuick()),
  );

await runScript(program);
