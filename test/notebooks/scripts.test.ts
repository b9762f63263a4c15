import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { moveChanges } from "../../scripts/move-changes.mjs";
import { readNotebook, writeNotebook } from "../../scripts/notebooks/ipynb.js";
import { planRun } from "../../scripts/notebooks/plan.js";

const root = mkdtempSync(join(tmpdir(), "plainloop-"));
afterAll(() => rmSync(root, { recursive: true }));

function write(name: string, content: unknown) {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

function node(args: string[], env = {}) {
  return spawnSync(process.execPath, args, { encoding: "utf8", env: { ...process.env, ...env } });
}

describe("the plan of npm start", () => {
  for (const name of ["02_b", "01_a", "scratch", "extras/more"]) write(`notebooks/${name}.ipynb`, "");
  const names = (...args: [string[], object]) =>
    planRun(root, ...args).notebooks.map(({ path }) => basename(path, ".ipynb"));

  test("chooses notebooks", () => {
    expect(names([], {})).toEqual(["01_a", "02_b"]);
    expect(names([], { all: true })).toEqual(["01_a", "02_b", "more"]);
    expect(names(["02", join(root, "notebooks", "scratch.ipynb"), "02_b.ipynb"], {})).toEqual(["02_b", "scratch"]);
    expect(() => names(["0"], {})).toThrow("several notebooks");
    expect(() => names(["9"], {})).toThrow("Choose from: 01_a, 02_b, more.");
  });

  test.each([
    [{ live: true }, "embedded"],
    [{ model: "groq:openai/gpt-oss-120b" }, "groq-openai-gpt-oss-120b"],
    [{ model: "../..", baseUrl: "http://127.0.0.1:1/v1" }, "model"],
    [{ model: "../weights/Tiny 1.gguf" }, "Tiny-1.gguf"],
  ])("%o writes beside the published results", (flags, folder) => {
    const { env, notebooks, kernels } = planRun(root, [], { ...flags, all: true });
    const results = join(root, "results", "live", folder);
    expect([env.PLAINLOOP_RESULTS, kernels]).toEqual([results, 1]);
    expect(notebooks.at(-1)?.saveAs).toBe(join(results, "extras", "more.ipynb"));
  });

  test("a replay clears what the shell may have set", () => {
    const { env, kernels } = planRun(root, [], {});
    expect({ PLAINLOOP_MODEL: "left over", ...env }).toEqual({ PLAINLOOP_REPLAY: "1" });
    expect(kernels).toBe(2);
    expect(planRun(root, [], { record: true })).toMatchObject({ env: { PLAINLOOP_RECORD: "1" }, kernels: 1 });
  });

  test("keeps a student's live run and recordings out of results/", () => {
    const mine = write("my_course/01_a.ipynb", "");
    const { env, notebooks } = planRun(root, [mine], { live: true });
    expect(env.PLAINLOOP_RESULTS).toBe(join(root, "my_results", "embedded"));
    expect(notebooks[0].saveAs).toBe(join(root, "my_results", "embedded", "01_a.ipynb"));
    expect(() => planRun(root, [mine], { record: true })).toThrow("takes no notebook in my_course/");
  });

  test("refuses flags that contradict each other", () => {
    expect(() => planRun(root, [], { record: true, live: true })).toThrow("--record");
    expect(() => planRun(root, [], { baseUrl: "http://127.0.0.1:1" })).toThrow("needs --model");
  });
});

describe("notebook files", () => {
  test("are written the same every time, with unique ids and no timings", async () => {
    const cell = { cell_type: "code", source: "a\n\nb", metadata: { execution: { at: 1 }, tags: ["kept"] } };
    const path = write("file.ipynb", {
      nbformat: 4,
      cells: [cell, cell, { cell_type: "markdown", id: "mine", source: [] }],
    });
    const rewrite = async () => {
      await writeNotebook(path, await readNotebook(path));
      return readFileSync(path, "utf8");
    };
    const text = await rewrite();
    expect(await rewrite()).toBe(text);
    const [first, second, prose] = JSON.parse(text).cells;
    expect(first).toEqual({
      cell_type: "code",
      id: expect.any(String),
      execution_count: null,
      metadata: { tags: ["kept"] },
      outputs: [],
      source: ["a\n", "\n", "b"],
    });
    expect(second.id).not.toBe(first.id);
    expect(prose).toEqual({ cell_type: "markdown", id: "mine", metadata: {}, source: [] });
  });

  test("keep a chart's saved picture until its spec or its text changes", async () => {
    const path = join(root, "chart.ipynb");
    async function saved(spec, text, picture) {
      const data = { "application/vnd.vegalite.v5+json": spec, "text/plain": text, ...picture };
      const outputs = [{ output_type: "display_data", data, metadata: { "image/png": picture } }];
      await writeNotebook(path, { cells: [{ cell_type: "code", source: "draw()", metadata: {}, outputs }] });
      return readFileSync(path, "utf8");
    }
    const first = await saved({ mark: "bar", height: 9 }, "a: 1\nb: 2", { "image/png": "first" });
    expect(await saved({ mark: "bar", height: 9 }, "a: 1\nb: 2", { "image/png": "other fonts" })).toBe(first);
    expect(await saved({ mark: "bar", height: 9 }, "a: 1\nb: 2", { "image/svg+xml": "no fonts" })).toBe(first);
    expect(await saved({ mark: "line" }, "a: 1\nb: 2", { "image/png": "new spec" })).toContain("new spec");
    expect(await saved({ mark: "line" }, "a: 3", { "image/png": "new text" })).toContain("new text");
  });

  test("one that is broken is refused by name", async () => {
    await expect(readNotebook(write("cut.ipynb", '{"cells": ['))).rejects.toThrow(/cut.ipynb .* not valid JSON/);
    await expect(readNotebook(write("old.ipynb", { nbformat: 3 }))).rejects.toThrow("not a version 4 notebook");
  });
});

describe("npm run lab", () => {
  const lab = ["--import", "tsx", "scripts/lab.ts"];

  test("registers a kernel whose files exist", () => {
    node([...lab, "--install-kernel"], { JUPYTER_DATA_DIR: root });
    const { argv } = JSON.parse(readFileSync(join(root, "kernels", "plainloop", "kernel.json"), "utf8"));
    expect(argv.map(existsSync)).toEqual([true, true, false]);
  });
});

test("setup installs only when a package is missing or stale, and builds", () => {
  const dependencies = { part: "file:part" };
  write("app/package.json", { dependencies, scripts: { build: "node -p 6*7" } });
  write("app/part/package.json", { name: "part", version: "1.0.0" });
  const packages = { "": { dependencies }, "node_modules/part": { version: "1.0.0", resolved: "file:part" } };
  write("app/package-lock.json", { lockfileVersion: 3, packages });
  cpSync("scripts/setup.mjs", join(root, "app", "scripts", "setup.mjs"));
  const setup = () =>
    node([join(root, "app", "scripts", "setup.mjs")], { npm_config_offline: "true", npm_config_install_links: "true" })
      .stdout;

  expect(setup()).toMatch(/^Installing.*42/s);
  expect(setup().trim()).toBe("42");
  write("app/node_modules/part/package.json", { name: "part", version: "0.9.0" });
  expect(setup()).toMatch(/^Installing/);
});

test("a build replaces only the files that changed, so a running kernel never misses one", () => {
  const kept = write("old/lib/same.js", "same");
  const before = statSync(kept).ino;
  for (const name of ["old/changed.js", "old/gone/stale.js"]) write(name, "old");
  for (const name of ["new/lib/same.js", "new/changed.js", "new/added/file.js"]) write(name, "same");
  moveChanges(join(root, "new"), join(root, "old"));
  expect(statSync(kept).ino).toBe(before);
  expect(readFileSync(join(root, "old", "changed.js"), "utf8")).toBe("same");
  expect(readdirSync(join(root, "old"))).toEqual(["added", "changed.js", "lib"]);
});
