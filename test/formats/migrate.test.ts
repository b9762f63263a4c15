import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { describeRun } from "../../addons/display/describe.js";
import { loadQuestions, loadRun, readResults, regrade } from "../../index.js";
import { resultsOf } from "../../lib/result.js";
import { temporaryFolder } from "../agent/helpers.js";

// Each folder was written by the release that it names. Never rewrite them.
describe.each(["24d8547", "207039c"])("an evaluation from release %s", (release) => {
  const folder = join(import.meta.dirname, "fixtures", `evaluation-${release}`);
  const paths = readdirSync(join(folder, "out", "runs"))
    .sort()
    .map((name) => join(folder, "out", "runs", name));

  test("has runs that open whole, with their queries and notes", async () => {
    for (const path of paths) {
      const { steps, ...stored } = JSON.parse(readFileSync(path, "utf8"));
      const { sql, rows, notes } = steps[0].calls[0].value;
      const run = await loadRun(path);
      expect(run).toMatchObject(stored);
      expect(resultsOf(run)).toMatchObject([{ sql, rows, notes, remarks: notes.map((text) => ({ text })) }]);
      expect(describeRun(run).prose).toMatch(/^Oban/);
    }
  });

  test("regrades as it was graded, and its runs are left as they are", async () => {
    const copy = temporaryFolder();
    cpSync(folder, copy, { recursive: true });
    const grades = (rows) => rows.map(({ id, grade, revision }) => [id, grade, revision]);
    const { rows } = await regrade(join(copy, "out"), await loadQuestions(copy));
    expect(grades(rows)).toEqual(grades(await readResults(join(folder, "out"))));
    for (const path of paths) expect(readFileSync(path.replace(folder, copy))).toEqual(readFileSync(path));
  });
});

test("an answer that did not keep how its value was written has that restored", async () => {
  const runs = join(import.meta.dirname, "fixtures", "evaluation-207039c", "out", "runs");
  const run = await loadRun(join(runs, readdirSync(runs).sort()[1]));
  expect(run).toMatchObject({ written: "21.3%", prose: "Oban has 21.3%." });
});
