// The notebooks' model and saved results, in a copy of the project.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { startKernel } from "../../scripts/notebooks/kernel.js";
import { scratchFolder } from "./project.js";

const root = scratchFolder();
const inCopy = (...path) => join(root, ...path);
const ENV = { PATH: process.env.PATH, PLAINLOOP_CACHE: inCopy("cache") };

const server = createServer(async (request, response) => {
  const { model } = JSON.parse(await text(request));
  const message = { role: "assistant", content: "Final answer: 4" };
  const body = model === "mine" ? { choices: [{ message }] } : { error: { message: `No model called ${model}` } };
  response.writeHead(body.error ? 404 : 200, { "content-type": "application/json" }).end(JSON.stringify(body));
});
let url = "";

beforeAll(async () => {
  for (const name of ["package.json", "dist", "scripts", "addons", "engine", "training/adapter.gguf"])
    cpSync(name, inCopy(name), { recursive: true, filter: (path) => !/(\.map|dist.types)$/.test(path) });
  symlinkSync(resolve("node_modules"), inCopy("node_modules"), "junction");
  await once(server.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${server.address().port}/v1`;
}, 60_000);
afterAll(() => void server.close());
beforeEach(() => {
  for (const name of ["results", "my_results", ".env"]) rmSync(inCopy(name), { recursive: true, force: true });
  mkdirSync(inCopy("results"));
  writeFileSync(inCopy("mine.csv"), "Product Name;Price\nTea;£1,50\nJam;£2,25\n");
});

async function node(args, env) {
  return (await promisify(execFile)(process.execPath, args, { cwd: root, env: { ...ENV, ...env } })).stdout;
}
const script = (code, env = {}) =>
  node(["--input-type=module", "-e", `import * as course from "./dist/course.js";\n${code}`], env);

/** A function that runs a cell in one kernel, and gives the text that it showed. */
async function notebook(env) {
  const kernel = await startKernel(root, { ...ENV, ...env });
  onTestFinished(() => kernel.stop());
  async function run(source) {
    let shown = "";
    const ok = await kernel.execute(source, ({ content }) => {
      shown += content.text ?? `${content.data["text/plain"]}\n`;
    });
    // For 200 ms after a failure, tslab cancels the cells that follow.
    if (!ok) await sleep(1000);
    return { ok, shown };
  }
  await run(`import { courseModel, scoreOwnQuestions, showModel } from "./dist/course.js";
    import { type Model, runAgent } from "./dist/index.js";
    const questions = [{ question: "2 + 2?", answer: 4 }];
    const solve = (model: Model) => () => runAgent({ model, instructions: "", tools: [] }, "2 + 2?");`);
  return run;
}

/** The variables that `npm run lab` gives JupyterLab, which passes them to its kernels. */
async function labEnv(flags, env = {}) {
  mkdirSync(inCopy("bin"), { recursive: true });
  const program = `#!${process.execPath}\nconsole.log(JSON.stringify({ ...process.env, args: process.argv.slice(3) }));`;
  writeFileSync(inCopy("bin", "jupyter-lab"), program, { mode: 0o755 });
  const PATH = inCopy("bin") + delimiter + ENV.PATH;
  const { args, ...variables } = JSON.parse(
    (await node(["--import", "tsx", "scripts/lab.ts", ...flags, "--port", "9"], { ...env, PATH })).match(/^\{.*/m)[0],
  );
  expect(args).toEqual(["--port", "9"]);
  return variables;
}

describe("the published results", () => {
  const ROW = { id: "a", question: "Q?", gold: "4", grade: "correct", model: "small", inputTokens: 9, replayed: true };
  const [RECORD, START] = [{ PLAINLOOP_RECORD: "1" }, { PLAINLOOP_REPLAY: "1" }];
  const saving = (change, file = "dev.csv") =>
    `await course.saveRows("${file}", [${JSON.stringify({ ...ROW, ...change })}]);`;
  const published = () => readFileSync(inCopy("results", "dev.csv"), "utf8");

  test("are written by a replay of the same run, which shows a changed grade or restores a deleted file", async () => {
    const first = await script(saving({}), START);
    expect(first).toBe("This is the published result: results/dev.csv (1 row).\n");
    expect(await script(saving({}))).toBe(first);
    await script(saving({ grade: "wrong" }), START);
    expect(published()).toContain("wrong");
  });

  test("are not written for other questions, another agent or another model, nor from JupyterLab", async () => {
    await script(saving({}), RECORD);
    const before = published();
    const changes = [{ question: "Mine?" }, { gold: "5" }, { inputTokens: 10 }, { replayed: false }, { model: "a/b" }];
    const said = await script(changes.map((change) => saving(change)).join("\n"), START);
    expect(said.match(/my_results\S+csv/g)).toEqual([
      ...Array(4).fill("my_results/small/dev.csv"),
      "my_results/a-b/dev.csv",
    ]);
    expect(await script(saving({ grade: "wrong" }))).toContain("Saved 1 row in my_results/small/dev.csv");
    await expect(script(saving({}, "../../results/dev.csv"))).rejects.toThrow("Give a file name");
    expect([published(), readdirSync(inCopy("results"))]).toEqual([before, ["dev.csv"]]);
  });

  test("are unchanged by a live run from `npm run lab`, whatever the shell has set", async () => {
    writeFileSync(inCopy("results", "dev.csv"), "published");
    const run = await notebook(await labEnv(["--model", "mine", "--base-url", url], { ...RECORD, ...START }));
    const { shown } = await run(`const model = await courseModel();
      showModel(model);
      await solve(model)();
      import * as course from "./dist/course.js";
      ${saving({ model: "mine" }).replace("}]", "} as any]")}`);
    expect(shown).toMatch(/^Model: mine, live.*Saved 1 row in my_results\/mine\/dev.csv/s);
    expect([published(), readdirSync(inCopy("results"))]).toEqual(["published", ["dev.csv"]]);
    expect(readdirSync(inCopy("my_results", "mine"))).toEqual(["dev.csv", "recordings.jsonl"]);
  });
});

test("a reader's own questions each show their grade, end in a report, and never replace an earlier run", async () => {
  const scoring = (answer) =>
    `await course.scoreOwnQuestions(model, "mine.csv", [{ question: "2 + 2?", answer: ${answer} }]);`;
  const said = await script(`const model = await course.courseModel("mine", { baseURL: "${url}" });
    ${[4, 5, 4].map(scoring).join("\n")}`);
  expect(said.match(/ (correct|wrong) /g)).toEqual([" correct ", " wrong ", " correct "]);
  const [first, second] = said.match(/my_results\S+report\.html/g);
  expect(readFileSync(inCopy(first), "utf8")).toContain("1 of 1 correct");
  expect(readFileSync(inCopy(second), "utf8")).toContain("0 of 1 correct");
  const saved = readdirSync(inCopy("my_results"), { recursive: true });
  expect(saved.filter((name) => name.endsWith("results.csv"))).toHaveLength(3);
});

describe("the banner", () => {
  test("describes the model that it is given, whatever .env holds", async () => {
    writeFileSync(inCopy(".env"), "PLAINLOOP_MODEL=embedded:135m");
    const said = await script(`await course.courseModel();
      course.showModel({ ...(await course.courseModel()) });
      course.showModel(await course.courseModel("mine", { baseURL: "${url}" }));`);
    expect(said.match(/^Model.*/gm)).toEqual([
      expect.stringMatching(/^Model: SmolLM2-1.7B-Instruct-Q8_0\+\w+, replayed from recordings/),
      "Model: mine, live.",
    ]);
  });

  test("is followed by one notice when a live model's replies begin to be replayed", async () => {
    const said = await script(
      `const model = await course.courseModel("mine", { baseURL: "${url}" });
      for (const time of [1, 2, 3]) {
        console.log("Request", time);
        await model.complete({ messages: [{ role: "user", content: "Again?" }], tools: [], toolChoice: "auto" });
      }`,
      { PLAINLOOP_LIVE: "1" },
    );
    expect(said.match(/Request \d|replayed, not live/g)).toEqual([
      "Request 1",
      "Request 2",
      "replayed, not live",
      "Request 3",
    ]);
  });

  test("a model that a cell names is not replaced by --model, and is never silently the same", async () => {
    const code = 'course.showModel(await course.courseModel("embedded:360m"));';
    expect(await script(code, { PLAINLOOP_MODEL: "mine", PLAINLOOP_BASE_URL: url })).toMatch(
      /^Model: SmolLM2-360M.*replayed/,
    );
    expect(await script(code, { PLAINLOOP_MODEL: "embedded:360m" })).toContain("The two are the same model.");
  });
});

test("a cell that cannot get a reply ends with one short notice", async () => {
  const run = await notebook({});
  await run(`const model = await courseModel();
    const ask = (): Promise<unknown> => model.client.chat.completions.create({ model: model.id, messages: [{ role: "user", content: "New?" }] });`);
  const notice = await run("await ask();");
  expect(notice.ok).toBe(false);
  expect(notice.shown).toMatch(/^This request has no recorded reply.*3\.4 GB.*plainloop download.*--base-url URL\n$/s);
  expect(notice.shown.split("\n").length).toBeLessThan(12);
  expect(await run('await ask().catch(() => console.log("caught")); await ask();')).toEqual(notice);
  expect(await run("console.log((await solve(model)()).stop);")).toEqual(notice);

  const mistyped = await run(`const typo = await courseModel("nime", { baseURL: "${url}" });
    await scoreOwnQuestions(typo, "mine.csv", questions);`);
  expect(mistyped).toEqual({ ok: false, shown: expect.stringMatching(/model's name. \(No model called nime\)\n$/) });

  expect(await run('JSON.parse("{}").a.b;')).toEqual({
    ok: false,
    shown: "TypeError: Cannot read properties of undefined (reading 'b')\n",
  });
  expect(await run("1 + 1")).toEqual({ ok: true, shown: "2\n" });
});
