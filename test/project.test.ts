import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { readResults } from "../index.js";
import { PAGES, withFigures } from "../scripts/figures.js";
import { readCsv } from "../scripts/score-tables.js";

const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

test.each(PAGES)("the figures in %s are those in results/ (fix with `npm run readme`)", async (page) => {
  expect(read(page)).toBe(await withFigures(read(page)));
  expect(await withFigures(read(page).replace(/(-->\n\|)/, "$1 drifted"))).toBe(read(page));
});

test.each(["eval_dirty_30.csv", "eval_holdout_dirty.csv"])(
  "every failure in %s has its cause, and no success has one",
  async (name) => {
    const failed = (await readResults(join("results", name))).filter(({ grade }) => grade !== "correct");
    const labelled = (await readCsv("results/failure_causes.csv")).filter(({ file }) => file === name);
    expect(labelled.map(({ id }) => id)).toEqual(failed.map(({ id }) => id));
  },
);

test("the manual lists every public export, and no other", async () => {
  const [, section] = read("notes/architecture.md").split(/## The public exports|## Adding to it/);
  const listed = [...section.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  expect(listed.sort()).toEqual(Object.keys(await import("../index.js")).sort());
});

const SOURCE = ["lib", "engine", "addons"].flatMap((folder) => filesIn(folder, ".ts"));
const importsOf = (file) =>
  [...read(file).matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g)].map(([, target]) =>
    join(dirname(file), `${target}.ts`),
  );
const partOf = (file) =>
  file
    .split(sep)
    .slice(0, file.startsWith("addons") ? 2 : 1)
    .join("/");

test("imports point one way: engine, then lib, then the add-ons, which only the entry points join", () => {
  const uses = {
    storage: [],
    mcp: [],
    prose: [],
    display: [],
    models: ["storage"],
    course: ["display", "evaluation", "models", "storage"],
    production: ["storage"],
    benchmarks: [],
    analyst: ["production", "prose"],
    report: ["analyst", "display", "evaluation", "production", "storage"],
    cli: ["analyst", "benchmarks", "display", "evaluation", "mcp", "models", "production", "report", "storage"],
    evaluation: ["analyst", "benchmarks", "models", "production", "prose", "storage"],
  };
  for (const file of SOURCE) {
    const [layer, addon] = partOf(file).split("/");
    const below = { engine: [], lib: ["engine"], addons: ["engine", "lib"] }[layer];
    const allowed = [partOf(file), ...below, ...(addon ? uses[addon].map((name) => `addons/${name}`) : [])];
    for (const target of importsOf(file)) expect(allowed, file).toContain(partOf(target));
  }
});

test("no files import each other in a cycle", () => {
  const cleared = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file].join(" -> ")];
    if (cleared.has(file)) return [];
    const cycles = importsOf(file).flatMap((target) => visit(target, [...path, file]));
    cleared.add(file);
    return cycles;
  };
  expect(SOURCE.flatMap((file) => visit(file, []))).toEqual([]);
});

test("lib/ does not know which provider a model has", () => {
  expect(filesIn("lib", ".ts").filter((file) => /["']embedded["']/.test(read(file)))).toEqual([]);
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
