import { describe, expect, it, onTestFinished } from "vitest";
import { evaluate } from "../../addons/evaluation/evaluate.js";
import { hostedModel } from "../../addons/models/hosted.js";
import { pacedRun } from "../../addons/models/provider/paced-run.js";
import { runAgent } from "../../addons/production/run-agent.js";
import { startRateLimitedServer } from "./rate-limited.js";
import { call, calls, fails, says } from "./server.js";
import { add, setUp } from "./setup.js";

const questions = Array.from({ length: 30 }, (_, n) => ({
  id: `q${n}`,
  table: "",
  category: "sums",
  question: `What is ${n} plus 100?`,
  answer: n + 100,
}));

/** Two requests of about 1,000 tokens each. */
function solve(model, question, deadlineMs, signal?: AbortSignal) {
  const agent = { model, instructions: "You add. ".repeat(400), tools: [add] };
  const attempt = (deadlineMs) => runAgent({ ...agent, limits: { deadlineMs } }, question, { signal });
  return pacedRun(model, deadlineMs, attempt, signal);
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

describe("a paced run", () => {
  it("is not lost when the rate limit outlasts its deadline", async () => {
    const { model } = await setUp([fails(429, {}, { "retry-after": "1.2" }), says("3")]);
    expect(await solve(model, "1 + 2?", 1000)).toMatchObject({ stop: "answered", limits: { deadlineMs: 3000 } });
  });

  it("still meets its deadline when the model is slow", async () => {
    const { model } = await setUp([() => {}]);
    expect(await solve(model, "1 + 2?", 200)).toMatchObject({ stop: "deadline", limits: { deadlineMs: 200 } });
  });

  it("comes back as cancelled when it is cancelled while it waits to start", async () => {
    const { model, run, seen } = await setUp([fails(429, {}, { "retry-after": "60" })]);
    await run({ deadlineMs: 300 });
    expect((await solve(model, "1 + 2?", 1000, AbortSignal.timeout(50))).stop).toBe("aborted");
    expect(seen).toHaveLength(1);
  });
});
