import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { query } from "../../engine/sql/index.js";
import { interruptible } from "../../engine/sql/interrupt.js";
import { tableFromRecords } from "../../engine/table/index.js";
import { timeLimit } from "../../engine/time-limit.js";

const table = await tableFromRecords(Array.from({ length: 20_000 }, (_, n) => ({ n })));

test.each([
  ["Arquero", `SELECT SUM(length(${"upper(".repeat(80)}'é${"a".repeat(5000)}' || n${")".repeat(80)})) FROM data`],
  ["DuckDB", "SELECT COUNT(*) FROM data a, data b, data c WHERE a.n + b.n = c.n * c.n + a.n * b.n"],
])("a deadline stops queries on %s, also through a longer limit inside it", async (_, slow) => {
  const inner = timeLimit(60_000, timeLimit(200).signal);
  const outcomes = await Promise.allSettled([1, 2, 3, 4].map(() => query(table, slow, inner.signal)));
  inner.clear();
  expect(outcomes.map(({ reason }) => reason.name)).toEqual(Array(4).fill("TimeoutError"));
  expect((await query(table, "SELECT COUNT(*) FROM data")).rows).toEqual([[20_000]]);
});

test("a signal changes neither results nor errors", async () => {
  const { signal } = new AbortController();
  const sql = "SELECT MAX(n) FROM data";
  expect(await query(table, sql, signal)).toEqual(await query(table, sql));
  await expect(query(table, "SELECT m FROM data", signal)).rejects.toMatchObject({ kind: "unknown_column" });
});

test("a limit that was cleared stops nothing", async () => {
  const limit = timeLimit(1);
  limit.clear();
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
  expect(await interruptible(block, limit.signal)).toBe("timed-out");
});

test.skipIf(process.platform === "win32").each([
  ["reaches the program's handler", 'process.once("SIGINT", () => stop.abort());', ["AbortError\n", 0, null]],
  ["ends a program that has no handler", "", ["", null, "SIGINT"]],
])("Ctrl-C during the work %s", async (_, handler, expected) => {
  const program = `
    import { interruptible } from "./dist/engine/sql/interrupt.js";
    const stop = new AbortController();
    ${handler}
    const work = () => { process.kill(process.pid, "SIGINT"); for (;;); };
    await interruptible(work, stop.signal).catch((error) => console.log(error.name));`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], {
    timeout: 20_000,
    killSignal: "SIGKILL",
  });
  const [output, ending] = await Promise.all([text(child.stdout), once(child, "close")]);
  expect([output, ...ending]).toEqual(expected);
});
