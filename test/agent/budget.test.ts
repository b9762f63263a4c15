import { afterEach, expect, test, vi } from "vitest";
import { runAgent } from "../../addons/production/index.js";
import { pauseLimit, timeLeft, timeLimit } from "../../engine/time-limit.js";
import { ModelError } from "../../lib/types.js";
import { add, agentOf, expectPaired, never, sum, temporaryFolder, toolOf } from "./helpers.js";

afterEach(() => vi.useRealTimers());

/** An agent that never stops calling, at 1,000 tokens in and 100 out a step. */
function spender(extra, identity = {}) {
  const agent = agentOf(({ messages }) => sum(messages.length, 1), extra);
  const { complete } = agent.model;
  const usage = { inputTokens: 1000, outputTokens: 100 };
  return {
    ...agent,
    model: { ...agent.model, ...identity, complete: async (r) => ({ ...(await complete(r)), usage }) },
  };
}

const groq = { provider: "groq", id: "openai/gpt-oss-120b" };
const unlisted = { provider: "openai", id: "x", name: "openai:x" };

test("undefined limits fall back to the defaults", async () => {
  const limits = { maxSteps: undefined, deadlineMs: undefined, maxCost: undefined };
  expect((await runAgent(spender({ limits }, unlisted), "Go")).limits).toStrictEqual({
    maxSteps: 8,
    deadlineMs: 45_000,
  });
});

test.each([0, -1, Number.NaN, "5", null])("a limit of %s is refused", async (maxSteps) => {
  await expect(runAgent(agentOf([], { limits: { maxSteps } }), "Go")).rejects.toMatchObject({ kind: "bad_limit" });
});

test("no request is sent once the tokens are spent", async () => {
  const run = await runAgent(spender({ limits: { maxTokens: 2200 } }), "Go");
  expect([run.stop, run.steps.length]).toEqual(["budget", 2]);
  expect(run.reason).toContain("2200 tokens");
  expectPaired(run.messages);
});

test("cost comes from the price table, and stops the run", async () => {
  const run = await runAgent(spender({ limits: { maxCost: 0.0005 } }, groq), "Go");
  expect([run.stop, run.steps.length]).toEqual(["budget", 3]);
  expect(run.cost).toBeCloseTo(0.00063, 10);
  expect(run.reason).toContain("$0.0005");
});

test("an agent's price overrides the table", async () => {
  const run = await runAgent(spender({ price: { input: 10, output: 100 }, limits: { maxTokens: 1 } }, groq), "Go");
  expect(run.cost).toBeCloseTo(0.02, 10);
  await expect(runAgent(spender({ price: { input: 1 } }), "Go")).rejects.toMatchObject({ kind: "bad_price" });
});

test("an unknown price is null, and cannot be limited", async () => {
  expect((await runAgent(spender({}, unlisted), "Go")).cost).toBeNull();
  await expect(runAgent(spender({ limits: { maxCost: 1 } }, unlisted), "Go")).rejects.toThrow("price of openai:x");
});

test("the deadline cancels a request in flight, even one that ignores it", async () => {
  const agent = agentOf([], { limits: { deadlineMs: 20 } });
  agent.model.complete = vi.fn(never);
  expect(await runAgent(agent, "Go")).toMatchObject({
    stop: "deadline",
    reason: expect.stringContaining("0.02 seconds"),
  });
  expect(agent.model.complete.mock.calls[0][1].aborted).toBe(true);
});

test("the deadline cancels a tool in flight, keeps finished results and leaves nothing to approve", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const hang = vi.fn(() => {
    setImmediate(() => vi.advanceTimersByTime(45_000));
    return never();
  });
  const tools = [add, toolOf("hang", hang), toolOf("act", () => "acted", { needsApproval: true })];
  const agent = agentOf([[sum(1, 2), { tool: "hang" }, { tool: "act" }]], { tools });
  const run = await runAgent(agent, "Go", { store: temporaryFolder() });
  expect(run.stop).toBe("deadline");
  expect(run.steps[0].calls.map(({ result, error }) => result ?? error.kind)).toEqual(["3", "uncertain", "cancelled"]);
  expect(hang.mock.calls[0][1].signal.aborted).toBe(true);
  expect(run.id).toBeUndefined();
  expectPaired(run.messages);
});

test("an endless deadline does not fire at once", async () => {
  const tools = [toolOf("slow", () => new Promise((resolve) => setTimeout(resolve, 20)))];
  const run = await runAgent(agentOf([{ tool: "slow" }, "Done"], { tools, limits: { deadlineMs: Infinity } }), "Go");
  expect(run.stop).toBe("answered");
});

test("the caller's signal stops the run as aborted, even when it is a time-out of the caller's own", async () => {
  const run = await runAgent(agentOf(never), "Go", { signal: AbortSignal.timeout(10) });
  expect(run.stop).toBe("aborted");
});

test("a signal that has already fired sends no request", async () => {
  const script = vi.fn(() => "Hi");
  expect((await runAgent(agentOf(script), "Go", { signal: AbortSignal.abort() })).stop).toBe("aborted");
  expect(script).not.toHaveBeenCalled();
});

test("a tool's time-out is a result, and the run goes on", async () => {
  const tools = [toolOf("hang", never, { timeoutMs: 10, readOnly: true })];
  const run = await runAgent(agentOf([{ tool: "hang" }, "It hangs."], { tools }), "Go");
  expect([run.stop, run.steps[0].calls[0].error.kind]).toEqual(["answered", "timed_out"]);
});

test("the deadline starts when the model is ready", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const agent = agentOf(["Hi"]);
  agent.model.ready = vi.fn(async () => void (await vi.advanceTimersByTimeAsync(100_000)));
  expect((await runAgent(agent, "Go")).stop).toBe("answered");
  expect(agent.model.ready).toHaveBeenCalledOnce();
});

test("a time limit stands still until the last of its pauses ends, and a cleared one never starts again", () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  const [limit, cleared] = [timeLimit(100), timeLimit(100)];
  vi.advanceTimersByTime(60);
  const resumes = [cleared, limit, limit].map(({ signal }) => pauseLimit(signal));
  cleared.clear();
  for (const resume of resumes) {
    vi.advanceTimersByTime(1000);
    resume();
  }
  expect([limit.expired(), timeLeft(limit.signal)]).toEqual([false, 40]);
  vi.advanceTimersByTime(40);
  expect([limit.expired(), cleared.expired()]).toEqual([true, false]);
});

test("getting ready can fail or be cancelled", async () => {
  const agent = agentOf(["Hi"]);
  agent.model.ready = () => Promise.reject(new ModelError("no_weights", "No weights."));
  expect(await runAgent(agent, "Go")).toMatchObject({ stop: "model_error", reason: "No weights." });
  agent.model.ready = never;
  expect((await runAgent(agent, "Go", { signal: AbortSignal.timeout(10) })).stop).toBe("aborted");
});

test("tokens spent on replies that could not be used are counted", async () => {
  const agent = agentOf([], { price: { input: 1, output: 1 } });
  const usage = { inputTokens: 900_000, outputTokens: 100_000 };
  agent.model.complete = () => Promise.reject(Object.assign(new ModelError("bad_generation", "Garbled."), { usage }));
  expect(await runAgent(agent, "Go")).toMatchObject({ stop: "model_error", usage, cost: 1 });
});
