// The manual's tables of scores, made from results/.
import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { readResults } from "../index.js";
import { type Score, summarise } from "../lib/scores.js";
import { type Checked, thresholdTable } from "../training/thresholds.js";
import { ALL, loadSets } from "./reproduce/sets.js";
import { HEADER, readScores, scoreCells, scoreRow, TRAINED_SETS } from "./scoreboard.js";

export type Rows = (string | number)[][];

const BENCHMARKS = { databench: "DataBench", wtq: "WikiTableQuestions" };
const SET_NAMES: Record<string, string> = {
  dev: "Dev",
  "held-out": "Held-out",
  dirty: "Held-out, dirty data",
};

const fraction = (score?: Score): string => `${score?.correct}/${score?.total}`;

export const SCORE_TABLES: Record<string, () => Promise<Rows>> = {
  async scores() {
    return [HEADER, ...(await readScores("results")).map(scoreRow)];
  },

  async trained() {
    const rows = TRAINED_SETS.map(async (set) => {
      const summary = summarise(await readResults(`results/trained/${set}.csv`));
      const { abstention } = summary.byCategory;
      return [`\`${set}\``, ...scoreCells(summary).slice(0, -1), abstention ? fraction(abstention) : ""];
    });
    const header = ["Questions", "Correct", "95% interval", "Wrong", "Answerable, declined", "Unanswerable, declined"];
    return [header, ...(await Promise.all(rows))];
  },

  async thresholds() {
    const text = await readFile("results/trained/validation.csv", "utf8");
    return thresholdTable(Papa.parse<Checked>(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data);
  },

  async ownTools() {
    const rows = ["validation_base.csv", "validation.csv"].map(async (file) => {
      const asked = (await readCsv(`results/trained/${file}`)).filter(({ kind }) => kind === "tools");
      return [asked[0]?.model ?? "", `${asked.filter(({ grade }) => grade === "correct").length}/${asked.length}`];
    });
    return [["Model", "Runs with exactly the right calls"], ...(await Promise.all(rows))];
  },

  async study() {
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
    const rows = Object.entries(BENCHMARKS).map(async ([format, name]) => [
      name,
      ...scoreCells(summarise(await readResults(`results/trained/${format}.csv`))),
    ]);
    return [HEADER.filter((title) => title !== "Agent"), ...(await Promise.all(rows))];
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
