import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, jsonLines } from "../eval/files.js";
import { fails, says, startServer } from "../providers/server.js";

const sums = Array.from({ length: 12 }, (_, n) => ({
  id: `q${n}`,
  question: `Double ${n + 50}.`,
  answer: 2 * n + 100,
}));
const AGENT = `export default ({ id, question }) => {
  console.log("thinking");
  if (id === "q3") throw new Error("out of paper");
  return "Final answer: " + (id === "q4" ? 1 : 2 * question.match(/\\d+/));
};`;

function setUp(files = {}) {
  const cwd = folderWith({
    "sums.jsonl": jsonLines(...sums),
    "table.jsonl": jsonLines(...sums.map((question) => ({ ...question, table: "t.csv" }))),
    "t.csv": "n\n1\n",
    "agent.mjs": AGENT,
    ...files,
  });
  const plainloop = (line) =>
    new Promise((done) =>
      execFile(process.execPath, [resolve("dist/cli.js"), ...line.split(" ")], { cwd }, (error, stdout, stderr) =>
        done({ code: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) }),
      ),
    );
  return { cwd, plainloop };
}

async function serve(answers) {
  const server = await startServer(answers);
  onTestFinished(server.close);
  return { ...server, command: `eval table.jsonl --out out --model m --base-url ${server.url}` };
}

test("your own agent is scored, gated, resumed and shown", async () => {
  const { cwd, plainloop } = setUp();
  const command = "eval sums.jsonl --agent agent.mjs --out out";
  const first = await plainloop(`${command} --repeat 2 --min-score 0.9 --json`);
  expect([first.code, first.json()]).toMatchObject([
    1,
    { total: 24, correct: 20, errors: 2, passAtK: 10 / 12, passAllK: 10 / 12, error: { kind: "below_min_score" } },
  ]);

  const second = await plainloop(`${command} --min-score 0.8 --resume`);
  expect(second.code).toBe(0);
  expect(second.stdout).toMatch(/pass@2\): 83%.*Error on q3: .*out of paper.*22 of 24 answers/s);

  const [damaged, whole] = readdirSync(join(cwd, "out/runs"));
  writeFileSync(join(cwd, "out/runs", damaged), "{");
  const shown = await plainloop("show out");
  expect(shown.stdout).toMatch(/q4, run 1 +wrong.*all +20\/24.*Correct +82\.6%.*q0-.*skipped/s);
  expect((await plainloop(`show out/runs/${whole}`)).stdout).toMatch(/^Grade +correct/m);

  writeFileSync(join(cwd, "agent.mjs"), `${AGENT}\nexport const grade = () => false;`);
  expect((await plainloop(command)).stderr).toContain("Use a new folder");
  expect((await plainloop(`${command} --regrade --json`)).json()).toMatchObject({ correct: 0, wrong: 21, unasked: 1 });
});

test.each([
  ["", 'q0 has no "table"'],
  [" --agent absent.mjs", "no file at absent.mjs"],
  [" --agent named.mjs", "needs a default export"],
  [" --agent broken.mjs", "broken.mjs cannot be loaded"],
  [" --agent agent.mjs --model m", "cannot be used with"],
  [" --min-score 80", "from 0 to 1"],
])("eval%s is refused", async (flags, message) => {
  const { plainloop } = setUp({ "named.mjs": "export const solve = 1;", "broken.mjs": "export default (" });
  const refusal = await plainloop(`eval sums.jsonl --out out${flags}`);
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});

test.each([
  ["wrong", 6, 1],
  ["wrong", 5, 0],
  ["error", 6, 1],
])("compare --fail-on-drop, when B is %s on %i more questions, exits with %i", async (grade, count, code) => {
  const csv = (lost) => `id,grade\n${sums.map(({ id }, n) => `${id},${n < lost ? grade : "correct"}\n`).join("")}`;
  const { plainloop } = setUp({ "a.csv": csv(0), "b.csv": csv(count) });
  expect((await plainloop("compare a.csv b.csv --fail-on-drop")).code).toBe(code);
});

test("a refusal in unknown words stops the run after three questions, and is quoted", async () => {
  const { command, seen } = await serve([fails(400, { message: "Your region is closed on Sundays." })]);
  const { code, stderr } = await setUp().plainloop(command);
  expect([code, seen.length]).toEqual([1, 3]);
  expect(stderr).toMatch(/closed on Sundays.*To resume/);
});

