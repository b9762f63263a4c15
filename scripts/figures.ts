// The tables of figures in the manual. Each stands between <!-- NAME --> and <!-- /NAME -->, and is made from results/.
import { readdir, readFile } from "node:fs/promises";
import { hostedTokens } from "./hosted-tokens.js";
import { type Rows, SCORE_TABLES } from "./score-tables.js";

export const PAGES = [
  "README.md",
  "notes/architecture.md",
  "notes/benchmarks.md",
  "notes/evaluation-method.md",
  "notes/failures.md",
  "notes/model-card.md",
  "notes/performance.md",
];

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

const FOLDERS = {
  lib: "The loop, the tools and the grader",
  engine: "The file reader, the SQL layer and other machinery",
  addons: "Models, the command, and all else that plugs into `lib`",
};

const TABLES: Record<string, () => Promise<Rows>> = {
  ...SCORE_TABLES,

  async sizes() {
    const rows = Object.entries(FOLDERS).map(async ([folder, job]) => {
      const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".ts"));
      const texts = await Promise.all(names.map((name) => readFile(`${folder}/${name}`, "utf8")));
      const lines = texts.join("").split("\n").length - 1;
      return [`\`${folder}/\``, job, names.length, (100 * Math.round(lines / 100)).toLocaleString("en")];
    });
    return [["Folder", "Holds", "Files", "Lines, to the nearest 100"], ...(await Promise.all(rows))];
  },

  async tokens() {
    const totals = (await hostedTokens()).sort((a, b) => a - b);
    const figures = [totals.length, totals[totals.length >> 1] ?? 0, Math.max(...totals)];
    return [["Questions", "Median tokens", "Most"], figures.map((figure) => figure.toLocaleString("en"))];
  },

  async question() {
    const { seconds }: { seconds: Record<"ours" | "peer", number>[] } = JSON.parse(
      await readFile("results/bench-question.json", "utf8"),
    );
    const row = (name: string, timed: typeof seconds): string[] => {
      const mean = (side: "ours" | "peer"): number => timed.reduce((sum, each) => sum + each[side], 0) / timed.length;
      return [name, `${mean("ours").toFixed(1)} s`, `${mean("peer").toFixed(1)} s`, times(mean("ours") / mean("peer"))];
    };
    return [
      ["Questions", "Trained model", "Base model, with few-shot examples", "Ratio"],
      row(`All ${seconds.length}`, seconds),
      row("The first", seconds.slice(0, 1)),
      row("The others", seconds.slice(1)),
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

function times(ratio: number): string {
  return `${ratio.toFixed(2)}x`;
}
