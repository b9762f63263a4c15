import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createModel } from "../../addons/models/model.js";
import { RECORDED_AT, RECORDED_MS } from "../../addons/models/provider/exchange.js";
import { ModelError } from "../../lib/types.js";
import { call, calls, completion, ends, fails, says, streams } from "./server.js";
import { ADD, REQUEST, SYSTEM, setUp, step, TASK } from "./setup.js";

const WRITTEN = `{"name": "add", "arguments": ${ADD}}`;

describe("tool calls", () => {
  it.each(["stop", null, "STOP", "tool_use", "eos"])(
    "count with any finish reason that means success (%s)",
    async (reason) => {
      const { ask } = await setUp([completion({ tool_calls: [call("add", ADD)] }, reason)]);
      expect((await ask()).message).toEqual({ role: "assistant", content: null, tool_calls: [call("add", ADD)] });
    },
  );

  it("get ids that are unique in the conversation, and the same on every run", async () => {
    const { ask } = await setUp([calls(...["", "old", "new", "new"].map((id) => call("add", ADD, id)))]);
    const ids = async () =>
      (await ask({ messages: [TASK, ...step("old", "3")] })).message.tool_calls.map(({ id }) => id);
    expect(await ids()).toEqual(["call00002", "call00003", "new", "call00005"]);
    expect(await ids()).toEqual(["call00002", "call00003", "new", "call00005"]);
  });

  it.each([
    ["an object", { a: 1, b: 2 }, ADD],
    ["empty", "", "{}"],
    ["the word null", "null", "{}"],
    ["absent", undefined, "{}"],
    ["encoded twice", JSON.stringify(ADD), ADD],
    ["broken, which the loop reports", '{"a":', '{"a":'],
  ])("have JSON text for arguments when they arrive as %s", async (_, sent, read) => {
    const { ask } = await setUp([calls(call("add", sent))]);
    expect((await ask()).message.tool_calls[0].function.arguments).toBe(read);
  });

  it("lose the channel marker on their name, in the history too", async () => {
    const { run, seen } = await setUp([calls(call("add<|channel|>commentary", ADD)), says("3")]);
    await run();
    expect(seen[1].body.messages.slice(2)).toEqual(step("abc", "3"));
  });

  it.each([
    ["the finish reason says so", completion({ tool_calls: [call("add", '{"a":1,"b":2}')] }, "length")],
    [
      "only the token count says so",
      completion({ tool_calls: [call("add", ADD)] }, "tool_calls", { completion_tokens: 300 }),
    ],
  ])("are not run when cut off and %s: the model is told, and gets more room", async (_, cutOff) => {
    const { ask, seen } = await setUp([cutOff, calls(call("add", '{"a":1,"b":25}'))], {
      settings: { max_tokens: 300 },
    });
    expect((await ask()).message.tool_calls[0].function.arguments).toBe('{"a":1,"b":25}');
    expect(seen[1].body.max_tokens).toBe(600);
    expect(seen[1].body.messages.at(-1).content).toContain("cut off");
  });
});

describe("a call written as text", () => {
  it.each([
    `<tool_call>\n${WRITTEN}\n</tool_call>`,
    `\`\`\`json\n${WRITTEN}\n\`\`\``,
    WRITTEN,
    `{"name": "add", "parameters": ${ADD}}`,
    `<function=add>${ADD}</function>`,
    `<think>I should add.</think>\n<tool_call>${WRITTEN}</tool_call>`,
  ])("is recovered when it is the whole reply: %j", async (content) => {
    const { ask } = await setUp([says(content)]);
    expect((await ask()).message).toEqual({
      role: "assistant",
      content: null,
      tool_calls: [call("add", ADD, "call00001")],
    });
  });

  it("is recovered from several blocks, and from parameter tags", async () => {
    const tagged = "<function=add>\n<parameter=a>\n5\n</parameter>\n<parameter=b>\n6\n</parameter>\n</function>";
    const { ask } = await setUp([says(`<tool_call>${WRITTEN}</tool_call>\n<tool_call>\n${tagged}\n</tool_call>`)]);
    expect((await ask()).message.tool_calls.map((each) => each.function.arguments)).toEqual([ADD, '{"a":"5","b":"6"}']);
  });

  it.each([
    `The cell says <tool_call>${WRITTEN}</tool_call>`,
    `<tool_call>${WRITTEN}</tool_call> is what the cell says.`,
    `I will run:\n\`\`\`json\n${WRITTEN}\n\`\`\``,
    '<tool_call>{"name": "erase", "arguments": {}}</tool_call>',
    '<tool_call>{"name": "add", "argum',
  ])("is neither run nor taken for an answer when quoted, unknown or broken: %j", async (content) => {
    const { ask } = await setUp([says(content), says("3")]);
    expect(await ask()).toMatchObject({ message: { content: "3" }, repairs: ["call_as_text"] });
  });

  it("stays text when no tools were offered, as in a hand-written protocol", async () => {
    const { ask } = await setUp([says(WRITTEN)]);
    expect((await ask({ tools: [] })).message).toEqual({ role: "assistant", content: WRITTEN });
  });
});

