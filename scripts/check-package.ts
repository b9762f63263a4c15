// Installs plainloop as a user would, from `npm pack` and from a git URL, and checks that it works there.
import assert from "node:assert/strict";
import { exec, execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { lstat, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ROOT } from "../addons/storage/revision.js";
import manifest from "../package.json" with { type: "json" };
import { startStandIn, tempFolder } from "./harness.js";

const INSTALL = "npm install --no-audit --no-fund --prefer-offline";

const PROGRAM = `import { defineTool, hostedModel, type Run, runAgent } from "plainloop";
import { z } from "zod";

const countLetters = defineTool({
  name: "count_letters",
  description: "Counts how often a letter occurs in a word.",
  parameters: z.object({ word: z.string(), letter: z.string() }),
  run: ({ word, letter }) => [...word].filter((each) => each === letter).length,
});

const model = hostedModel({ baseURL: process.argv[2], name: "stand-in" });
const agent = { model, instructions: "Use the tool.", tools: [countLetters] };
const run: Run = await runAgent(agent, "How many r's are in strawberry?");
console.log(run.stop + ": " + run.answer);

// @ts-expect-error If this compiled, the types would have decayed to any.
const _misspelt: Parameters<typeof countLetters.run>[0] = { wrod: "", letter: "" };
`;

/** Through the system's own shell, because on Windows npm is a batch file. */
async function shell(cwd: string, command: string): Promise<string> {
  return (await promisify(exec)(command, { cwd })).stdout;
}

async function node(cwd: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, args, { cwd })).stdout;
}

async function megabytes(dir: string): Promise<string> {
  let bytes = 0;
  for (const name of await readdir(dir, { recursive: true })) bytes += (await lstat(join(dir, name))).size;
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

async function checkInstall(name: string, source: string, dir: string, baseUrl: string): Promise<void> {
  const modules = join(dir, "node_modules");
  await mkdir(dir);
  await writeFile(join(dir, "package.json"), '{ "private": true, "type": "module" }');
  await shell(dir, `${INSTALL} --omit=optional "${source}"`);
  for (const unwanted of ["tslab", "node-llama-cpp"]) {
    assert(!existsSync(join(modules, unwanted)), `${unwanted} was installed.`);
  }
  assert(existsSync(join(modules, "plainloop", "training", "adapter.gguf")), "The adapter was not packed.");
  const [own, all] = [await megabytes(join(modules, "plainloop")), await megabytes(modules)];

  await writeFile(join(dir, "fruit.csv"), 'fruit,crates\napples,"1,200"\npears,34\n');
  const ask = `ask fruit.csv "How many crates in all?" --base-url ${baseUrl} --model stand-in --json`;
  assert.match(JSON.parse(await shell(dir, `npm exec --no -- plainloop ${ask}`)).answer, /\b1,?234\b/);
  await writeFile(join(dir, "scores.csv"), "id,grade\nq1,correct\n");
  await shell(dir, "npm exec --no -- plainloop report scores.csv --out scores.html");
  assert.match(await readFile(join(dir, "scores.html"), "utf8"), /<svg/, "The report has no chart.");

  await shell(dir, `${INSTALL} --omit=optional "@types/node@${manifest.devDependencies["@types/node"]}"`);
  await writeFile(join(dir, "user.ts"), PROGRAM);
  const options = "--strict --module nodenext --target es2022 --types node".split(" ");
  await node(dir, join(ROOT, "node_modules", "typescript", "bin", "tsc"), ...options, "user.ts");
  assert.equal((await node(dir, "user.js", baseUrl)).trim(), "answered: The result: 3");

  console.log(`ok  ${name}: ${all} without the embedded runtime, of which plainloop is ${own}`);
}

// It calls one tool and answers with its result, so a right answer proves that the tool ran.
const baseUrl = await startStandIn(({ messages, tools }) => {
  const last = messages.at(-1);
  if (last?.role === "tool") return `The result: ${last.content}`;
  return tools.some((tool) => tool.function.name === "query_data")
    ? { name: "query_data", arguments: '{"sql": "SELECT SUM(crates) FROM data"}' }
    : { name: "count_letters", arguments: '{"word": "strawberry", "letter": "r"}' };
});

const temp = tempFolder();
await shell(ROOT, `npm pack --pack-destination "${temp}"`);
const tarball = join(temp, `${manifest.name}-${manifest.version}.tgz`);
await checkInstall("npm pack", tarball, join(temp, "packed"), baseUrl);
// This installs the last commit, not the working tree.
await checkInstall("git URL", `git+${pathToFileURL(ROOT)}`, join(temp, "cloned"), baseUrl);

if (process.argv.includes("--with-runtime")) {
  await shell(join(temp, "packed"), INSTALL);
  console.log(`    with the embedded runtime: ${await megabytes(join(temp, "packed", "node_modules"))}`);
}
