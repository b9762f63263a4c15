// Whole processes on one CSV file: grouping beside pandas, whose answer must agree to the cent; and `ask` beside `profile`.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { showStatus } from "../../addons/cli/output.js";
import { InputError } from "../../engine/errors.js";
import { startStandIn, tempFolder } from "../harness.js";
import { median, publish, rounded } from "./measure.js";
import { type Style, writeOrders } from "./orders.js";

const PYTHON = process.env.PYTHON ?? "python3";
const PEER = "scripts/bench/load.py";
const SQL = "SELECT branch, SUM(sales) FROM data GROUP BY branch ORDER BY branch";

/** Each file, and what is measured on it: grouping on our own layer or on DuckDB, or the start of `ask`. */
const CASES: [Style, number, ("own" | "duckdb" | "ask")[]][] = [
  ["plain", 100, ["own"]],
  ["plain", 100_000, ["own"]],
  ["plain", 1_000_000, ["own", "duckdb", "ask"]],
  ["plain", 10_000_000, ["duckdb"]],
  ["exported", 100_000, ["own"]],
  ["exported", 1_000_000, ["own", "ask"]],
];

export type Cost = Record<"seconds" | "megabytes", number>;
/** `startedAt` is in seconds since 1970. */
type Measured = Cost & { startedAt: number; output: { rows: [branch: string, sales: number][] } };
type Round = () => Promise<[ours: Cost, peer: Cost]>;

export async function benchLoad(isQuick: boolean): Promise<void> {
  const pandas = spawnSync(PYTHON, ["-c", "import pandas; print(pandas.__version__)"], { encoding: "utf8" });
  if (pandas.status !== 0) throw new InputError("bad_option", `Install pandas in ${PYTHON}, or set PYTHON to another.`);
  const file = join(tempFolder(), "orders.csv");
  const cases: object[] = [];
  const starts: object[] = [];
  for (const [style, fullSize, tasks] of CASES) {
    const rows = isQuick ? 100 : fullSize;
    writeOrders(file, style, rows);
    const rounds = isQuick ? 1 : rows < 1_000_000 ? 5 : 3;
    const about = { style, rows, fileMegabytes: rounded(statSync(file).size / 1e6, 1) };
    for (const task of tasks) {
      showStatus(`${style}, ${rows} rows, ${task}`);
      const engine = task === "duckdb" ? task : undefined;
      if (task === "ask") starts.push({ ...about, ...(await compare("ask", "profile", rounds, starting(file))) });
      else cases.push({ ...about, engine, ...(await compare("plainloop", "pandas", rounds, grouping(file, engine))) });
    }
  }
  const machine = { cpu: cpus()[0]?.model, cores: cpus().length, node: process.version, pandas: pandas.stdout.trim() };
  publish("load", { machine, sql: SQL, cases, starts }, isQuick);
}

/** The median costs under the two names, with their ratios. */
async function compare(ourName: string, peerName: string, rounds: number, round: Round): Promise<object> {
  const pairs: [Cost, Cost][] = [];
  while (pairs.length < rounds) pairs.push(await round());
  const medianCost = (side: 0 | 1): Cost => ({
    seconds: rounded(median(pairs.map((pair) => pair[side].seconds)), 2),
    megabytes: Math.round(median(pairs.map((pair) => pair[side].megabytes))),
  });
  const [ours, peer] = [medianCost(0), medianCost(1)];
  const ratio = (key: keyof Cost): number => rounded(ours[key] / peer[key], 2);
  return { rounds, [ourName]: ours, [peerName]: peer, timeRatio: ratio("seconds"), memoryRatio: ratio("megabytes") };
}

function grouping(file: string, engine?: string): Round {
  const answer = ({ output }: Measured): string[] => output.rows.map(([name, sales]) => `${name} ${sales.toFixed(2)}`);
  return async () => {
    const ours = await plainloop("query", file, SQL, ...(engine ? ["--engine", engine] : []));
    const peer = await measure(PYTHON, PEER, "group", file);
    assert.deepEqual(answer(ours), answer(peer));
    return [ours, peer];
  };
}

/** `ask` is timed until its first request reaches a stand-in for the model, which declines at once. */
function starting(file: string): Round {
  return async () => {
    let requestedAt: number | undefined;
    const url = await startStandIn(() => {
      requestedAt ??= Date.now() / 1000;
      return "Final answer: cannot answer";
    });
    const ask = await plainloop("ask", file, "What were Branch 7's sales?", "--model", "stand-in", "--base-url", url);
    assert(requestedAt, "ask sent no request");
    return [{ ...ask, seconds: requestedAt - ask.startedAt }, await plainloop("profile", file)];
  };
}

function plainloop(...args: string[]): Promise<Measured> {
  return measure(process.execPath, "dist/cli.js", ...args, "--json");
}

async function measure(...command: string[]): Promise<Measured> {
  return JSON.parse((await promisify(execFile)(PYTHON, [PEER, "measure", ...command])).stdout);
}
