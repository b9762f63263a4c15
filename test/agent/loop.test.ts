import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadRun, runAgent, saveRun } from "../../addons/production/index.js";
import { exampleTurns } from "../../lib/run.js";
import { ModelError } from "../../lib/types.js";
import { add, agentOf, expectPaired, never, sum, temporaryFolder, toolOf } from "./helpers.js";

test("calls a tool, hands back its result and answers", async () => {
  const events = [];
  const run = await runAgent(agentOf([sum(2, 3), "5"]), "2 + 3?", { onEvent: (event) => events.push(event) });
  expect(run).toMatchObject({ stop: "answered", answer: "5", cost: 0 });
  expect(run.messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "assistant"]);
  expect(run.usage.inputTokens).toBe(run.steps[0].usage.inputTokens + run.steps[1].usage.inputTokens);
  expect(events).toMatchObject([
    { type: "model_call" },
    { type: "tool_start", call: { tool: "add" } },
    { type: "tool_call", size: 1, call: { value: 5, result: "5" } },
    { type: "model_call" },
    { type: "stop" },
  ]);
});

test("sends instructions, examples, history and question in that order, and keeps only the last two", async () => {
  const examples = exampleTurns([{ question: "1 + 1?", calls: [{ ...sum(1, 1), result: "2" }], answer: "Two." }]);
  const history = exampleTurns([{ question: "Hello", answer: "Hi" }]);
  const agent = agentOf(({ messages }) => messages.map(({ content }) => content ?? "call").join("|"), { examples });
  const run = await runAgent(agent, "Now?", { history });
  expect(run.answer).toBe("Be brief.|1 + 1?|call|2|Two.|Hello|Hi|Now?");
  expect(run.messages).toHaveLength(4);
  expect(history).toHaveLength(2);
  expectPaired(examples);
});

test("after 8 steps it asks once more, with tools off", async () => {
  const agent = agentOf(({ messages, tool_choice }) => (tool_choice === "none" ? "A guess" : sum(messages.length, 1)));
  const run = await runAgent(agent, "Go");
  expect(run).toMatchObject({ stop: "max_steps", answer: "A guess", reason: expect.stringContaining("8 steps") });
  expect(run.steps).toHaveLength(9);
});

test("a call made with tools off gets a result and does not run", async () => {
  let ran = 0;
  const agent = agentOf([], { tools: [toolOf("count", () => ++ran)], limits: { maxSteps: 1 } });
  agent.model = {
    ...agent.model,
    async complete({ messages }) {
      const call = {
        id: `c${messages.length}`,
        type: "function",
        function: { name: "count", arguments: `{"n":${ran}}` },
      };
      return {
        message: { role: "assistant", content: null, tool_calls: [call] },
        usage: { inputTokens: 1, outputTokens: 1 },
        ms: 1,
      };
    },
  };
  const run = await runAgent(agent, "Go");
  expect([run.stop, ran, run.steps[1].calls[0].error.kind]).toEqual(["max_steps", 1, "cancelled"]);
  expectPaired(run.messages);
});

test("a turn's calls run together, and their results keep call order", async () => {
  let release = () => {};
  const gate = new Promise<void>((resolve) => {
    release = resolve;
  });
  const tools = [toolOf("first", () => gate.then(() => sleep(5, "one"))), toolOf("second", () => release() ?? "two")];
  const run = await runAgent(agentOf([[{ tool: "first" }, { tool: "second" }], "Done"], { tools }), "Go");
  expect(run.messages.slice(2, 4).map(({ content }) => content)).toEqual(["one", "two"]);

  const [step, next] = run.steps;
  expect(step.calls.map(({ startMs }) => startMs)).toEqual([step.ms, step.ms]);
  expect(next.startMs).toBe(step.ms + step.calls[0].ms);
});

test("an outage keeps the partial run and names its kind", async () => {
  const agent = agentOf([sum(1, 2)]);
  const { complete } = agent.model;
  agent.model.complete = (request) =>
    request.messages.length > 2 ? Promise.reject(new ModelError("quota", "Out of quota.", 5000)) : complete(request);
  expect(await runAgent(agent, "Go")).toMatchObject({
    stop: "model_error",
    reason: "Out of quota.",
    failure: { kind: "quota", retryAfterMs: 5000 },
    steps: [{ calls: [{ result: "3" }] }],
  });
});