test("twelve questions at once print no warning, and are sent at temperature 0", async () => {
  const all = [];
  const { command, seen } = await serve(async () => {
    await new Promise((release) => all.push(release) === 12 && all.map((each) => each()));
    return says("Final answer: 100");
  });
  const { stdout, stderr } = await setUp().plainloop(`${command} --concurrency 12`);
  expect(stdout).toMatch(/study's rule.*all +1\/12/s);
  expect(stderr).not.toMatch(/warning/i);
  expect(seen[0].body.temperature).toBe(0);
});

test("an outage stops it, and only the command that it prints reuses the answers", async () => {
  const { command, seen } = await serve([says("Final answer: 100"), fails(401, {}), says("Final answer: 102")]);
  const { plainloop } = setUp();
  const [, resume] = (await plainloop(command)).stderr.match(/To resume: plainloop (.*)/);
  expect((await plainloop(`${command} --json`)).json().error.kind).toBe("unfinished_evaluation");
  expect((await plainloop(`${resume} --json`)).json()).toMatchObject({ total: 12, reused: 1 });
  expect(seen).toHaveLength(13);
});

const GATE = "eval sums.jsonl --out out --min-score 0.8 --agent";
const DOUBLE = '({ question }) => "Final answer: " + 2 * question.match(/\\d+/)';
const TIMER = "setInterval(() => {}, 1000);";

test.each([
  ["never settles", "export default () => new Promise(() => {});", "", "model_error"],
  [
    "hangs with a timer running",
    `${TIMER} export default () => new Promise(() => {});`,
    " --deadline 0.01",
    "model_error",
  ],
  ["never loads", `await new Promise(() => {}); export default ${DOUBLE};`, "", "bad_agent"],
  ["exits", "export default () => process.exit(0);", "", "unfinished_evaluation"],
  ["exits later", 'export default () => setTimeout(() => process.exit(0), 900) && "no";', "", expect.any(String)],
  ["copies the gold", 'export default ({ answer }) => "Final answer: " + answer;', "", "below_min_score"],
])("an agent that %s fails the gate", async (_, agent, flags, kind) => {
  const { code, json } = await setUp({ "agent.mjs": agent }).plainloop(`${GATE} agent.mjs --json${flags}`);
  expect([code, json().error.kind]).toEqual([1, kind]);
});

test.each([
  ['() => "no"', 1],
  [DOUBLE, 0],
])("with nobody reading its output, the agent %s exits with %i", async (solve, expected) => {
  const { cwd } = setUp({ "agent.mjs": `console.log("ready"); export default ${solve};` });
  const child = spawn(process.execPath, [resolve("dist/cli.js"), ...GATE.split(" "), "agent.mjs"], { cwd });
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await once(child, "exit"))[0]).toBe(expected);
  expect(readdirSync(join(cwd, "out/runs"))).toHaveLength(12);
});

test("a TypeScript agent that leaves a timer running passes, until a file that it imports is broken", async () => {
  const { cwd, plainloop } = setUp({
    "agent.ts": `import { solve } from "./solve.js"; await Promise.resolve(); ${TIMER} export default solve as object;`,
    "solve.ts": `enum Unused { A } export const solve: unknown = ${DOUBLE};`,
  });
  expect((await plainloop(`${GATE} agent.ts`)).code).toBe(0);
  writeFileSync(join(cwd, "solve.ts"), 'export const solve = (): string => "Final answer: 1";');
  expect(await plainloop(`${GATE} agent.ts`)).toMatchObject({ code: 1, stderr: expect.stringContaining("0/12") });
});

test.each(["b", "b/results.csv"])("compare --fail-on-drop does not pass the unfinished evaluation %s", async (b) => {
  const { plainloop } = setUp({
    "a.csv": "id,grade\nq0,correct\nq1,correct\n",
    "b/results.csv": "id,grade\nq0,correct\n",
    "b/summary.json": '{"version": 1, "hashes": {}, "unasked": 1}',
  });
  expect((await plainloop(`compare a.csv ${b} --fail-on-drop --json`)).json().error.kind).toBe("unfinished_evaluation");
});
