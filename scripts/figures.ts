// The tables of figures in the manual. Each stands between <!-- NAME --> and <!-- /NAME -->, and is made from results/.
import { readdir, readFile } from "node:fs/promises";
import Papa from "papaparse";
import { pairedGrades } from "../addons/display/scores.js";
import { readResults } from "../addons/evaluation/index.js";
import { type Row, summarise } from "../lib/evaluate.js";
import { hostedTokens } from "./hosted-tokens.js";
import { HEADER, readScores, scoreCells, scoreRow } from "./scoreboard.js";

export const PAGES = [
  "README.md",
  "notes/analyst.md",
  "notes/architecture.md",
  "notes/benchmarks.md",
  "notes/evaluation-method.md",
  "notes/failures.md",
  "notes/models.md",
  "notes/performance.md",
];

type Rows = (string | number)[][];

interface Cost {
  seconds: number;
  megabytes: number;
}

type StartCase = Omit<LoadCase, "plainloop" | "pandas"> & Record<"ask" | "profile", Cost>;

interface LoadCase {
  style: string;
  engine?: string;
  rows: number;
  plainloop: Cost;
  pandas: Cost;
  timeRatio: number;
  memoryRatio: number;
}

const BENCHMARK_NAMES = { databench: "DataBench", wtq: "WikiTableQuestions", dabench: "DABench" };

const FOLDERS = {
  lib: "The loop, the tools and the grader",
  engine: "The file reader, the SQL layer and other machinery",
  addons: "Models, the coach, the command, and all else that plugs into `lib`",
};

const EVERYDAY = { orders: "Orders, tuned on", report: "Branch report, tuned on", survey: "Survey, not tuned on" };

const EFFECTS = [
  ["Dirt, on stage 3", "stage3_clean", "stage3_dirty"],
  ["Dirt, on stage 4", "stage4_clean", "stage4_dirty"],
  ["Stage 4, on clean data", "stage3_clean", "stage4_clean"],
  ["Stage 4, on dirty data", "stage3_dirty", "stage4_dirty"],
] as const;

/** Published runs that were made a second time, live. The second is under results/rerun/. */
const RERUNS = ["eval_dev.csv", "wind/stage4_dirty.csv"];