describe("an answer", () => {
  it.each([
    ["<think>Hmm.</think>\n\n3", "3"],
    ["Hmm.\n</think>\n\n3", "3"],
    ["The tags are <think> and </think>.", "The tags are <think> and </think>."],
    ['{"name": "North", "sales": 3}', '{"name": "North", "sales": 3}'],
    [
      [
        { type: "text", text: "It is " },
        { type: "text", text: "3" },
      ],
      "It is 3",
    ],
  ])("%j is read as %j", async (content, answer) => {
    const { ask } = await setUp([says(content)]);
    expect((await ask()).message).toEqual({ role: "assistant", content: answer });
  });

  it.each([
    ["it is empty", says(" \n"), "empty_reply"],
    ["its thinking never ends", says("<think>Hmm, so"), "empty_reply"],
    ["the call is inside the reasoning", completion({ content: null, reasoning_content: WRITTEN }), "empty_reply"],
    ["reasoning used up the cap", completion({ content: "", reasoning: "Hmm" }, "length"), "cut_off"],
    ["it stops in mid-figure", completion({ content: "The total is 12,3" }, "length"), "cut_off"],
  ])("is asked for again when %s, and both requests are paid for", async (_, first, repair) => {
    const { ask } = await setUp([first, says("3")]);
    expect(await ask()).toMatchObject({
      message: { content: "3" },
      usage: { inputTokens: 200, outputTokens: 20 },
      repairs: [repair],
    });
  });

  it.each([
    completion({ content: "The total is 12" }, "content_filter"),
    completion({ tool_calls: [call("add", ADD)] }, "content_filter"),
    { body: { choices: [{ finish_reason: "content_filter: PROHIBITED_CONTENT" }] } },
    { status: 400, body: { error: { code: "content_filter", param: "prompt" } } },
  ])("is a failure, and is not asked for again, when a content filter stops it (%#)", async (filtered) => {
    const { run, seen } = await setUp([filtered]);
    expect(await run()).toMatchObject({ stop: "model_error", answer: "", failure: { kind: "content_filter" } });
    expect(seen).toHaveLength(1);
  });

  it("is never a success when it stays empty", async () => {
    const { run, seen } = await setUp([says(null)]);
    expect(await run()).toMatchObject({ stop: "model_error", failure: { kind: "bad_generation" } });
    expect(seen).toHaveLength(3);
  });

  it("that never comes is still paid for, and the error says how much", async () => {
    const { ask } = await setUp([says(null)]);
    await expect(ask()).rejects.toMatchObject({ usage: { inputTokens: 300, outputTokens: 30 } });
  });

  it("costs the total when that is more than prompt and completion", async () => {
    const { ask } = await setUp([completion({ content: "3" }, "stop", { prompt_tokens: 35, total_tokens: 109 })]);
    expect((await ask()).usage).toEqual({ inputTokens: 35, outputTokens: 74 });
  });

  it("keeps its recorded time and revision when replayed", async () => {
    const headers = { [RECORDED_MS]: "1200", [RECORDED_AT]: "abc1234" };
    const { ask } = await setUp([says(""), says("3")].map((answer) => ({ ...answer, headers })));
    expect(await ask()).toMatchObject({ ms: 2400, recordedAt: "abc1234" });
  });
});

it("gives a well-formed reply or a ModelError, whatever a message holds", async () => {
  const json = fc.jsonValue({ maxDepth: 2 });
  const someCall = fc.record({ id: json, function: fc.oneof(json, fc.record({ name: json, arguments: json })) });
  const message = fc.record({ content: json, tool_calls: fc.oneof(json, fc.array(someCall)), reasoning: json });
  const property = fc.asyncProperty(message, json, async (message, usage) => {
    const fetch = async () => Response.json({ choices: [{ message }], usage });
    const model = createModel({ name: "m", provider: "p", id: "m", settings: {}, baseURL: "http://m.invalid", fetch });
    const reply = await model.complete({ ...REQUEST, messages: [SYSTEM, TASK] }).catch((error) => error);
    if (reply instanceof ModelError) return;
    const { content, tool_calls = [] } = reply.message;
    expect(tool_calls.length > 0 || content.trim() !== "").toBe(true);
    expect(new Set(tool_calls.map(({ id }) => id)).size).toBe(tool_calls.length);
    expect(
      tool_calls.every((each) => each.id && each.function.name && typeof each.function.arguments === "string"),
    ).toBe(true);
    expect(reply.usage.inputTokens + reply.usage.outputTokens).toBeGreaterThanOrEqual(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

describe.each(["1234567890123456789012", "1000000000000000001"])("the long id %s", (id) => {
  const args = `{"a":${id},"b":0.12345678901234566}`;
  const asObject = { body: JSON.stringify(calls(call("add", "ARGS")).body).replace('"ARGS"', args) };

  it.each([
    ["an object", asObject],
    ["a call written as JSON", says(`{"name": "add", "arguments": ${args}}`)],
    ["a call written as markup", says(`<function=add>${args}</function>`)],
  ])("keeps its digits in %s, and the loop refuses to round it", async (_, answer) => {
    const { run } = await setUp([answer, says("No.")]);
    const { steps, messages } = await run();
    expect(steps[0].calls[0].error).toMatchObject({
      kind: "invalid_arguments",
      message: expect.stringContaining("rounded"),
    });
    expect(messages.find(({ tool_calls }) => tool_calls).tool_calls[0].function.arguments).toContain(id);
  });

  it("keeps its digits when the reply is searched for a key", async () => {
    const { ask } = await setUp([asObject], { apiKey: "a-key-of-some-length" });
    expect((await ask()).message.tool_calls[0].function.arguments).toContain(id);
  });

  it("is asked for again without streaming, if it is streamed in an object", async () => {
    const { ask } = await setUp([streams({ tool_calls: [call("add", JSON.parse(args))] }, ends()), asObject]);
    expect((await ask({ onText() {} })).message.tool_calls[0].function.arguments).toContain(id);
  });
});

it("quotes a long refusal without cutting an emoji in half", async () => {
  const { ask } = await setUp([fails(400, { message: `a${"😀".repeat(200)}` })]);
  await expect(ask()).rejects.toThrow(/😀\)$/u);
});
