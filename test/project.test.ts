import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { readResults } from "../lib/index.js";
import { PAGES, readCauses, withFigures } from "../scripts/figures.js";

const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

test.each(PAGES)("the figures in %s are those in results/ (mend with `npm run readme`)", async (page) => {
  expect(read(page)).toBe(await withFigures(read(page)));
  expect(await withFigures(read(page).replace(/(-->\n\|)/, "$1 drifted"))).toBe(read(page));
});

test.each(["eval_holdout.csv", "eval_dirty_30.csv", "wind/stage4_clean.csv", "wind/stage4_dirty.csv"])(
  "every failure in %s has its cause, and no success has one",
  async (name) => {
    const failed = (await readResults(join("results", name))).filter(({ grade }) => grade !== "correct");
    const labelled = (await readCauses()).filter(({ file }) => file === name);
    expect(labelled.map(({ id }) => id)).toEqual(failed.map(({ id }) => id));
  },
);

test("the manual lists every public export, and no other", async () => {
  const [, section] = read("notes/architecture.md").split(/## The public exports|## Adding to it/);
  const listed = [...section.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  expect(listed.sort()).toEqual(Object.keys(await import("../lib/index.js")).sort());
});

test("imports point one way", () => {
  const allowed = {
    agent: [],
    table: [],
    models: ["agent"],
    sql: ["table"],
    analyst: ["agent", "sql", "table"],
    eval: ["agent", "table"],
  };
  const shared = ["errors.js", "stored.js", "terminal.js", "revision.js"];
  for (const [folder, siblings] of Object.entries(allowed)) {
    for (const file of filesIn(join("lib", folder), ".ts")) {
      for (const [, target] of read(file).matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
        expect([folder, ...siblings, ...shared], file).toContain(
          relative("lib", join(dirname(file), target)).split(sep)[0],
        );
      }
    }
  }
});

test("the manual's links, and the tests that it cites, exist", () => {
  for (const page of ["README.md", ...filesIn("notes", ".md")]) {
    for (const [, target] of read(page).matchAll(/\]\((?!http|#)([^)#]+)/g))
      expect(existsSync(join(dirname(page), target)), `${page}: ${target}`).toBe(true);
    for (const [path] of read(page).matchAll(/\btest\/[\w/-]+\.test\.ts/g))
      expect(existsSync(path), `${page}: ${path}`).toBe(true);
  }
});

test("every notebook is committed with its outputs", () => {
  for (const path of filesIn("notebooks", ".ipynb").filter((name) => !name.includes("checkpoint"))) {
    const cells = JSON.parse(read(path)).cells.filter(({ cell_type }) => cell_type === "code");
    expect(
      cells.map(({ execution_count }) => execution_count),
      path,
    ).toEqual(cells.map((_, index) => index + 1));
  }
});
