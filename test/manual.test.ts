// The README and the notes must agree with the code: their links, the names that they use, and their samples.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, first]) => first);

const PAGES = ["README.md", ...filesIn("notes", ".md")];
const SOURCE = ["lib", "engine", "addons"].flatMap((folder) => filesIn(folder, ".ts"));
const proseOf = (page) => read(page).replace(/^```[\s\S]*?^```/gm, "");

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replaceAll(" ", "-")
    .replace(/[^\w-]/g, "");
const anchorsOf = (page) => found(proseOf(page), /^#+ (.+)/gm).map(anchorOf);

test("links lead to a file, and to a heading that it has", () => {
  const lessons = filesIn("notebooks", ".ipynb").filter((name) => !name.includes("checkpoint"));
  const broken = [...PAGES, "CHANGELOG.md", ...lessons].flatMap((page) =>
    found(read(page), page.endsWith(".md") ? /\]\((?!http)([^)]+)\)/g : /\]\(([./]+notes\/[^)]+)\)/g)
      .filter((link) => {
        const [file, anchor] = link.split("#");
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the tests that the manual cites exist, and so do the pages that the code cites", () => {
  const tests = PAGES.flatMap((page) => found(read(page), /\b(test\/[\w/-]+\.test\.ts)/g));
  const pages = [...SOURCE, ...filesIn("scripts", ".ts")].flatMap((file) => found(read(file), /(notes\/[\w-]+\.md)/g));
  expect([...tests, ...pages].filter((path) => !existsSync(path))).toEqual([]);
});

/** The names in a line's code spans that must be the project's: camelCase, PascalCase or CONSTANT, or written as a call. */
const namesIn = (line) => found(line, /`([^`]+)`/g).flatMap((span) => found(span, /^([a-z]\w*(?=\()|\w*[A-Z]\w*$)/g));

test("every camelCase name in the manual is in the code", () => {
  const words = new Set(SOURCE.flatMap((file) => read(file).match(/\w+/g)));
  const names = PAGES.flatMap((page) => namesIn(proseOf(page))).filter((name) => /^[a-z]+[A-Z]/.test(name));
  expect(names.filter((name) => !words.has(name))).toEqual([]);
});

/** The functions, constants and types that a page names. A line that links to a name's file is about the inside of the package. */
function publicNames(page, declaredIn, fields) {
  const lines = proseOf(page).split("\n");
  const isPublic = (name, line) => declaredIn.get(name)?.every((file) => !line.includes(file)) && !fields.has(name);
  return [...new Set(lines.flatMap((line) => namesIn(line).filter((name) => isPublic(name, line))))];
}

/** What a sample may use without making it. */
const GIVEN = `
declare const model: import("plainloop").Model;
declare const table: import("plainloop").Table;
declare const tools: import("plainloop").Tool[];
declare const agent: import("plainloop").Agent;
declare function askAcme(messages: unknown, tools: unknown): Promise<{ content: string; tool_calls: unknown }>;
declare const id: string, otherId: string;`;

test("every documented name is exported, and every sample type-checks", () => {
  const declaredIn = new Map();
  for (const file of SOURCE)
    for (const name of found(read(file), /^export (?:async )?(?:function|const|class|interface|type) (\w+)/gm))
      declaredIn.set(name, [...(declaredIn.get(name) ?? []), file.replaceAll("\\", "/")]);
  const fields = new Set(SOURCE.flatMap((file) => found(read(file), /^ {2}(\w+)\??: .*;$/gm)));

  // The folder is inside the project, so that the samples find its packages.
  mkdirSync(".plainloop", { recursive: true });
  const folder = mkdtempSync(join(".plainloop", "samples-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (name, text) => writeFileSync(join(folder, name), text);

  const samples = PAGES.flatMap((page) =>
    found(read(page), /^```(?:[jt]s|javascript|typescript)\n([\s\S]*?)^```/gm).map((code, n) => [page, n + 1, code]),
  );
  expect(samples.length).toBeGreaterThan(10);
  for (const [page, number, code] of samples) write(`${basename(page)}-sample-${number}.ts`, code);
  for (const page of PAGES) {
    const from = basename(page) === "notebooks.md" ? "../../course.js" : "plainloop";
    write(`${basename(page)}-names.ts`, `import type { ${publicNames(page, declaredIn, fields)} } from "${from}";`);
  }
  write("given.d.ts", GIVEN);
  const compilerOptions = { noEmit: true, rootDir: "../..", paths: { plainloop: [resolve("index.ts")] } };
  write("tsconfig.json", JSON.stringify({ extends: "../../tsconfig.json", compilerOptions, include: ["*.ts"] }));

  const tsc = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", folder], { encoding: "utf8" });
  expect(tsc.stdout + tsc.stderr).toBe("");
  expect(tsc.status).toBe(0);
});
