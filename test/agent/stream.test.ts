import { expect, test } from "vitest";
import { z } from "zod";
import { approve, converse, extract, pendingActions, runAgent } from "../../addons/production/index.js";
import { ModelError } from "../../lib/types.js";
import { agentOf, never, temporaryFolder, toolOf } from "./helpers.js";

const replyOf = (content) => ({
  message: { role: "assistant", content },
  usage: { inputTokens: 1, outputTokens: 1 },
  ms: 1,
});
const agentWith = (complete, extra = {}) => agentOf([], { model: { ...agentOf([]).model, complete }, ...extra });

function listener() {
  const seen = [];
  return { seen, stream: true, onEvent: (event) => seen.push(event.text ?? event.type) };
}

test("pieces are emitted as they arrive, and only when asked for", async () => {
  const agent = agentWith(async ({ onText }) => {
    for (const piece of ["Hel", "", "lo"]) onText?.(piece);
    return replyOf("Hello");
  });
  const [on, off] = [listener(), listener()];
  await runAgent(agent, "Hi", on);
  await runAgent(agent, "Hi", { ...off, stream: false });
  expect(on.seen).toEqual(["Hel", "lo", "model_call", "stop"]);
  expect(off.seen).toEqual(["model_call", "stop"]);
});

test("a model that cannot stream gives its whole text once, through converse and extract too", async () => {
  const agent = agentWith(async () => replyOf("Hello"), { limits: { maxSteps: 1 } });
  const options = { ...listener(), store: temporaryFolder() };
  await converse(agent, "c", "Hi", options);
  await extract(agent, { name: "form", description: "A form.", parameters: z.object({}) }, "Hi", options);
  expect(options.seen).toEqual(["Hello", "model_call", "stop", "Hello", "model_call", "stop"]);
});

test("the answer after an approval is streamed", async () => {
  const agent = agentOf([{ tool: "act" }, "Done"], { tools: [toolOf("act", () => 1, { needsApproval: true })] });
  const options = { ...listener(), store: temporaryFolder() };
  await runAgent(agent, "Go", { store: options.store });
  await approve(agent, (await pendingActions(options))[0].id, options);
  expect(options.seen).toEqual(["tool_start", "tool_call", "Done", "model_call", "stop"]);
});

test.each([
  ["answered", async () => replyOf("")],
  ["model_error", () => Promise.reject(new ModelError("outage", "Down."))],
  ["deadline", never],
])("nothing is emitted after the run stops with %s", async (stop, reply) => {
  let write = (_text) => {};
  const complete = ({ onText }) => {
    write = onText;
    return reply();
  };
  const options = listener();
  const run = await runAgent(agentWith(complete, { limits: { deadlineMs: 20 } }), "Hi", options);
  write("late");
  expect([run.stop, options.seen.at(-1)]).toEqual([stop, "stop"]);
});
