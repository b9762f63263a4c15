// The labs of the real notebooks, in their finished form and as a student gets them.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { addMissing, copyPath } from "../../scripts/notebooks/copies.js";
import { hasTag, readNotebook } from "../../scripts/notebooks/ipynb.js";
import { extrasIn, stagesIn } from "../../scripts/notebooks/plan.js";
import { joinImports, splitImports } from "../../scripts/notebooks/source.js";
import { stageFilePath } from "../../scripts/notebooks/stage-file.js";
import { writeStudentStages } from "../../scripts/notebooks/student-stages.js";
import { scratchFolder } from "./project.js";

const ts = createRequire(import.meta.url)("@tslab/typescript-for-tslab");

/** What tslab and its launcher give the compiler. */
const KERNEL_OPTIONS = {
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ES2022,
  lib: ["lib.es2022.d.ts"],
  types: ["node"],
  strictNullChecks: true,
  esModuleInterop: true,
  resolveJsonModule: true,
  skipLibCheck: true,
};

const root = scratchFolder();
cpSync("notebooks", join(root, "notebooks"), { recursive: true });
symlinkSync(resolve("dist"), join(root, "dist"), "junction");
const finished = [...stagesIn(root), ...extrasIn(root)];
const copies = finished.map((path) => copyPath(root, path));

beforeAll(async () => {
  await addMissing(root);
  expect(await writeStudentStages(root)).toEqual({});
}, 60_000);

const codeCells = async (path) => (await readNotebook(path)).cells.filter(({ cell_type }) => cell_type === "code");

/** Each run of code cells that are tagged `lab`, as one text. A lab ends with its check. */
async function labsIn(path) {
  const labs = [[]];
  for (const cell of await codeCells(path)) {
    if (hasTag(cell, "lab")) labs.at(-1).push(cell.source);
    if (!hasTag(cell, "lab") || cell.source.includes("await check(")) labs.push([]);
  }
  return labs.filter((cells) => cells.length > 0).map((cells) => cells.join("\n"));
}

test("every stage has a lab, and every solution is in a lab that has a check", async () => {
  const blocks = (texts) => texts.join("\n").split("BEGIN SOLUTION").length - 1;
  for (const path of finished) {
    const labs = await labsIn(path);
    if (stagesIn(root).includes(path)) expect(labs, path).not.toEqual([]);
    for (const lab of labs) expect(lab, path).toContain("await check(");
    expect(blocks(labs), path).toBe(blocks((await codeCells(path)).map(({ source }) => source)));
  }
});

test("each lab compiles with no other cell, and a student's stage files compile before any lab is solved", async () => {
  const files = stagesIn(root).map((stage) => stageFilePath(copyPath(root, stage)));
  for (const path of [...finished, ...copies]) {
    for (const [index, lab] of (await labsIn(path)).entries()) {
      // Two cells may import the same name, but a module may not.
      const { imports, code } = splitImports(lab);
      files.push(path.replace(/\.ipynb$/, `.lab-${index + 1}.ts`));
      writeFileSync(files.at(-1), `${joinImports(imports, code)}\n${code}\nexport {};`);
    }
  }
  const program = ts.createProgram(files, KERNEL_OPTIONS);
  const errors = files.flatMap((file) => {
    const source = program.getSourceFile(file);
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
      ({ messageText }) => `${relative(root, file)}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
    );
  });
  expect(errors).toEqual([]);
});

test("no student copy holds an output or a solution", async () => {
  const linesOf = (text) => text.split("\n").map((line) => line.trim());
  for (const path of finished) {
    const copy = JSON.parse(readFileSync(copyPath(root, path), "utf8")).cells.filter((cell) => "outputs" in cell);
    for (const [index, { source }] of (await codeCells(path)).entries()) {
      expect(copy[index], path).toMatchObject({ outputs: [], execution_count: null });
      // A line of a solution may be in the copy only if it is also a starter, or is outside the solution too.
      const parts = source.split(/\/\/ (?:BEGIN|END) SOLUTION/);
      const given = parts.flatMap((part, at) => (at % 2 ? (part.match(/(?<=STARTER:).*/g) ?? []) : part));
      const allowed = [...linesOf(given.join("\n")), "// Your code here.", 'throw new Error("Not written yet.");'];
      const leaked = linesOf(copy[index].source.join("")).filter((line) => !allowed.includes(line));
      expect(leaked, path).toEqual([]);
    }
  }
});
