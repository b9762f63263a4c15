// The manual's tables of scores, made from results/.
import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { readResults } from "../index.js";
import { type Score, summarise } from "../lib/evaluate.js";
import { mcnemar } from "../lib/statistics.js";
import { ALL, loadSets } from "./reproduce/sets.js";
import { agentName, HEADER, readScores, scoreCells, scoreRow } from "./scoreboard.js";

export type Rows = (string | number)[][];

const BENCHMARKS = {
  "databench.csv": "DataBench",
  "databench_coach.csv": "DataBench",
  "wtq.csv": "WikiTableQuestions",
  "wtq_coach.csv": "WikiTableQuestions",
  "dabench.csv": "DABench",
  "dabench_coach.csv": "DABench",
};
const SET_NAMES: Record<string, string> = { dev: "Dev", "held-out": "Held-out", dirty: "Dirty data" };

export const SCORE_TABLES: Record<string, () => Promise<Rows>> = {
  async scores() {
    const pool = ["eval_translations.csv", "eval_translations_coach.csv"].map(async (file) => {
      const summary = summarise(await readResults(`results/${file}`));
      return ["Held-out, everyday (translations)", agentName(file), ...scoreCells(summary)];
    });
    return [HEADER, ...(await readScores("results")).map(scoreRow), ...(await Promise.all(pool))];
  },

  async study() {
    const fraction = (score?: Score): string => `${score?.correct}/${score?.total}`;
    const rows = (await loadSets()).map(({ name, study, published }) => [
      SET_NAMES[name] ?? name,
      study[ALL]?.join("/") ?? "",
      fraction(published),
      study.abstention?.join("/") ?? "not given",
      fraction(published.byCategory.abstention),
    ]);
    return [["Questions", "Study: correct", "Ours: correct", "Study: abstention", "Ours: abstention"], ...rows];
  },

  async benchmarks() {
    const rows = Object.entries(BENCHMARKS).map(async ([file, name]) => {
      const graded = await readResults(`results/${file}`);
      const unwarned = graded.filter(({ grade, warned }) => grade === "wrong" && !warned);
      return [name, agentName(file), ...scoreCells(summarise(graded)), unwarned.length];
    });
    return [[...HEADER, "Wrong with no warning"], ...(await Promise.all(rows))];
  },

  async coach() {
    const bySet = await readCsv("results/coach.csv");
    const rows = bySet
      .filter(({ set }) => set === bySet[0]?.set)
      .map(({ part = "", addedTo = "" }) => {
        const lines = bySet.filter((line) => line.part === part && line.addedTo === addedTo);
        const sum = (column: string): number => lines.reduce((total, line) => total + Number(line[column]), 0);
        const change = (column: string): string => `${sum(`${column}Before`)} to ${sum(column)}`;
        const p = mcnemar({ onlyA: sum("broken"), onlyB: sum("fixed"), both: 0, neither: 0 });
        const counts = ["changed", "fixed", "broken"].map(sum);
        const warnings = ["wrongWithNoWarning", "correctWithWarning"].map(change);
        return [part, addedTo, ...counts, p < 0.01 ? "< 0.01" : p.toFixed(2), sum("correct"), ...warnings];
      });
    const header = ["Part", "Added to", "Runs changed", "Fixed", "Broken", "p", "Correct"];
    return [[...header, "Wrong with no warning", "Correct with a warning"], ...rows];
  },

  async causes() {
    const labels = await readCsv("results/failure_causes.csv");
    const files = [...new Set(labels.map(({ file }) => String(file)))];
    const kinds = [...new Set(labels.map(({ kind }) => String(kind)))].sort();
    const count = (kind: string, file: string): number =>
      labels.filter((label) => label.kind === kind && label.file === file).length;
    return [
      ["Cause", ...files.map((file) => `\`${file}\``)],
      ...kinds.map((kind) => [kind, ...files.map((file) => count(kind, file))]),
    ];
  },
};

export async function readCsv(path: string): Promise<Record<string, string>[]> {
  return Papa.parse<Record<string, string>>(await readFile(path, "utf8"), { header: true, skipEmptyLines: true }).data;
}
