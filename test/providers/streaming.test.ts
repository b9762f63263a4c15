import { once } from "node:events";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createModel } from "../../addons/models/model.js";
import { joinCalls } from "../../addons/models/provider/streamed-calls.js";
import { scriptedModel } from "../../addons/models/scripted.js";
import { call, chunk, ends, fails, says, streams } from "./server.js";
import { ADD, REQUEST, setUp } from "./setup.js";

const KEY = "made-up-key-0123456789";
const WRITTEN = `{"name": "add", "arguments": ${ADD}}`;

async function stream(model, request = {}) {
  const pieces = [];
  const reply = await model.complete({ ...REQUEST, ...request, onText: (text) => pieces.push(text) });
  return { ...reply, pieces, shown: pieces.join("") };
}

async function streamFrom(answers, endpoint = {}) {
  const { model, seen } = await setUp(answers, endpoint);
  return { ...(await stream(model)), seen, model };
}

describe("a streamed reply", () => {
  it("is shown before the server has finished, and keeps its usage", async () => {
    let finish: () => void;
    const usage = { choices: [], usage: { prompt_tokens: 7, completion_tokens: 2 } };
    const { ask, seen } = await setUp([
      (response) => {
        response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8" }).write(chunk("It is"));
        finish = () => response.end([" 3.", ends(), usage].map(chunk).join(""));
      },
    ]);
    const pieces = [];
    const reply = await ask({ onText: (text) => pieces.push(text) === 1 && finish() });
    expect(pieces).toEqual(["It is", " 3."]);
    expect(reply).toMatchObject({ message: { content: "It is 3." }, usage: { inputTokens: 7, outputTokens: 2 } });
    expect(seen[0].body).toMatchObject({ stream: true, stream_options: { include_usage: true } });
  });

  it("has its usage where Groq puts it", async () => {
    const last = { ...ends(), x_groq: { usage: { prompt_tokens: 7, completion_tokens: 2 } } };
    expect((await streamFrom([streams("3", last)])).usage).toEqual({ inputTokens: 7, outputTokens: 2 });
  });

  const part = (index, id, name, args) => ({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
  const OTHER = '{"a":5,"b":6}';

  it.each([
    [
      "interleaved pieces",
      [
        part(0, "x", "add", ""),
        part(1, "y", "add", '{"a":5'),
        part(0, null, null, ADD),
        part(1, null, null, ',"b":6}'),
      ],
    ],
    ["one index for all", [part(0, "x", "add", ADD), part(0, "y", "add", OTHER)]],
    [
      "no index or id",
      [part(undefined, "", "add", ADD), part(undefined, "", "add", '{"a":5'), part(undefined, "", "", ',"b":6}')],
    ],
    [
      "a repeated name",
      [part(0, "x", "add", '{"a":1'), part(0, "x", "add", ',"b":2}'), part(1, "y", "add", { a: 5, b: 6 })],
    ],
  ])("has its calls put together from %s", async (_, parts) => {
    const { message, pieces } = await streamFrom([streams(...parts, ends("tool_calls"))]);
    expect(message.tool_calls.map((each) => each.function)).toEqual(
      [ADD, OTHER].map((args) => call("add", args).function),
    );
    expect(pieces).toEqual([]);
  });

  const [START, REST] = ['{"a":1', ',"b":2}'];
  const more = (args, index = 0) => part(index, null, null, args);

  it.each([
    ["arguments that are sent again", [part(0, "x", "add", START), more(REST), more('{"a": 1, "b": 2}')]],
    ["a call that is sent again", [part(0, "x", "add", ADD), part(0, "x", "add", ADD)]],
    ["arguments that grow", [part(0, "x", "add", "{"), more(START), more(ADD), more(ADD)]],
    ["empty arguments at first", [part(0, "x", "add", "{}"), more(START), more(REST)]],
    ["a drifting index", [part(0, "x", "add", ""), more(START, 1), more(REST, 2)]],
    ["a drifting index and id", [part(0, "x", "add", START), part(1, "y", "add", REST)]],
    [
      "a new id each time",
      [part(0, "w", "add", ""), part(0, "x", "add", START), part(0, "y", "add", REST), part(0, "z", "add", "")],
    ],
    ["a name in pieces", [part(0, "x", "ad", ""), part(0, null, "d", ADD)]],
    ["an id before the name", [part(0, "x", null, ""), part(0, null, "add", ADD)]],
  ])("has one call after %s", async (_, parts) => {
    const { message } = await streamFrom([streams(...parts, ends("tool_calls"))]);
    const made = message.tool_calls.map(({ function: { name, arguments: args } }) => [name, JSON.parse(args)]);
    expect(made).toEqual([["add", { a: 1, b: 2 }]]);
  });

  it("gives back any two calls, however their arguments are split", () => {
    const args = fc
      .dictionary(fc.constantFrom("a", "b"), fc.jsonValue({ maxDepth: 2 }))
      .map((value) => JSON.stringify(value));
    const property = fc.property(args, args, fc.integer({ min: 1, max: 9 }), (first, second, size) => {
      const pieces = [first, second].flatMap((text, index) => [
        { index, id: `c${index}`, function: { name: "add", arguments: "" } },
        ...text.match(new RegExp(`.{1,${size}}`, "gs")).map((each) => ({ index, function: { arguments: each } })),
      ]);
      expect(joinCalls(pieces).map((each) => each.function.arguments)).toEqual([first, second]);
    });
    fc.assert(property, { seed: 1, examples: [['{"a":{"a":1}}', "{}", 5]] });
  });

  it("does not take the inside of unfinished arguments for the whole", async () => {
    const { message } = await streamFrom([streams(part(0, "x", "add", '{"only":'), more(ADD), ends("tool_calls"))]);
    expect(message.tool_calls[0].function.arguments).toBe(`{"only":${ADD}`);
  });

  it("has each block of OpenRouter's reasoning whole", async () => {
    const [text, summary, encrypted] = ["text", "summary", "encrypted"].map((kind) => ({
      type: `reasoning.${kind}`,
      index: 0,
    }));
    const details = [
      { ...text, text: "Let", signature: "" },
      { ...text, text: " me" },
      { index: 0, text: null, signature: "sig" },
      { ...text, index: 1, text: "Next" },
      { ...summary, summary: "Add" },
      { ...summary, summary: "ing" },
      { ...encrypted, data: "one" },
      { ...encrypted, data: "two" },
    ];
    const parts = details.map((detail) => ({ reasoning_details: [detail] }));
    const { message } = await streamFrom([streams(...parts, part(0, "x", "add", ADD), ends())]);
    expect(message.reasoning_details).toEqual([
      { ...text, text: "Let me", signature: "sig" },
      details[3],
      { ...summary, summary: "Adding" },
      ...details.slice(6),
    ]);
  });

  it("keeps its reasoning and signatures for the history, and shows neither", async () => {
    const extra_content = { google: { thought_signature: "sig" } };
    const parts = [
      { reasoning: "Let me " },
      { reasoning: "add." },
      part(0, "x", "add", ADD),
      { tool_calls: [{ extra_content }] },
    ];
    const { message, pieces } = await streamFrom([streams(...parts, ends())]);
    expect(message).toMatchObject({ reasoning: "Let me add.", tool_calls: [{ id: "x", extra_content }] });
    expect(pieces).toEqual([]);
  });

  it.each([
    "## Totals\n\n| a | b |\n|---|---|\n| 1 < 2 | {x} |\n\n```sql\nSELECT 1\n```\n\nFinal answer: 3\n",
    "<think>Maybe 4.</think>\n\nIt is 3 😀.",
    "The tags are <think> and </think>.",
    '{"name": "North", "sales": 3}',
    `Your key is ${KEY}, I think.`,
    `<tool_call>\n${WRITTEN}\n</tool_call>`,
    `\`\`\`json\n${WRITTEN}\n\`\`\``,
    `[TOOL_CALLS]add[ARGS]${ADD}`,
    "[add(a=1, b=2)]",
    "[See the table](#table) for [1, 2].",
    `<think>Add.</think><function=add>${ADD}</function>`,
  ])("equals the whole reply and shows just its text, wherever it is split: %j", async (text) => {
    const modelOf = (fetch) =>
      createModel({ name: "m", provider: "p", id: "m", settings: {}, baseURL: "http://m.invalid", apiKey: KEY, fetch });
    const { message } = await modelOf(async () => Response.json(says(text).body)).complete(REQUEST);
    const property = fc.asyncProperty(fc.integer({ min: 1, max: 12 }), async (size) => {
      const body = [...text.match(new RegExp(`.{1,${size}}`, "gs")), ends()].map(chunk).join("");
      const streamed = await stream(
        modelOf(async () => new Response(body, { headers: { "content-type": "text/event-stream" } })),
      );
      expect([streamed.message, streamed.shown]).toEqual([message, message.content ?? ""]);
    });
    await fc.assert(property, { seed: 1, numRuns: 12, examples: [[1]] });
  });
});

describe("a stream that goes wrong", () => {
  it.each([
    ["a cut connection", streams("It is", null)],
    ["an interruption", streams("It is", ends("abort"))],
    ["an early end", streams("It is")],
    ["an error event", streams("It is", { error: { code: 502, message: "Upstream failed" } })],
  ])("is asked for whole after %s, and the text carries on", async (_, broken) => {
    const { shown, repairs, seen } = await streamFrom([broken, says("It is 3.")]);
    expect([shown, repairs]).toEqual(["It is 3.", ["failed_stream"]]);
    expect(seen.map(({ body }) => body.stream)).toEqual([true, undefined]);
  });

  it("shows a different second reply after a blank line", async () => {
    const { shown, message, repairs } = await streamFrom([
      streams("Well, ", "12", ends("length")),
      streams("3", ".", ends()),
    ]);
    expect([shown, message.content, repairs]).toEqual(["Well, 12\n\n3.", "3.", ["cut_off"]]);
  });

  it("rescues the call in Groq's error event", async () => {
    const error = { code: "tool_use_failed", status_code: 400, failed_generation: WRITTEN };
    const { message, repairs } = await streamFrom([streams({ reasoning: "Add." }, { error })]);
    expect([message.tool_calls, repairs]).toEqual([[call("add", ADD, "call00001")], ["rejected_generation"]]);
  });

  it.each([
    [{ error: { code: 401, message: `Bad key ${KEY}` } }, /key.*\[hidden\]/],
    [ends("content_filter"), /content filter/],
  ])("ends as a failure that will not pass: %j", async (last, message) => {
    await expect(streamFrom([streams("It is", last)], { apiKey: KEY })).rejects.toThrow(message);
  });

  it("waits out a rate limit that comes before it starts", async () => {
    const { pieces, seen } = await streamFrom([fails(429, {}, { "retry-after": "0.1" }), streams("It", " is", ends())]);
    expect(pieces).toEqual(["It", " is"]);
    expect(seen[1].at - seen[0].at).toBeGreaterThanOrEqual(100);
  });

  it("is not asked for again from a server that refuses to stream", async () => {
    const refusal = fails(400, { param: "stream", message: "Your organization must be verified." });
    const { model, seen, shown } = await streamFrom([refusal, says("3")]);
    expect([shown, (await stream(model)).shown]).toEqual(["3", "3"]);
    expect(seen.map(({ body }) => body.stream)).toEqual([true, undefined, undefined]);
  });

  it("stops at an abort, and closes its connection", async () => {
    let closed: Promise<unknown>;
    const { ask, seen } = await setUp([
      (response) => {
        closed = once(response, "close");
        response.writeHead(200, { "content-type": "text/event-stream" }).write(chunk("It") + chunk(" is"));
      },
    ]);
    const [caller, pieces] = [new AbortController(), []];
    const onText = (text) => pieces.push(text) && caller.abort(new Error("Enough."));
    await expect(ask({ onText }, caller.signal)).rejects.toThrow("Enough.");
    await closed;
    expect([pieces, seen.length]).toEqual([["It"], 1]);
  });

  it("does not take an error in the caller's own code for the server's", async () => {
    const { ask, seen } = await setUp([streams("It", ends())]);
    await expect(ask({ onText: () => JSON.parse("{") })).rejects.toThrow(SyntaxError);
    expect(seen).toHaveLength(1);
  });
});

describe("a scripted model", () => {
  it("streams word by word", async () => {
    const model = scriptedModel([{ tool: "add", args: { a: 1, b: 2 } }, "It is 3."]);
    expect(await stream(model)).toMatchObject({ pieces: [], message: { tool_calls: [call("add", ADD, "call_1_1")] } });
    expect((await stream(model)).pieces).toEqual(["It", " is", " 3."]);
  });

  it("works with the client's own stream helper", async () => {
    const { client } = scriptedModel(["It is 3.", { tool: "add" }]);
    const final = () => client.chat.completions.stream({ model: "m", messages: REQUEST.messages }).finalMessage();
    expect((await final()).content).toBe("It is 3.");
    expect((await final()).tool_calls).toMatchObject([{ function: { name: "add" } }]);
  });
});
