import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../eval/files.js";
import { call, calls, fails, says, startServer } from "../providers/server.js";

const questions = ["dev", "firewood_24", "firewood_dirty_30"].flatMap((set) =>
  readFileSync(`data/${set}.jsonl`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
);
const NEAR_MISS = "dev-01";

/** The simulated model knows the golds, so this tests the plumbing and no model. It is 1% off on one question. */
function longMarkdown({ id, answer }) {
  const value = id === NEAR_MISS ? (answer * 1.01).toFixed(2) : Array.isArray(answer) ? JSON.stringify(answer) : answer;
  const last = answer === null ? "cannot answer" : typeof value === "boolean" ? (value ? "yes" : "no") : value;
  return `## Result\n\nI checked **96 rows** from 8 branches.\n\n| Step | Rows |\n|---|---|\n| 1 | 96 |\n\n- Figures are in dollars.\n\n**Final answer: ${last}**`;
}

function start(url, out, ...more) {
  const flags = ["--model", "openai/gpt-oss-120b", "--base-url", url, "--out", out, ...more];
  const env = { ...process.env, GROQ_API_KEY: "gsk_only_for_groq", PLAINLOOP_API_KEY: "" };
  const child = spawn(process.execPath, ["--import", "tsx", "scripts/reproduce.ts", ...flags], { env });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, ended: ended.then(([stdout, stderr, [code]]) => ({ stdout, stderr, code })) };
}

test("a run on a simulated Groq waits out a 429, is interrupted, and is finished with --resume", async () => {
  const limit = { message: "Rate limit reached (TPM).", type: "tokens", code: "rate_limit_exceeded" };
  const faults = { 3: fails(429, limit, { "retry-after": "1.1" }), 40: () => run.child.kill("SIGINT") };
  const answered = [];
  const server = await startServer(({ body: { messages } }) => {
    if (faults[server.seen.length]) return faults[server.seen.length];
    if (messages.at(-1).role !== "tool") return calls(call("query_data", '{"sql": "SELECT COUNT(*) FROM data"}'));
    const asked = messages.findLast(({ role }) => role === "user").content;
    const question = questions.find((each) => !answered.includes(each) && asked.includes(each.question));
    answered.push(question);
    return says(longMarkdown(question));
  });
  onTestFinished(server.close);
  const changes = () => execFileSync("git", ["diff", "--stat", "results"], { encoding: "utf8" });
  const [out, before] = [folderWith(), changes()];

  const run = start(server.url, out);
  const interrupted = await run.ended;
  expect(interrupted.stdout).toMatch(
    /^Asking .*\n69 questions to ask.* tokens.*minutes.*200,000 tokens a day.*not asked yet: 50/s,
  );
  expect(interrupted.stderr).toMatch(/Waiting .* for the rate limit.*cancelled.*resume/s);
  expect(interrupted.code).toBe(1);

  expect((await start(server.url, out).ended).stderr).toContain("holds an earlier run");
  const { stdout, code } = await start(server.url, out, "--resume").ended;
  expect([code, answered.length, changes()]).toEqual([0, 69, before]);
  expect(stdout).toContain("50 questions to ask");
  expect(stdout).toMatch(/^dev +all +15\/15 +\d+\/15 +14\/15 +15\/15$/m);
  expect(stdout).toMatch(/^held-out +abstention +6\/6 +\d\/6 +6\/6 +6\/6$/m);
  expect(stdout).toMatch(/^dirty +all +20\/30 +\d+\/30 +30\/30 +\d+\/30$/m);
  expect(stdout).toMatch(/this run: openai\/gpt-oss-120b, live.*reused .*: 19\./s);
  expect(readFileSync(join(out, "reproduce-openai-gpt-oss-120b/chart.png")).toString("latin1", 1, 4)).toBe("PNG");
  const page = readFileSync(join(out, "reproduce-openai-gpt-oss-120b/report.html"), "utf8");
  expect(page).toMatch(/68 of 69 correct.*Beside the study.*23\/24.*dev\/dev-01.*SELECT COUNT/s);
  expect(server.seen.every(({ body }) => body.temperature === 0)).toBe(true);
  expect(JSON.stringify(server.seen)).not.toContain("gsk_");
}, 120_000);
