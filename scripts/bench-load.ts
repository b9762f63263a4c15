/**
 * Loading a CSV file and grouping it, as whole processes, beside pandas. Build first.
 *
 *   npx tsx scripts/bench-load.ts          (PYTHON names a Python that has pandas; python3 by default)
 *
 * The two take turns on the same file, and their answers must agree to the cent.
 */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROUNDS = 5;
const PYTHON = process.env.PYTHON ?? "python3";
const PEER = fileURLToPath(new URL("bench-load.py", import.meta.url));
const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const SQL = "SELECT branch, SUM(sales) FROM data GROUP BY branch ORDER BY branch";

type Style = "plain" | "exported";

const CASES: [Style, number][] = [
  ["plain", 100],
  ["plain", 100_000],
  ["plain", 1_000_000],
  ["exported", 100_000],
  ["exported", 1_000_000],
];
const REGIONS = ["North", "East", "South", "West"];

/**
 * Eight columns of orders, some with no cost and one in 1,000 repeated. `exported` is the harder file: a text id on
 * every row, quoted amounts with thousands separators, and Windows line ends.
 */
function orders(style: Style, rows: number): string {
  let seed = 1;
  const below = (limit: number): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const lines = ["order,date,branch,region,product,units,sales,cost"];
  for (let row = 1; row <= rows; row++) {
    const branch = below(40);
    const sales = (below(2_000_000) / 100).toFixed(2);
    const cells = [
      style === "plain" ? row : `SO-${row}`,
      new Date(Date.UTC(2023, 0, 1 + below(730))).toISOString().slice(0, 10),
      `Branch ${branch}`,
      REGIONS[branch % REGIONS.length],
      `P${below(500)}`,
      1 + below(50),
      style === "plain" ? sales : `"${sales.replace(/\B(?=\d{3}\.)/, ",")}"`,
      below(100) === 0 ? "" : (below(1_000_000) / 100).toFixed(2),
    ];
    lines.push(row % 1000 === 0 ? (lines.at(-1) as string) : cells.join(","));
  }
  return lines.join(style === "plain" ? "\n" : "\r\n");
}

interface Cost {
  seconds: number;
  megabytes: number;
}

function measure(...command: string[]): Cost & { answer: string[] } {
  const { output, ...cost } = JSON.parse(
    execFileSync(PYTHON, [PEER, "measure", ...command], { encoding: "utf8", stdio: "pipe" }),
  );
  return { ...cost, answer: output.rows.map(([branch, sales]: [string, number]) => `${branch} ${sales.toFixed(2)}`) };
}

const rounded = (number: number, decimals: number): number => Number(number.toFixed(decimals));

function medianCost(runs: Cost[]): Cost {
  const median = (key: keyof Cost): number =>
    runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1] ?? NaN;
  return { seconds: rounded(median("seconds"), 2), megabytes: rounded(median("megabytes"), 0) };
}

function compare(file: string): { plainloop: Cost; pandas: Cost; timeRatio: number; memoryRatio: number } {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const ours = measure(process.execPath, CLI, "query", file, SQL, "--json");
    const theirs = measure(PYTHON, PEER, "group", file);
    assert.deepEqual(ours.answer, theirs.answer);
    return { ours, theirs };
  });
  const plainloop = medianCost(rounds.map(({ ours }) => ours));
  const pandas = medianCost(rounds.map(({ theirs }) => theirs));
  const ratio = (key: keyof Cost): number => rounded(plainloop[key] / pandas[key], 2);
  return { plainloop, pandas, timeRatio: ratio("seconds"), memoryRatio: ratio("megabytes") };
}

const probe = spawnSync(PYTHON, ["-c", "import pandas; print(pandas.__version__)"], { encoding: "utf8" });
if (probe.status !== 0) {
  console.error(
    `This benchmark needs pandas: run "${PYTHON} -m pip install pandas", or set PYTHON to a Python that has it.`,
  );
  process.exit(1);
}

const folder = mkdtempSync(join(tmpdir(), "plainloop-bench-"));
try {
  const cases = CASES.map(([style, rows]) => {
    const file = join(folder, "orders.csv");
    writeFileSync(file, orders(style, rows));
    const result = compare(file);
    const shown = ({ seconds, megabytes }: Cost): string => `${seconds.toFixed(2)} s, ${megabytes} MB`;
    console.log(
      `${style}, ${rows} rows: plainloop ${shown(result.plainloop)}; pandas ${shown(result.pandas)}; ` +
        `${result.timeRatio}x the time, ${result.memoryRatio}x the memory`,
    );
    return { style, rows, fileMegabytes: rounded(statSync(file).size / 1e6, 1), ...result };
  });
  const machine = { cpu: cpus()[0]?.model, cores: cpus().length, node: process.version, pandas: probe.stdout.trim() };
  const report = { version: 1, machine, rounds: ROUNDS, sql: SQL, cases };
  writeFileSync(new URL("../results/bench-load.json", import.meta.url), `${JSON.stringify(report, null, 2)}\n`);
} finally {
  rmSync(folder, { recursive: true });
}
