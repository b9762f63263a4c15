import { describe, expect, it, onTestFinished } from "vitest";
import { ask } from "../../addons/analyst/index.js";
import { evaluate } from "../../addons/evaluation/evaluate.js";
import { solver } from "../../addons/evaluation/solver.js";
import { hostedModel } from "../../addons/models/hosted.js";
import { runAgent } from "../../addons/production/run-agent.js";
import { tableFromRecords } from "../../engine/table/index.js";
import { stage4Analyst } from "../../lib/analyst.js";
import { startRateLimitedServer } from "./rate-limited.js";
import { call, calls, fails, says } from "./server.js";
import { add, setUp, TASK } from "./setup.js";

const questions = Array.from({ length: 30 }, (_, n) => ({
  id: `q${n}`,
  table: "",
  category: "sums",
  question: `What is ${n} plus 100?`,
  answer: n + 100,
}));

/** Two requests of about 1,000 tokens each. */
function solve(model, question, deadlineMs, signal?: AbortSignal) {
  const agent = { model, instructions: "You add. ".repeat(400), tools: [add], limits: { deadlineMs } };
  return runAgent(agent, question, { signal });
}

function addsUp({ body }) {
  const { role, content } = body.messages.at(-1);
  return role === "tool" ? says(`It is ${content}.`) : calls(call("add", { a: Number(content.match(/\d+/)), b: 100 }));
}

async function evaluateAgainst(simulation, concurrency) {
  const server = await startRateLimitedServer({ reply: addsUp, minuteMs: 300, ...simulation });
  onTestFinished(server.close);
  const model = hostedModel({ provider: "groq", name: "m", baseURL: server.url });
  const about = { model: model.name, settings: model.settings, agent: "adder" };
  const evaluation = await evaluate({
    questions,
    about,
    concurrency,
    solve: ({ question }) => solve(model, question, 20_000),
  });
  return { ...evaluation, counts: server.counts };
}

describe("30 questions at 8,000 tokens a minute, with a tenth of requests failing", () => {
  it.each([1, 4])("are all answered, none twice, %i at a time", async (concurrency) => {
    const { summary, counts } = await evaluateAgainst({}, concurrency);
    expect(summary).toMatchObject({ total: 30, correct: 30 });
    expect(counts.replies).toBe(60);
    expect(counts.tokens).toBeGreaterThan(7 * 8000);
    expect(counts.failed).toBeGreaterThanOrEqual(5);
    expect(counts.rateLimited).toBeLessThanOrEqual(3);
  });

  it("stop at the daily quota, with its wait, and nothing graded wrong", async () => {
    const { summary, stopped, unasked } = await evaluateAgainst({ dailyReplies: 10, failureRate: 0 }, 1);
    expect(stopped).toMatchObject({ kind: "quota", retryAfterMs: 579_000 });
    expect({ ...summary, unasked }).toMatchObject({ correct: 5, wrong: 0, errors: 1, unasked: 24 });
  });
});

describe("a run's deadline", () => {
  it.each([
    ["names its wait", [fails(429, {}, { "retry-after": "1.2" })]],
    ["names no wait", [fails(429, {}), fails(429, {})]],
  ])("stands still during a rate limit that %s, and no request is made twice", async (_, refusals) => {
    const { model, seen } = await setUp([calls(call("add", { a: 1, b: 2 })), ...refusals, says("3")]);
    expect(await solve(model, "1 + 2?", 1000)).toMatchObject({ stop: "answered", limits: { deadlineMs: 1000 } });
    expect(seen).toHaveLength(2 + refusals.length);
  });

  it("runs again after the wait", async () => {
    const { model } = await setUp([fails(429, {}, { "retry-after": "0.1" }), () => {}]);
    expect((await solve(model, "1 + 2?", 300)).stop).toBe("deadline");
  });
});

describe("a 429 that lasts costs seven requests", () => {
  const LASTING = [fails(429, { code: "rate_limit_exceeded" }, { "retry-after-ms": "1" })];

  it.each([false, true])("from ask, with stream: %s", async (stream) => {
    const { model, seen } = await setUp(LASTING);
    const answer = await ask(stage4Analyst(model, await tableFromRecords([{ n: 1 }])), "What is n?", { stream });
    expect([answer.failure.kind, seen.length]).toEqual(["rate_limit", 7]);
  });

  it("from an evaluation, which then stops", async () => {
    const { model, seen } = await setUp(LASTING);
    const { stopped, unasked } = await evaluate({
      questions: questions.map((question) => ({ ...question, table: "test/sql/fixtures/shops.csv" })),
      about: { model: model.name, settings: model.settings, agent: "analyst" },
      solve: solver((table) => stage4Analyst(model, table)),
    });
    expect([stopped.kind, unasked, seen.length]).toEqual(["rate_limit", 29, 7]);
  });

  it("from a request that is written by hand", async () => {
    const { model, seen } = await setUp(LASTING);
    const sent = model.client.chat.completions.create({ model: model.id, messages: [TASK] });
    await expect(sent).rejects.toMatchObject({ status: 429 });
    expect(seen).toHaveLength(7);
  });
});
