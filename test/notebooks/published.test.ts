// Checks on the notebooks as they are committed.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readNotebook } from "../../scripts/notebooks/ipynb.js";
import { planRun, stagesIn } from "../../scripts/notebooks/plan.js";
import { stageFilePath, stageFileText } from "../../scripts/notebooks/stage-file.js";

test.each(stagesIn("."))("%s has an up-to-date .ts file of 100 to 300 non-blank lines", async (stage) => {
  const text = readFileSync(stageFilePath(stage), "utf8");
  expect(text, "Run `npm start -- 01`.").toBe(await stageFileText(stage));
  const lines = text.split("\n").filter(Boolean).length;
  expect(lines).toBeGreaterThanOrEqual(100);
  expect(lines).toBeLessThanOrEqual(300);
});

const notebooks = planRun(".", [], { all: true }).notebooks.map(({ path }) => path);

test.each(notebooks)("%s has no line of code over 100 characters", async (path) => {
  const { cells } = await readNotebook(path);
  const lines = cells.filter(({ cell_type }) => cell_type === "code").flatMap(({ source }) => source.split("\n"));
  expect(lines.filter((line) => line.length > 100)).toEqual([]);
});