const TABLES: Record<string, () => Promise<Rows>> = {
  scores: async () => [HEADER, ...(await readScores("results")).map(scoreRow)],

  async sizes() {
    const rows = Object.entries(FOLDERS).map(async ([folder, job]) => {
      const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".ts"));
      const texts = await Promise.all(names.map((name) => readFile(`${folder}/${name}`, "utf8")));
      const lines = texts.join("").split("\n").length - 1;
      return [`\`${folder}/\``, job, names.length, (100 * Math.round(lines / 100)).toLocaleString("en")];
    });
    return [["Folder", "Holds", "Files", "Lines, to the nearest 100"], ...(await Promise.all(rows))];
  },

  async everyday() {
    const rows = Object.entries(EVERYDAY).map(async ([name, label]) => [
      label,
      "stage 4",
      ...cellsOf(await readResults(`results/everyday/${name}.csv`)),
    ]);
    return [HEADER, ...(await Promise.all(rows))];
  },

  async untuned() {
    const rows = (await readBenchmarks()).map(({ name, untuned }) => [name, "stage 4", ...cellsOf(untuned)]);
    return [HEADER, ...rows];
  },

  async benchmarks() {
    const rows = (await readBenchmarks()).flatMap(({ name, untuned, tuned }) => [
      [`${name}, tables not tuned on`, "stage 4", ...cellsOf(untuned)],
      [`${name}, tables tuned on`, "stage 4", ...cellsOf(tuned)],
      [`${name}, all`, "stage 4", ...cellsOf([...untuned, ...tuned])],
    ]);
    return [HEADER, ...rows];
  },

  async effects() {
    const read = (name: string): Promise<Row[]> => readResults(`results/wind/${name}.csv`);
    const rows = EFFECTS.map(async ([effect, from, to]) => [
      effect,
      ...Object.values(pairedGrades(await read(from), await read(to))),
    ]);
    return [["Effect of", "Fixed", "Broken", "Points", "95% interval", "p"], ...(await Promise.all(rows))];
  },

  async causes() {
    const labels = await readCauses();
    const files = [...new Set(labels.map(({ file }) => file))];
    const kinds = [...new Set(labels.map(({ kind }) => kind))].sort();
    const count = (kind: string, file: string): number =>
      labels.filter((label) => label.kind === kind && label.file === file).length;
    return [
      ["Cause", ...files.map((file) => `\`${file}\``)],
      ...kinds.map((kind) => [kind, ...files.map((file) => count(kind, file))]),
    ];
  },

  async reruns() {
    const rows = RERUNS.map(async (file) => {
      const published = new Map((await readResults(`results/${file}`)).map((row) => [row.id, row]));
      const rerun = await readResults(`results/rerun/${file}`);
      const same = (field: keyof Row): string =>
        `${rerun.filter((row) => row[field] === published.get(row.id)?.[field]).length}/${published.size}`;
      return [`\`${file}\``, same("grade"), same("calls"), same("answer")];
    });
    return [["Run", "Same grade", "Same tool calls", "Same answer, word for word"], ...(await Promise.all(rows))];
  },

  async tokens() {
    const totals = (await hostedTokens()).sort((a, b) => a - b);
    const figures = [totals.length, totals[totals.length >> 1] ?? 0, Math.max(...totals)];
    return [["Questions", "Median tokens", "Most"], figures.map((figure) => figure.toLocaleString("en"))];
  },

  async prompt() {
    const { first, plainloop, plain } = JSON.parse(await readFile("results/bench-prompt.json", "utf8"));
    const mean = (rows: Pick<Row, "seconds">[]): number =>
      rows.reduce((sum, { seconds }) => sum + seconds, 0) / rows.length;
    const cells = [[first], plainloop, plain].map((rows) => `${mean(rows).toFixed(0)} s`);
    return [
      ["plainloop, first question", "plainloop, later ones", "JSON schemas, no reuse", "Ratio"],
      [...cells, times(mean(plainloop) / mean(plain))],
    ];
  },

  async load() {
    const { cases }: { cases: LoadCase[] } = JSON.parse(await readFile("results/bench-load.json", "utf8"));
    const cost = ({ seconds, megabytes }: Cost): string => `${seconds.toFixed(2)} s, ${megabytes} MB`;
    return [
      ["File", "Rows", "plainloop", "pandas", "Time", "Memory"],
      ...cases.map(({ style, engine, rows, plainloop, pandas, timeRatio, memoryRatio }) => [
        engine ? `${style}, \`--engine ${engine}\`` : style,
        rows.toLocaleString("en"),
        cost(plainloop),
        cost(pandas),
        times(timeRatio),
        times(memoryRatio),
      ]),
    ];
  },

  async start() {
    const { starts = [] }: { starts?: StartCase[] } = JSON.parse(await readFile("results/bench-load.json", "utf8"));
    return [
      ["File", "Rows", "`ask`", "`profile`", "Time", "Memory"],
      ...starts.map(({ style, rows, ask, profile, timeRatio, memoryRatio }) => [
        style,
        rows.toLocaleString("en"),
        ...[ask, profile].map(({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes} MB`),
        times(timeRatio),
        times(memoryRatio),
      ]),
    ];
  },

  async loop() {
    const { overheadMs, firstTextMs, importMs } = JSON.parse(await readFile("results/bench-loop.json", "utf8"));
    const row = (
      name: string,
      { plainloop, aiSdk, ratio }: Record<"plainloop" | "aiSdk" | "ratio", number>,
    ): string[] => [name, `${plainloop.toFixed(1)} ms`, `${aiSdk.toFixed(1)} ms`, times(ratio)];
    const streaming = firstTextMs ? [row("Time to first text", firstTextMs)] : [];
    return [
      ["", "plainloop", "AI SDK", "Ratio"],
      row("Overhead per step", overheadMs),
      ...streaming,
      row("Import", importMs),
    ];
  },
};

/** The page, with each of its tables of figures made afresh. */
export async function withFigures(page: string): Promise<string> {
  let fresh = page;
  for (const [name, make] of Object.entries(TABLES)) {
    const block = new RegExp(`(?<=<!-- ${name} -->\\n).*?(?=<!-- /${name} -->)`, "s");
    if (!block.test(page)) continue;
    const [header = [], ...body] = await make();
    const lines = [header, header.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |\n`);
    fresh = fresh.replace(block, () => lines.join(""));
  }
  return fresh;
}

/** Why each question that is still failed was failed. */
export async function readCauses(): Promise<Record<"file" | "id" | "kind", string>[]> {
  const text = await readFile("results/failure_causes.csv", "utf8");
  return Papa.parse<Record<"file" | "id" | "kind", string>>(text, { header: true, skipEmptyLines: true }).data;
}

/** Each public benchmark's grades, split by whether the question's table was read while tuning. */
async function readBenchmarks(): Promise<{ name: string; untuned: Row[]; tuned: Row[] }[]> {
  const tunedOn = new Set((await readFile("results/tuned_on.txt", "utf8")).split(/\s+/));
  const benchmarks = Object.entries(BENCHMARK_NAMES).map(async ([format, name]) => {
    const rows = await readResults(`results/${format}.csv`);
    return {
      name,
      untuned: rows.filter(({ id }) => !tunedOn.has(id)),
      tuned: rows.filter(({ id }) => tunedOn.has(id)),
    };
  });
  return Promise.all(benchmarks);
}

function cellsOf(rows: Row[]): (string | number)[] {
  return scoreCells(summarise(rows));
}

function times(ratio: number): string {
  return `${ratio.toFixed(2)}x`;
}
