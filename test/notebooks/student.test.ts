// A student's commands, in a copy of the project that has a small course of its own.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { addMissing } from "../../scripts/notebooks/copies.js";
import { code, prose, scratchFolder, writeCells } from "./project.js";

const root = scratchFolder();
const at = (...path) => join(root, ...path);
const read = (...path) => readFileSync(at(...path), "utf8");
const FIRST = "my_course/01_first.ipynb";

function run(script, ...args) {
  const options = { cwd: root, encoding: "utf8", env: { PATH: process.env.PATH } };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", "tsx", `scripts/${script}.ts`, ...args],
    options,
  );
  return { status, said: stdout + stderr };
}

const write = (answer) => writeFileSync(at(FIRST), read(FIRST).replace("return 0;", answer));

beforeAll(() => {
  for (const name of ["package.json", "dist", "scripts", "addons", "engine", "notebooks/labs/check.ts"])
    cpSync(name, at(name), { recursive: true, filter: (path) => !/(\.map|dist.types)$/.test(path) });
  symlinkSync(resolve("node_modules"), at("node_modules"), "junction");
  const lab = `export function answer(): number {
  // BEGIN SOLUTION
  // STARTER: return 0;
  return 6 * 7;
  // END SOLUTION
}`;
  writeCells(at("notebooks"), "01_first", [prose("<details>A hint.</details>"), code(lab, "lab", "agent")]);
  writeCells(at("notebooks"), "02_second", [
    code('import { answer } from "./01_first.js";\nexport const twice = (): number => 2 * answer();', "agent"),
  ]);
  writeCells(at("notebooks"), "extras/more", [
    code(`import { twice } from "../02_second.js";
      import { IS_STRICT } from "../../dist/addons/course/settings.js";
      import { saveRows } from "../../dist/course.js";
      console.log("twice:", twice(), "strict:", IS_STRICT);
      await saveRows("dev.csv", [{ id: "a", grade: "correct", model: "small", replayed: true } as never]);`),
  ]);
  mkdirSync(at("results"));
}, 60_000);

beforeEach(async () => {
  rmSync(at("my_course"), { recursive: true, force: true });
  await addMissing(root);
});

test("copies have hints and starters, and a second run only adds what is missing", () => {
  expect(read(FIRST)).toMatch(/A hint.*return 0;/s);
  write("return 5;");
  rmSync(at("my_course/labs"), { recursive: true });
  rmSync(at("my_course/extras"), { recursive: true });
  expect(run("student")).toEqual({ status: 0, said: "Wrote 1 notebook to my_course/.\n" });
  expect(read("my_course/01_first.ts")).toContain("return 5;");
  expect(read("my_course/labs/check.ts")).toBe(read("notebooks/labs/check.ts"));
});

test("--solved and --reset keep the earlier work, and say where", () => {
  const keptBy = (...args) => run("student", ...args).said.match(/now in (\S+)\./)[1];
  write("return 5;");
  writeFileSync(at("my_course/labs/check.ts"), "changed");
  writeFileSync(at("my_course/mine.csv"), "mine");

  const first = keptBy("--solved", "01");
  expect(readdirSync(at(first))).toEqual(["01_first.ipynb"]);
  expect(read("my_course/01_first.ts")).toContain("{\n  return 6 * 7;\n}");

  const second = keptBy("--reset");
  expect(read(first, "01_first.ipynb")).toContain("return 5;");
  expect([read(second, "labs/check.ts"), read("my_course/mine.csv")]).toEqual(["changed", "mine"]);
  expect(read("my_course/01_first.ts")).toContain("return 0;");
});

test("a mistyped name resets nothing", () => {
  expect(run("student", "--reset", "01", "09")).toEqual({ status: 1, said: expect.stringContaining("Choose from") });
  expect(existsSync(at("my_course/old"))).toBe(false);
});

test("npm start runs the student's own code, strictly, and publishes nothing", () => {
  write("return 5;");
  expect(run("start", "my_course/extras/more.ipynb")).toMatchObject({ status: 0 });
  expect(read("my_course/extras/more.ipynb")).toContain("twice: 10 strict: true");
  expect([readdirSync(at("results")), readdirSync(at("my_results/small"))]).toEqual([[], ["dev.csv"]]);
  expect(read("notebooks/01_first.ts")).toContain("{\n  return 6 * 7;\n}");
});

test("a damaged notebook is named by the cell that needs it, and its old file is not used", () => {
  writeFileSync(at("my_course/01_first.ts"), "export const answer = () => 1;");
  writeFileSync(at(FIRST), "{");
  const { status, said } = run("start", "my_course/extras/more.ipynb");
  expect(said).toMatch(/01_first.ipynb is not a version 4 notebook.*--reset 01_first/s);
  expect([status, existsSync(at("my_course/01_first.ts"))]).toEqual([1, false]);
});

test("an error in an earlier stage's code names the notebook to correct", () => {
  write("return missing;");
  expect(run("start", "my_course/02_second.ipynb").said).toMatch(/Cannot find name 'missing'.*your 01_first.ipynb/s);
});
