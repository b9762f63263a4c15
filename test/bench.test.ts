import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { benchAccuracy } from "../scripts/bench/accuracy.js";
import { benchLoop } from "../scripts/bench/loop.js";
import { median, takeTurns } from "../scripts/bench/measure.js";
import { benchSql } from "../scripts/bench/sql.js";

afterEach(() => vi.restoreAllMocks());

async function printedBy(benchmark) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await benchmark();
  return log.mock.calls.flat();
}

const shapeOf = (json) => JSON.parse(json, (_, value) => (typeof value === "object" ? value : typeof value));

test("each contestant goes first in its turn, and keeps its own results", async () => {
  let turn = 0;
  const next = async () => turn++;
  const [first, second] = await takeTurns(3, [next, next]);
  expect(first).toEqual([0, 3, 4]);
  expect(second).toEqual([1, 2, 5]);
  expect(median([10, 9, 100])).toBe(10);
});

test("a trial of the loop's benchmark has the published report's shape, and leaves that report alone", async () => {
  const published = readFileSync("results/bench-loop.json", "utf8");
  const [report] = await printedBy(() => benchLoop(true));
  expect(shapeOf(report)).toEqual(shapeOf(published));
  expect(readFileSync("results/bench-loop.json", "utf8")).toBe(published);
});

test("every query of the SQL benchmark runs", async () => {
  expect((await printedBy(() => benchSql(undefined, true))).filter((line) => line.includes(" ms"))).toHaveLength(14);
});

test("a checkout that is not built, and a step that would ask no question, are refused", async () => {
  await expect(benchSql("notes", true)).rejects.toMatchObject({ kind: "no_file" });
  await expect(benchAccuracy("wtq", "unread", 0, true)).rejects.toMatchObject({ kind: "bad_flag" });
});
