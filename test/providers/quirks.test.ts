import { describe, expect, it } from "vitest";
import { z } from "zod";
import { writtenCalls } from "../../addons/models/provider/written-call.js";
import { extract } from "../../addons/production/patterns.js";
import { call, completion, ends, fails, says, streams } from "./server.js";
import { ADD, REQUEST, SYSTEM, setUp, step, TASK } from "./setup.js";

describe("a reply that did not finish", () => {
  const REASONS = ["abort", "aborted", "insufficient_system_resource", "model_length", "repetition", "something_new"];
  const atOnce = (answer) => ({ ...answer, headers: { "retry-after": "0" } });

  it.each(REASONS)("is no answer, and its call is not run: %s", async (reason) => {
    for (const message of [{ content: "The total is 12" }, { tool_calls: [call("add", "")] }]) {
      const { run } = await setUp([atOnce(completion(message, reason)), says("It is 123.")]);
      expect(await run()).toMatchObject({ answer: "It is 123.", steps: [{ calls: [] }] });
    }
  });

  it.each([
    ["abort", "unreachable"],
    ["repetition", "bad_generation"],
  ])("ends the run when it lasts, and names the reason: %s", async (reason, kind) => {
    const { run } = await setUp([atOnce(completion({ content: "12" }, reason))]);
    expect(await run()).toMatchObject({
      stop: "model_error",
      failure: { kind },
      reason: expect.stringContaining(reason),
    });
  });
});

describe("DeepSeek", () => {
  const MISSING = fails(400, {
    message: "The `reasoning_content` in the thinking mode must be passed back to the API.",
  });
  const replies = ({ body }) => body.messages.filter(({ role }) => role === "assistant");
  const thinking = (answer) => (request) => {
    if (request.body.tool_choice === "required")
      return fails(400, { message: "Thinking mode does not support this tool_choice" });
    if (replies(request).some(({ reasoning_content }) => reasoning_content === undefined)) return MISSING;
    return request.body.messages.at(-1).role === "tool"
      ? completion({ content: "3", reasoning_content: "Done." })
      : answer;
  };
  const ADDS = completion({ tool_calls: [call("add", ADD)], reasoning_content: "Add." });

  it("gets its reasoning back in later questions, after one refusal", async () => {
    const { run, ask, seen } = await setUp(thinking(ADDS));
    const { messages } = JSON.parse(JSON.stringify(await run()));
    for (const _ of [1, 2]) await ask({ messages: [SYSTEM, ...step("example", "3"), ...messages, TASK] });
    expect(seen).toHaveLength(5);
    expect(replies(seen[4]).map(({ reasoning_content }) => reasoning_content)).toEqual(["", "Add.", "Done."]);
  });

  it.each([
    [
      "an empty one that was streamed",
      streams({ reasoning_content: "" }, { tool_calls: [call("add", ADD)] }, ends()),
      "",
    ],
    [
      "that of a call written as text",
      completion({ content: `{"name":"add","arguments":${ADD}}`, reasoning_content: "Add." }),
      "Add.",
    ],
  ])("keeps %s", async (_, answer, reasoning_content) => {
    const { ask } = await setUp([answer]);
    expect((await ask({ onText: () => {} })).message).toMatchObject({ reasoning_content, tool_calls: [{}] });
  });

  it("is asked in words for a call that it cannot be made to make", async () => {
    const { model, seen } = await setUp(thinking(ADDS));
    const form = { name: "add", description: "Adds.", parameters: z.object({ a: z.number(), b: z.number() }) };
    for (const _ of [1, 2]) await model.complete({ ...REQUEST, toolChoice: "required" });
    expect(seen.map(({ body }) => body.tool_choice)).toEqual(["required", "auto", "auto"]);
    expect(seen[2].body.messages.at(-1).content).toBe("Reply by calling a tool.");

    const other = await setUp(thinking(ADDS));
    expect((await extract({ model: other.model }, form, "One and two.")).value).toEqual({ a: 1, b: 2 });
  });

  it("takes a request written by hand", async () => {
    const { model } = await setUp(thinking(ADDS));
    const request = { model: "m", messages: [TASK, ...step("a", "3")], tools: REQUEST.tools };
    expect((await model.client.chat.completions.create(request)).choices[0].message.content).toBe("3");
  });
});

describe("OpenRouter's 402", () => {
  const affords =
    (tokens) =>
    ({ body }) =>
      body.max_tokens <= tokens
        ? says("3")
        : fails(402, { code: 402, message: `You requested up to 65536 tokens, but can only afford ${tokens}.` });

  it("is cured by an output cap, which is kept", async () => {
    const { ask, seen } = await setUp(affords(30_104));
    await ask();
    await ask();
    expect(seen.map(({ body }) => body.max_tokens)).toEqual([undefined, 15_052, 15_052]);
  });

  it("is a spent quota when no useful reply is affordable", async () => {
    const { ask, seen } = await setUp(affords(40));
    await expect(ask()).rejects.toMatchObject({ kind: "quota" });
    expect(seen).toHaveLength(1);
  });
});

it.each([false, true])("a rate limit that lasts costs seven requests (streamed: %s)", async (isStreamed) => {
  const { ask, seen } = await setUp([fails(429, {}, { "retry-after": "0" })]);
  await expect(ask(isStreamed ? { onText: () => {} } : {})).rejects.toMatchObject({ kind: "rate_limit" });
  expect(seen).toHaveLength(7);
});

it.each([
  ['[TOOL_CALLS]refund[ARGS]{"id":"A1"}', [{ id: "A1" }]],
  [
    '[TOOL_CALLS][{"name":"refund","arguments":{"id":1}},{"name":"refund","arguments":{"id":2}}]',
    [{ id: 1 }, { id: 2 }],
  ],
  [
    `[refund(id="x=True", why='it\\'s "late"', all=True, of=[1, None])]`,
    [{ id: "x=True", why: `it's "late"`, all: true, of: [1, null] }],
  ],
  ["[refund()]", [{}]],
  ["[refund(id=exit())]", []],
  ['I could write [refund(id="A1")]', []],
])("the calls in %s are read", (text, args) => {
  expect(writtenCalls(text)).toEqual(args.map((each) => ({ name: "refund", arguments: each })));
});
