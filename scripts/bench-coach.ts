// `npm run bench:coach -- DATABENCH`: measures each part of the coach, and two trials, into results/coach.csv.
import { Command } from "commander";
import { showStatus } from "../addons/cli/output.js";
import { shapeOf } from "../addons/coach/shape.js";
import { questionsHash } from "../addons/evaluation/folder.js";
import { resultsCsv } from "../addons/evaluation/results-csv.js";
import { csvText } from "../addons/storage/csv.js";
import { writeAtomically } from "../addons/storage/files.js";
import type { Model, Question, Row } from "../index.js";
import { compare, FULL_COACH, loadQuestions, solver, stage4Analyst } from "../index.js";
import { benchmarkModel, completeEvaluation, untunedQuestions } from "./benchmark-runs.js";
import { type QuestionSet, type Variant, variantPairs } from "./coach/variants.js";

async function measure(folder: string): Promise<void> {
  const model = await benchmarkModel();
  const own = (name: string): Promise<Question[]> => loadQuestions(`data/${name}.jsonl`);
  const sets: QuestionSet[] = [
    { name: "databench", questions: await untunedQuestions(folder, "databench"), stage: 4 },
    { name: "hires_24", questions: await own("hires_24"), stage: 3 },
    { name: "hires_dirty_30", questions: await own("hires_dirty_30"), stage: 4 },
    { name: "translations_everyday", questions: await own("translations_everyday"), stage: 4 },
  ];

  const lines = [];
  for (const set of sets) {
    const runs = new Map<Variant, Row[]>();
    for (const { part, addedTo, before, after } of variantPairs()) {
      showStatus(`${set.name}: ${part}, added to ${addedTo}`);
      const without = runs.get(before) ?? (await rowsOf(before, set, model));
      const rows = runs.get(after) ?? (await rowsOf(after, set, model));
      runs.set(before, without).set(after, rows);
      lines.push({
        part,
        addedTo,
        set: set.name,
        ...changes(without, rows),
        model: model.name,
        revisions: [...new Set(rows.flatMap(({ revision }) => revision.split(/\W+/)))].sort().join(" "),
        questionsHash: questionsHash(set.questions),
      });
    }
  }
  await writeAtomically("results/coach.csv", csvText(Object.keys(lines[0] ?? {}), lines.map(Object.values)));
  await scoreHeldOut(await own("translations_everyday"), model);
}

/** Saves every answer of the course's agent, and of the agent behind `ask`, on the coach's held-out set. */
async function scoreHeldOut(questions: Question[], model: Model): Promise<void> {
  for (const [file, coach] of [
    ["eval_translations", false],
    ["eval_translations_coach", FULL_COACH],
  ] as const) {
    const solve = solver((table) => stage4Analyst(model, table, coach));
    await writeAtomically(`results/${file}.csv`, resultsCsv(await completeEvaluation(questions, solve, model)));
  }
}

async function rowsOf(variant: Variant, set: QuestionSet, model: Model): Promise<Row[]> {
  // Questions of one shape share their examples, so in this order the model reads each list of examples only once.
  const questions = set.questions.toSorted((a, b) => shapeOf(a.question).localeCompare(shapeOf(b.question), "en"));
  return (await completeEvaluation(questions, variant(model, set), model)).rows;
}

function changes(before: Row[], after: Row[]): Record<string, number> {
  const { b, pairs } = compare(before, after);
  const count = (rows: Row[], grade: string, warned: boolean): number =>
    rows.filter((row) => row.grade === grade && row.warned === warned).length;
  const isChanged = ({ inputTokens, calls, warned }: Row, index: number): boolean =>
    inputTokens !== before[index]?.inputTokens || calls !== before[index].calls || warned !== before[index].warned;
  return {
    total: b.total,
    changed: after.filter(isChanged).length,
    fixed: pairs.onlyB,
    broken: pairs.onlyA,
    correct: b.correct,
    errors: b.errors,
    wrongWithNoWarningBefore: count(before, "wrong", false),
    wrongWithNoWarning: count(after, "wrong", false),
    correctWithWarningBefore: count(before, "correct", true),
    correctWithWarning: count(after, "correct", true),
  };
}

await new Command("npm run bench:coach --")
  .description("Runs the embedded model with and without each part of the coach.")
  .argument("<folder>", "DataBench, laid out as in notes/benchmarks.md")
  .action(measure)
  .parseAsync();
