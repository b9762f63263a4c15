import { existsSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../engine/errors.js";

export type Library = typeof import("../../index.js");

export const MACHINE = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}`;

export function importBuilt(checkout: string): Promise<Library> {
  const path = resolve(checkout, "dist/index.js");
  if (!existsSync(path)) throw new InputError("no_file", `There is no ${path}. Run npm install in that checkout.`);
  return import(pathToFileURL(path).href);
}

/** Each contestant's results. They take turns, in a rotating order, so that a busy moment falls on all of them. */
export async function takeTurns<Result>(rounds: number, contestants: (() => Promise<Result>)[]): Promise<Result[][]> {
  const lanes = contestants.map((run) => ({ run, results: [] as Result[] }));
  for (let round = 0; round < rounds; round++) {
    const first = round % lanes.length;
    for (const { run, results } of [...lanes.slice(first), ...lanes.slice(0, first)]) results.push(await run());
  }
  return lanes.map(({ results }) => results);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function rounded(value: number, decimals = 3): number {
  return Number(value.toFixed(decimals));
}

/** Prints a report, and saves it unless it is a trial's. */
export function publish(name: string, report: object, isQuick: boolean): void {
  const text = JSON.stringify({ version: 1, ...report }, null, 2);
  if (!isQuick) writeFileSync(`results/bench-${name}.json`, `${text}\n`);
  console.log(text);
}
