import { readdirSync, readFileSync } from "node:fs";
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

test("the README's trace is one that stage 2 shows", () => {
  const trace = read("README.md").split("```text\n")[2].split("```")[0].trim().split("\n");
  const shown = JSON.stringify(JSON.parse(read("notebooks/02_native_tools.ipynb")).cells.map(({ outputs }) => outputs));
  expect(trace).toHaveLength(6);
  for (const line of trace) expect(shown).toContain(line.replace("query_data:", "").trim());
});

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
    course: ["display", "evaluation", "models", "report", "storage"],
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

/** An import, between the two entries (files or folders) of the nearest folder that holds both of its ends. */
function edgeOf(file, target) {
  const [from, to] = [file.split(sep), target.split(sep)];
  const depth = 1 + from.findIndex((name, index) => name !== to[index]);
  return [from, to].map((path) => path.slice(0, depth).join("/"));
}

test("no files or folders import each other in a cycle", () => {
  const files = [...SOURCE, ...["notebooks", "scripts"].flatMap((folder) => filesIn(folder, ".ts"))];
  const edges = files.flatMap((file) => importsOf(file).map((to) => edgeOf(file, to)));
  const cleared = new Set();
  const visit = (part, path) => {
    if (path.includes(part)) return [[...path.slice(path.indexOf(part)), part].join(" -> ")];
    if (cleared.has(part)) return [];
    const cycles = edges.flatMap(([from, to]) => (from === part ? visit(to, [...path, part]) : []));
    cleared.add(part);
    return cycles;
  };
  expect([...new Set(edges.flatMap(([from]) => visit(from, [])))]).toEqual([]);
});

test("lib/ stays small enough to read", () => {
  const files = filesIn("lib", ".ts");
  expect(files.length).toBeLessThanOrEqual(15);
  expect(files.map(read).join("").split("\n").length - 1).toBeLessThanOrEqual(1800);
});

test("lib/ does not know which provider a model has", () => {
  expect(filesIn("lib", ".ts").filter((file) => /["']embedded["']/.test(read(file)))).toEqual([]);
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
