// `npm run bench:coach -- DATABENCH`: measures each part of the coach against the agent with no coach, into results/coach.csv.
import { readFile } from "node:fs/promises";
import { Command } from "commander";
import { showStatus } from "../addons/cli/output.js";
import { CHECKS } from "../addons/coach/checks.js";
import { textTable } from "../addons/display/text-table.js";
import { questionsHash } from "../addons/evaluation/folder.js";
import { recorder } from "../addons/models/recording.js";
import { csvText } from "../addons/storage/csv.js";
import { writeAtomically } from "../addons/storage/files.js";
import { codeRevision } from "../addons/storage/revision.js";
import {
  type Analyst,
  chooseModel,
  compare,
  evaluate,
  FULL_COACH,
  loadQuestions,
  type Question,
  type Row,
  solver,
  stage3Analyst,
  stage4Analyst,
} from "../index.js";

type Part = Partial<Analyst>;

const PARTS: Record<string, Part> = {
  ...Object.fromEntries(CHECKS.map((check) => [check.name, { checks: [check] }])),
  "all checks": { checks: CHECKS },
  insist: { coach: { insist: true } },
  "whole coach": { checks: CHECKS, coach: FULL_COACH },
};
const COLUMNS = ["part", "questions", "changed", "fixed", "broken", "correct", "wrong", "wrongWithNoWarning", "p"];

async function measure(folder: string): Promise<void> {
  // The replies quote the benchmark, so they stay out of the repository.
  const record = recorder({ path: ".plainloop/benchmark-recordings.jsonl", alsoFrom: "results/recordings.jsonl" });
  const model = await chooseModel({ model: "embedded", record, onStatus: showStatus });
  const tunedOn = (await readFile("results/tuned_on.txt", "utf8")).split(/\s+/);
  const dataBench = (await loadQuestions(folder, { format: "databench" })).filter(({ id }) => !tunedOn.includes(id));
  const forStage4 = [
    ...dataBench,
    ...(await loadQuestions("data/wind_dirty_30.jsonl")),
    ...(await loadQuestions("data/everyday_survey.jsonl")),
  ];
  const forStage3 = await loadQuestions("data/holdout.jsonl");

  async function rowsWith(part: Part): Promise<Row[]> {
    const run = async (questions: Question[], stage: typeof stage3Analyst, asIs?: true): Promise<Row[]> => {
      const solve = solver((table) => ({ ...stage(model, table, false), ...part }), { asIs });
      const { rows, stopped } = await evaluate({
        questions,
        solve,
        about: { model: model.name, settings: model.settings, agent: "coach" },
      });
      if (stopped) throw new Error(stopped.reason);
      return rows;
    };
    return [...(await run(forStage4, stage4Analyst)), ...(await run(forStage3, stage3Analyst, true))];
  }

  const bare = await rowsWith({});
  const lines = [];
  for (const [name, part] of Object.entries({ "no coach": {}, ...PARTS })) {
    showStatus(name);
    const rows = await rowsWith(part);
    const { b, pairs, pValue } = compare(bare, rows);
    const changed = rows.filter((row, index) => row.inputTokens !== bare[index]?.inputTokens).length;
    const unwarned = rows.filter(({ grade, warned }) => grade === "wrong" && !warned).length;
    lines.push([
      name,
      b.total,
      changed,
      pairs.onlyB,
      pairs.onlyA,
      b.correct,
      b.wrong,
      unwarned,
      Number(pValue.toFixed(3)),
    ]);
  }
  const stamp = [model.name, codeRevision(), questionsHash([...forStage4, ...forStage3])];
  await writeAtomically(
    "results/coach.csv",
    csvText(
      [...COLUMNS, "model", "revision", "questionsHash"],
      lines.map((line) => [...line, ...stamp]),
    ),
  );
  console.log(textTable(COLUMNS, lines));
}

await new Command("npm run bench:coach --")
  .description("Runs the embedded model with each part of the coach alone, on questions that no part was tuned on.")
  .argument("<folder>", "DataBench, laid out as in notes/benchmarks.md")
  .action(measure)
  .parseAsync();
