/**
 * Loading a CSV file and grouping it, as whole processes, beside pandas; and `ask` beside `profile`. Build first.
 *
 *   npx tsx scripts/bench-load.ts          (PYTHON names a Python that has pandas; python3 by default)
 *   npx tsx scripts/bench-load.ts --quick  (one round on files a hundredth of the size; saves nothing)
 *
 * The two take turns on the same file, and their answers must agree to the cent.
 */
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const QUICK = process.argv.includes("--quick");
const ROUNDS = QUICK ? 1 : 5;
/** For files of a million rows or more, which would otherwise take many minutes. */
const LARGE_ROUNDS = QUICK ? 1 : 3;
const PYTHON = process.env.PYTHON ?? "python3";
const PEER = fileURLToPath(new URL("bench-load.py", import.meta.url));
const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const SQL = "SELECT branch, SUM(sales) FROM data GROUP BY branch ORDER BY branch";

type Style = "plain" | "exported";

/** What is measured on a file: grouping on our own layer or on DuckDB, or the start of `ask`. */
type Task = "own" | "duckdb" | "ask";

const CASES: [Style, number, Task[]][] = [
  ["plain", 100, ["own"]],
  ["plain", 100_000, ["own"]],
  ["plain", 1_000_000, ["own", "duckdb", "ask"]],
  ["plain", 10_000_000, ["duckdb"]],
  ["exported", 100_000, ["own"]],
  ["exported", 1_000_000, ["own", "ask"]],
];
const REGIONS = ["North", "East", "South", "West"];

/**
 * Eight columns of orders, some with no cost and one in 1,000 repeated. `exported` is the harder file: a text id on
 * every row, quoted amounts with thousands separators, and Windows line ends.
 */
function writeOrders(file: string, style: Style, rows: number): void {
  let seed = 1;
  const below = (limit: number): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const days = Array.from({ length: 730 }, (_, day) => new Date(Date.UTC(2023, 0, 1 + day)).toISOString().slice(0, 10));
  const lineEnd = style === "plain" ? "\n" : "\r\n";
  const lines: string[] = [];
  writeFileSync(file, "order,date,branch,region,product,units,sales,cost");
  for (let row = 1; row <= rows; row++) {
    const branch = below(40);
    const sales = (below(2_000_000) / 100).toFixed(2);
    const cells = [
      style === "plain" ? row : `SO-${row}`,
      days[below(days.length)],
      `Branch ${branch}`,
      REGIONS[branch % REGIONS.length],
      `P${below(500)}`,
      1 + below(50),
      style === "plain" ? sales : `"${sales.replace(/\B(?=\d{3}\.)/, ",")}"`,
      below(100) === 0 ? "" : (below(1_000_000) / 100).toFixed(2),
    ];
    lines.push(row % 1000 === 0 ? (lines.at(-1) as string) : cells.join(","));
    if (row % 100_000 === 0 || row === rows) appendFileSync(file, lineEnd + lines.splice(0).join(lineEnd));
  }
}

interface Cost {
  seconds: number;
  megabytes: number;
}

interface Measured extends Cost {
  /** When the process started, in seconds since 1970. */
  startedAt: number;
  output: { rows: [branch: string, sales: number][] };
}

async function measure(...command: string[]): Promise<Measured> {
  return JSON.parse((await promisify(execFile)(PYTHON, [PEER, "measure", ...command])).stdout);
}

const plainloop = (...args: string[]): Promise<Measured> => measure(process.execPath, CLI, ...args, "--json");

const rounded = (number: number, decimals: number): number => Number(number.toFixed(decimals));

function medianCost(runs: Cost[]): Cost {
  const median = (key: keyof Cost): number =>
    runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1] ?? NaN;
  return { seconds: rounded(median("seconds"), 2), megabytes: rounded(median("megabytes"), 0) };
}

/** Runs the rounds, prints one line, and gives the median costs under the two names, with their ratios. */
async function compare(
  label: string,
  [ourName, peerName]: [string, string],
  count: number,
  round: () => Promise<[Cost, Cost]>,
): Promise<object> {
  const rounds: [Cost, Cost][] = [];
  while (rounds.length < count) rounds.push(await round());
  const ours = medianCost(rounds.map(([cost]) => cost));
  const peer = medianCost(rounds.map(([, cost]) => cost));
  const ratio = (key: keyof Cost): number => rounded(ours[key] / peer[key], 2);
  const shown = ({ seconds, megabytes }: Cost): string => `${seconds.toFixed(2)} s, ${megabytes} MB`;
  console.log(
    `${label}: ${ourName} ${shown(ours)}; ${peerName} ${shown(peer)}; ` +
      `${ratio("seconds")}x the time, ${ratio("megabytes")}x the memory`,
  );
  return {
    rounds: count,
    [ourName]: ours,
    [peerName]: peer,
    timeRatio: ratio("seconds"),
    memoryRatio: ratio("megabytes"),
  };
}

async function groupingRound(file: string, flags: string[]): Promise<[Cost, Cost]> {
  const ours = await plainloop("query", file, SQL, ...flags);
  const theirs = await measure(PYTHON, PEER, "group", file);
  const answer = ({ output }: Measured): string[] => output.rows.map(([name, sales]) => `${name} ${sales.toFixed(2)}`);
  assert.deepEqual(answer(ours), answer(theirs));
  return [ours, theirs];
}

/** `ask` is timed until its first request reaches a stand-in for the model, which declines at once. */
async function startRound(file: string): Promise<[Cost, Cost]> {
  let requestedAt: number | undefined;
  const server = createServer((_, response) => {
    requestedAt ??= Date.now() / 1000;
    const message = { role: "assistant", content: "Final answer: cannot answer" };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }] }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const flags = ["--model", "stand-in", "--base-url", `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`];
  const ask = await plainloop("ask", file, "What were the sales of Branch 7?", ...flags).finally(() => server.close());
  assert(requestedAt, "ask sent no request");
  return [{ ...ask, seconds: requestedAt - ask.startedAt }, await plainloop("profile", file)];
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
  const cases: object[] = [];
  const starts: object[] = [];
  for (const [style, fullSize, tasks] of CASES) {
    const rows = QUICK ? Math.max(100, fullSize / 100) : fullSize;
    const file = join(folder, "orders.csv");
    writeOrders(file, style, rows);
    const about = { style, rows, fileMegabytes: rounded(statSync(file).size / 1e6, 1) };
    const count = rows < 1_000_000 ? ROUNDS : LARGE_ROUNDS;
    for (const task of tasks) {
      const label = `${style}, ${rows} rows, ${task}`;
      if (task === "ask") {
        starts.push({ ...about, ...(await compare(label, ["ask", "profile"], count, () => startRound(file))) });
        continue;
      }
      const engine = task === "duckdb" ? task : undefined;
      const round = (): Promise<[Cost, Cost]> => groupingRound(file, engine ? ["--engine", engine] : []);
      cases.push({ ...about, engine, ...(await compare(label, ["plainloop", "pandas"], count, round)) });
    }
  }
  const machine = { cpu: cpus()[0]?.model, cores: cpus().length, node: process.version, pandas: probe.stdout.trim() };
  const report = { version: 1, machine, sql: SQL, cases, starts };
  if (!QUICK)
    writeFileSync(new URL("../results/bench-load.json", import.meta.url), `${JSON.stringify(report, null, 2)}\n`);
} finally {
  rmSync(folder, { recursive: true });
}
