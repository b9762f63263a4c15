// `npm run validate -- [ADAPTER]`: asks the validation questions live, with no threshold, and prints what each threshold would give.

import { isDeepStrictEqual } from "node:util";
import { Command } from "commander";
import Papa from "papaparse";
import { answerOf } from "../addons/analyst/index.js";
import { showStatus } from "../addons/cli/output.js";
import { textTable } from "../addons/display/text-table.js";
import { embeddedModel } from "../addons/models/embedded/index.js";
import { findWeights, type Weights, withAdapter } from "../addons/models/embedded/weights.js";
import { recorder } from "../addons/models/recording.js";
import { writeAtomically } from "../addons/storage/files.js";
import { ask, grade, type Message, type Model, runAgent, stage4Analyst } from "../index.js";
import type { Gold } from "../lib/grade.js";
import { callsOf } from "../lib/run.js";
import { exampleFiles, readSections } from "./examples.js";
import { playSection, readToolSet, toolSetAgent } from "./runs.js";
import { type Checked, thresholdTable } from "./thresholds.js";

/** The gold of a question is what its example's own calls come to. */
async function* tableQuestions(path: string, model: Model): AsyncGenerator<Checked> {
  for (const section of await readSections(path)) {
    const analyst = { ...stage4Analyst(model, section.table), minConfidence: 0 };
    let last: Message[] = [];
    for (const { example, run } of await playSection(section, stage4Analyst)) {
      const { kind, question } = example;
      const { value } = answerOf(run);
      const answer = await ask(analyst, question, { history: kind === "follow-up" ? last : [] });
      last = answer.messages;
      const verdict = grade({ question, answer: value as Gold }, answer);
      const calls = callsOf(answer).map(({ args }) => Object.values(Object(args)).join(" "));
      const { declined, confidence } = answer;
      yield {
        kind,
        question,
        calls: calls.join("\n"),
        answerable: value !== null,
        grade: verdict.grade,
        declined,
        confidence,
      };
    }
  }
}

/** A run is right if it makes exactly the example's calls, in any letter case, and then answers. */
async function* toolQuestions(path: string, model: Model): AsyncGenerator<Checked> {
  const set = readToolSet(path);
  const comparable = (calls: { tool: string; args: unknown }[]): unknown =>
    JSON.parse(JSON.stringify(calls.map(({ tool, args }) => [tool, args])).toLowerCase());
  for (const example of set.examples) {
    const agent = { ...toolSetAgent(set, example), model, limits: { maxSteps: 3, deadlineMs: 600_000 } };
    const run = await runAgent(agent, example.question);
    const made = comparable(callsOf(run));
    const grade = run.stop === "answered" && isDeepStrictEqual(made, comparable(example.calls)) ? "correct" : "wrong";
    yield {
      kind: "tools",
      question: example.question,
      calls: JSON.stringify(made),
      answerable: true,
      grade,
      declined: false,
    };
  }
}

async function validate(given: string[], flags: { model: string; adapter?: string; out: string }): Promise<void> {
  const found = findWeights(flags.model) as Weights;
  const weights = flags.adapter ? withAdapter(found, flags.adapter) : found;
  const model = embeddedModel(weights, { record: recorder({ path: ".plainloop/validation-recordings.jsonl" }) });
  const rows: Checked[] = [];
  for (const path of given.length > 0 ? given : exampleFiles("validation")) {
    for await (const row of (path.endsWith(".json") ? toolQuestions : tableQuestions)(path, model)) {
      rows.push(row);
      showStatus(`${row.grade} ${row.confidence?.toFixed(2) ?? ""} ${row.kind}: ${row.question} -> ${row.calls}`);
    }
  }
  await writeAtomically(
    flags.out,
    `${Papa.unparse(
      rows.map((row) => ({ ...row, model: model.name })),
      { newline: "\n" },
    )}\n`,
  );
  const [header = [], ...body] = thresholdTable(rows);
  if (rows.some(({ kind }) => kind !== "tools")) console.log(textTable(header.map(String), body));
  const right = rows.filter(({ grade }) => grade === "correct").length;
  console.log(`With no threshold, ${right} of ${rows.length} are correct. Every answer is in ${flags.out}.`);
}

await new Command("npm run validate --")
  .argument("[files...]", "the examples to ask (default: the validation files)")
  .option("--model <name>", "an embedded model", "embedded")
  .option("--adapter <file>", "an adapter to try, with --model embedded:base")
  .option("--out <file>", "where to save the answers", ".plainloop/validation.csv")
  .action(validate)
  .parseAsync();
