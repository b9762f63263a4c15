import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { embeddedModel } from "../../addons/models/embedded/index.js";
import { findWeights } from "../../addons/models/embedded/weights.js";
import { recorder } from "../../addons/models/recording.js";
import { ADD, REQUEST } from "../providers/setup.js";

// In place of llama.cpp, an engine that writes the model's path, one character at a time.
vi.mock("../../addons/models/embedded/runtime.js", () => ({ importRuntime: async () => ({}) }));
vi.mock("../../addons/models/embedded/engine.js", () => ({
  loadEngine: async (text) => async (_prompt, _sampling, _signal, onText) => {
    for (let end = 1; end <= text.length; end++) await nextTurn(onText?.(text.slice(0, end)));
    return { text, inputTokens: 5, outputTokens: text.length, cutOff: false };
  },
}));

const writing = (text, options = {}) => embeddedModel({ name: "m", path: async () => text }, options);

async function stream(model, request = {}) {
  const pieces = [];
  return { ...(await model.complete({ ...REQUEST, ...request, onText: (text) => pieces.push(text) })), pieces };
}

test.each([
  ["Answer: It is 3.", "It is 3."],
  ["It is 3.\nResult: 4", "It is 3."],
  ["Answer: A sum\nAnswer: again", "A sum"],
  ["<think>Maybe 4.</think>\nAnswer: It is 3.", "It is 3."],
  [`add: ${ADD}`, null],
  [`<think>I should add.</think>\n\nadd: ${ADD}`, null],
  ["no_such_tool: 1", null],
])("%j shows only its answer, and gives the same reply as unstreamed", async (text, answer) => {
  const [whole, streamed] = [await writing(text).complete(REQUEST), await stream(writing(text))];
  expect(streamed).toMatchObject({ message: whole.message, usage: whole.usage });
  expect([whole.message.content, streamed.pieces.join("")]).toEqual([answer, answer ?? ""]);
  expect(streamed.pieces.length > 1).toBe(answer !== null);
});

test("a tool with a hyphen in its name is called, and its name is not shown", async () => {
  const tools = [{ type: "function", function: { ...REQUEST.tools[0].function, name: "add-up" } }];
  const { message, pieces } = await stream(writing(`add-up: ${ADD}`), { tools });
  expect([message.tool_calls[0].function, pieces]).toEqual([{ name: "add-up", arguments: ADD }, []]);
  expect((await stream(writing("year-end: 7"), { tools })).message.content).toBe("year-end: 7");
});

test("a model file is known by its contents, whatever its name", async () => {
  const folder = mkdtempSync(join(tmpdir(), "recording-"));
  const [file, path] = [join(folder, "mine.gguf"), join(folder, "recordings.jsonl")];
  const isReplayed = [];
  for (const contents of ["one", "two", "one"]) {
    writeFileSync(file, contents);
    const reply = await embeddedModel(findWeights(file), { record: recorder({ path }) }).complete(REQUEST);
    isReplayed.push(reply.recordedAt !== undefined);
  }
  expect(isReplayed).toEqual([false, false, true]);
});

test("a call after thinking that has no opening tag is still a call", async () => {
  const { message } = await stream(writing(`I should add.</think>\nadd: ${ADD}`));
  expect(message).toMatchObject({ content: null, tool_calls: [{ function: { name: "add", arguments: ADD } }] });
});

test("a reply that was recorded unstreamed is replayed to a stream", async () => {
  const path = join(mkdtempSync(join(tmpdir(), "recording-")), "recordings.jsonl");
  await writing("Answer: It is 3.", { record: recorder({ path }) }).complete(REQUEST);
  const replay = await stream(writing("", { record: recorder({ path, replayOnly: true }) }));
  expect(replay).toMatchObject({ pieces: ["It is 3."], recordedAt: expect.any(String) });
  const unrecorded = stream(writing("", { record: recorder({ path, replayOnly: true }) }), { tools: [] });
  await expect(unrecorded).rejects.toMatchObject({ kind: "not_recorded" });
});
