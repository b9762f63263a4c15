import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { runNotebook } from "../../scripts/notebooks/run.js";
import { writeStageFile } from "../../scripts/notebooks/stage-file.js";
import { code, prose, scratchFolder, writeCells } from "./project.js";

const dir = scratchFolder();
const first = writeCells(dir, "01_first", [
  prose("# The title"),
  code('import * as aq from "arquero";\nimport { showCode, showTable } from "../../dist/course.js";', "agent"),
  prose("## Rows\n```sh\n# not a heading\n```"),
  code("export type Row = { n: number };\nexport const count = (rows: Row[]) => aq.from(rows).numRows();", "agent"),
  code('showTable([{ n: "only in the notebook" }]);'),
  prose("## Try it"),
  code('import { showCode } from "../../dist/course.js";\n\nconst text = `a\nb`;\nshowCode(await text);', "demo"),
  code("console.log(count([{ n: 1 }]), process.cwd());", "demo"),
]);
const second = writeCells(dir, "02_second", [
  code('import { count, type Row } from "./01_first.js";', "agent"),
  code("export function double(rows: Row[]) {\n  return 2 * count(rows);\n}", "agent"),
]);
beforeAll(() => Promise.all([first, second].map(writeStageFile)));

const printed = (path) =>
  JSON.parse(readFileSync(path, "utf8")).cells.flatMap(({ outputs = [] }) => outputs.flatMap(({ text = [] }) => text));

test("the file holds the tagged cells, their headings and the imports that they use", () => {
  expect(readFileSync(join(dir, "01_first.ts"), "utf8").replace(basename(dir), "notebooks")).toMatchInlineSnapshot(`
    "// Generated from 01_first.ipynb by \`npm start\`. To change it, edit the notebook.
    // Run it with: npx tsx notebooks/01_first.ts

    import { dirname } from "node:path";
    import * as aq from "arquero";
    import { showCode } from "../../dist/course.js";

    // --- Rows ---

    export type Row = { n: number };
    export const count = (rows: Row[]) => aq.from(rows).numRows();

    async function main(): Promise<void> {
      // --- Try it ---

      const text = \`a
    b\`;
      showCode(await text);

      console.log(count([{ n: 1 }]), process.cwd());
    }

    // The demo runs only when this file is the program, and not when it is imported.
    if (process.argv[1]?.endsWith("01_first.ts")) {
      process.chdir(dirname(process.argv[1]));
      main().catch((error) => {
        console.error(error.message);
        process.exitCode = 1;
      });
    }
    "
  `);
});

test("a file that is up to date is left alone, and a notebook with no tags gets none", async () => {
  expect(await writeStageFile(first)).toBe(false);
  await writeStageFile(writeCells(dir, "03_plain", [code("1")]));
  expect(existsSync(join(dir, "03_plain.ts"))).toBe(false);
});

test("the demo runs from any folder", () => {
  const args = [resolve("node_modules/tsx/dist/cli.mjs"), join(dir, "01_first.ts")];
  expect(execFileSync(process.execPath, args, { cwd: tmpdir(), encoding: "utf8" })).toBe(`a\nb\n1 ${dir}\n`);
});

test("a cell can export, and can import a stage's file without running its demo, also from a folder below", async () => {
  const path = writeCells(dir, "extras/deeper/02", [
    code('import { double } from "../../02_second.js";\nexport type Row = { n: number };', "agent"),
    code("export const rows: Row[] = [{ n: 1 }];\nexport async function twice() { return double(rows); }"),
    code("console.log(await twice());"),
  ]);
  await runNotebook(path);
  expect(printed(path)).toEqual(["2\n"]);
  expect(JSON.parse(readFileSync(path, "utf8")).cells[0].metadata.tags).toEqual(["agent"]);
});
