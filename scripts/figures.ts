// The tables of figures in the manual. Each stands between <!-- NAME --> and <!-- /NAME -->, and is made from results/.
import { readdir, readFile } from "node:fs/promises";
import { readResults } from "../index.js";
import type { Cost } from "./bench/load.js";
import { median } from "./bench/measure.js";
import { type Rows, SCORE_TABLES } from "./score-tables.js";
import { TRAINED_SETS } from "./scoreboard.js";

const NOTES = (await readdir("notes")).filter((name) => name.endsWith(".md"));
export const PAGES = ["README.md", ...NOTES.map((name) => `notes/${name}`)];

type Side = "plainloop" | "pandas" | "ask" | "profile";
type LoadCase = { style: string; engine?: string; rows: number; timeRatio: number; memoryRatio: number };

const FOLDERS = {
  lib: "The loop, the tools, `ask`, `grade` and `evaluate`",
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
    const rows = await Promise.all(TRAINED_SETS.map((set) => readResults(`results/trained/${set}.csv`)));
    const totals = rows.flat().map(({ inputTokens, outputTokens }) => inputTokens + outputTokens);
    const figures = [totals.length, median(totals), Math.max(...totals)];
    return [["Questions", "Median tokens", "Most"], figures.map((figure) => figure.toLocaleString("en"))];
  },

  async question() {
    const { seconds } = await readBench<{ seconds: Record<"ours" | "peer", number>[] }>("question");
    const row = (name: string, timed: typeof seconds): string[] => {
      const mean = (side: "ours" | "peer"): number => timed.reduce((sum, each) => sum + each[side], 0) / timed.length;
      return [name, `${mean("ours").toFixed(1)} s`, `${mean("peer").toFixed(1)} s`, times(mean("ours") / mean("peer"))];
    };
    return [
      ["Questions", "Trained model", "The release before it", "Ratio"],
      row(`All ${seconds.length}`, seconds),
      row("The first", seconds.slice(0, 1)),
      row("The others", seconds.slice(1)),
    ];
  },

  load: async () => [["File", "Rows", "plainloop", "pandas", "Time", "Memory"], ...(await loadRows("cases"))],

  start: async () => [["File", "Rows", "`ask`", "`profile`", "Time", "Memory"], ...(await loadRows("starts"))],

  async loop() {
    const names = { overheadMs: "Overhead per step", firstTextMs: "Time to first text", importMs: "Import" };
    type Part = keyof typeof names;
    const report = await readBench<Record<Part, Record<"plainloop" | "aiSdk" | "ratio", number>>>("loop");
    const rows = (Object.keys(names) as Part[]).map((part) => {
      const { plainloop, aiSdk, ratio } = report[part];
      return [names[part], `${plainloop.toFixed(1)} ms`, `${aiSdk.toFixed(1)} ms`, times(ratio)];
    });
    return [["", "plainloop", "AI SDK", "Ratio"], ...rows];
  },
};

async function readBench<Report>(name: string): Promise<Report> {
  return JSON.parse(await readFile(`results/bench-${name}.json`, "utf8"));
}

async function loadRows(part: "cases" | "starts"): Promise<Rows> {
  const sides: Side[] = part === "cases" ? ["plainloop", "pandas"] : ["ask", "profile"];
  return (await readBench<Record<typeof part, (LoadCase & Record<Side, Cost>)[]>>("load"))[part].map((measured) => [
    measured.engine ? `${measured.style}, \`--engine ${measured.engine}\`` : measured.style,
    measured.rows.toLocaleString("en"),
    ...sides.map((side) => `${measured[side].seconds.toFixed(2)} s, ${measured[side].megabytes} MB`),
    ...[measured.timeRatio, measured.memoryRatio].map(times),
  ]);
}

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
