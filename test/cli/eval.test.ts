import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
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

  const second = await plainloop(`${command} --min-score 0.8`);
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

test("a folder that was started with no temperature is finished with none", async () => {
  const { command, seen } = await serve([says("Final answer: 100"), fails(401, {}), says("Final answer: 102")]);
  const { cwd, plainloop } = setUp();
  await plainloop(command);
  const summary = join(cwd, "out/summary.json");
  writeFileSync(summary, JSON.stringify({ ...JSON.parse(readFileSync(summary, "utf8")), settings: {} }));
  expect((await plainloop(`${command} --json`)).json()).toMatchObject({ total: 12, reused: 1 });
  expect(seen.at(-1).body).not.toHaveProperty("temperature");
});