test("a bug stays an exception", async () => {
  const agent = agentOf([]);
  agent.model.complete = () => Promise.reject(new TypeError("a bug"));
  await expect(runAgent(agent, "Go")).rejects.toThrow("a bug");
});

test("two tools cannot share a name", async () => {
  await expect(runAgent(agentOf(["Hi"], { tools: [add, add] }), "Go")).rejects.toThrow('Two tools are named "add"');
});

test("saves after every step, even when a tool's value is not JSON", async () => {
  const path = join(temporaryFolder(), "run.json");
  const saved = [];
  const tools = [add, toolOf("big", () => 10n ** 20n, { toText: String })];
  await runAgent(agentOf([sum(1, 2), { tool: "big" }, "Done"], { tools }), "Go", {
    async save(run) {
      await saveRun(path, run);
      saved.push(await loadRun(path));
    },
  });
  expect(saved.map(({ steps, stop }) => `${steps.length} ${stop}`)).toEqual(["1 aborted", "2 aborted", "3 answered"]);
  expect(saved[2].steps.flatMap(({ calls }) => calls)).toMatchObject([
    { value: 3 },
    { result: "100000000000000000000" },
  ]);
  for (const { messages } of saved) expectPaired(messages);
});

test("whatever the model calls, and whenever the run is cancelled, every call has one result", async () => {
  const store = temporaryFolder();
  const call = fc.record({
    tool: fc.constantFrom("add", "boom", "act", "cancel", "nothing"),
    args: fc.oneof(fc.constant({ a: 1, b: 2 }), fc.json(), fc.string()),
  });
  const script = fc.array(fc.array(call, { minLength: 1, maxLength: 4 }), { maxLength: 5 });
  const property = fc.asyncProperty(script, async (turns) => {
    const controller = new AbortController();
    const tools = [
      add,
      toolOf("boom", () => Promise.reject(new Error("Boom"))),
      toolOf("act", () => "acted", { needsApproval: true }),
      toolOf("cancel", () => controller.abort()),
    ];
    const agent = agentOf([...turns, "Done"], { tools, limits: { maxSteps: 3 } });
    const run = await runAgent(agent, "Go", { store, signal: controller.signal });
    expectPaired(run.messages);
    const waiting = run.steps.flatMap(({ calls }) => calls).some(({ result, error }) => !result && !error);
    expect(waiting).toBe(run.stop === "needs_approval");
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});

test("many runs share one signal without a warning", async () => {
  const warnings = [];
  const listen = (warning) => warnings.push(warning);
  process.on("warning", listen);
  const { signal } = new AbortController();
  const agent = agentOf(() => "Hi");
  agent.model.ready = () => sleep(5, undefined, { signal });
  await Promise.all(Array.from({ length: 20 }, () => runAgent(agent, "Go", { signal })));
  process.off("warning", listen);
  expect(warnings).toEqual([]);
});

test("a tool's start and progress are reported, but not for a call that does not run or has ended", async () => {
  let late = null;
  const slow = toolOf("slow", (_args, { progress }) => {
    progress({ done: 1, total: 2 });
    late = progress;
  });
  const tools = [slow, toolOf("pay", never, { needsApproval: true })];
  const events = [];
  const options = { store: temporaryFolder(), onEvent: (event) => event.call && events.push(event) };
  await runAgent(agentOf([{ tool: "slow" }, { tool: "pay" }], { tools }), "Go", options);
  late({ done: 2 });
  expect(events).toMatchObject([
    { type: "tool_start", call: { tool: "slow" } },
    { type: "tool_progress", progress: { done: 1, total: 2 } },
    { type: "tool_call" },
  ]);
});

test("a listener's bug at a tool's start is thrown, not blamed on the tool", async () => {
  const onEvent = (event) => event.type === "tool_start" && event.run.stop;
  await expect(runAgent(agentOf([sum(1, 2), "3"]), "Go", { onEvent })).rejects.toThrow(TypeError);
});
