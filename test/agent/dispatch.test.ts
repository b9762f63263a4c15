import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { runAgent } from "../../addons/production/index.js";
import { InputError } from "../../engine/errors.js";
import { dispatch, resultMessage } from "../../lib/dispatch.js";
import { add, agentOf, never, sum, toolOf } from "./helpers.js";

const request = (name, text = "{}") => ({ id: "c1", type: "function", function: { name, arguments: text } });
const read = async (tool, text?) => resultMessage(await dispatch(request(tool.name, text), [tool])).content;
const throwing = (value) => () => {
  throw value;
};

test("an unknown tool gets the list of tools", async () => {
  const call = await dispatch(request("plus"), [add, toolOf("other", () => 1)]);
  expect(call.error).toEqual({ kind: "unknown_tool", message: 'There is no tool "plus". Use add, other.' });
  expect((await dispatch(request("plus"), [])).error.message).toContain("Answer without tools");
});

test("invalid arguments are named, and broken JSON is quoted", async () => {
  expect(await read(add, '{"a": 1, "b": "two"}')).toMatch(/^Error \(invalid_arguments\): b: .*expected number/);
  expect(await read(add, '{"a": 1,')).toBe(
    'Error (invalid_arguments): The arguments must be one JSON object, not: {"a": 1,\nCorrect this and call again.',
  );
  expect(await read(add, `${"[".repeat(50_000)}${"]".repeat(50_000)}`)).toContain("invalid_arguments");
});

test.each([
  ["a tool that throws", { run: throwing(new Error("Boom")) }, "Boom"],
  ["a thrown string", { run: throwing("Boom") }, "Boom"],
  ["a thrown value with no text", { run: throwing(Object.create(null)) }, "Unknown error"],
  ["a refinement that throws", { parameters: z.object({}).refine(throwing(new Error("Boom"))) }, "Boom"],
  ["a toText that throws", { toText: throwing(new Error("Boom")) }, "The tool ran, but"],
  ["a value that is not JSON", { run: () => globalThis }, "The tool ran, but"],
])("%s is a result", async (_name, parts, words) => {
  expect(await read(toolOf("t", () => 1, parts))).toContain(`Error (tool_failed): ${words}`);
});

test("an asynchronous refinement works, within the tool's time limit", async () => {
  const refined = (check) => toolOf("t", () => "ran", { parameters: z.object({}).refine(check), timeoutMs: 200 });
  expect(await read(refined(async () => true))).toBe("ran");
  expect(await read(refined(never))).toContain("timed_out");
});

test.each([
  [undefined, "null"],
  ["", "(empty)"],
  [0, "0"],
  [new Map([["a", new Set([1])]]), '{"a":[1]}'],
  [new Map([[1, new Error("Boom")]]), '[[1,"Error: Boom"]]'],
  [{ a: [1] }, '{"a":[1]}'],
])("the value %j reads as %s", async (value, text) => {
  expect(await read(toolOf("t", () => value))).toBe(text);
});

test("results and errors are cut to 4,000 characters, say so, and stay valid text", async () => {
  expect(await read(toolOf("t", () => "x".repeat(4000)))).toBe("x".repeat(4000));
  for (const run of [
    () => "x".repeat(4001),
    () => "😀".repeat(3000),
    () => `x${"😀".repeat(3000)}`,
    throwing("x".repeat(9000)),
  ]) {
    const text = await read(toolOf("t", run));
    expect(text.length).toBeLessThanOrEqual(4000);
    expect(text).toMatch(/\[Cut: the whole result has \d+ characters/);
    expect(text.isWellFormed()).toBe(true);
  }
});

test("a BigInt keeps its digits", async () => {
  expect(await read(toolOf("t", () => 1234567890123456789n))).toBe("1234567890123456789");
  expect(await read(toolOf("t", () => ({ id: 1234567890123456789n })))).toBe('{"id":"1234567890123456789"}');
});

test("an exception gets advice, and half an emoji in its message is replaced", async () => {
  expect(await read(toolOf("t", throwing(new Error("Bad 😀".slice(0, 5)))))).toBe(
    "Error (tool_failed): Bad \ufffd\nRetry once, or try another way.",
  );
});

test.each([
  [200, 200],
  [9000, 6000],
  [Infinity, 6000],
])("a cap of %d leaves %d characters", async (maxResultCharacters, length) => {
  const agent = agentOf([{ tool: "t" }, "Done"], {
    tools: [toolOf("t", () => "x".repeat(6000))],
    limits: { maxResultCharacters },
  });
  expect((await runAgent(agent, "Go")).messages[2].content).toHaveLength(length);
});

describe("long numbers", () => {
  const ID = "1234567890123456789";
  const echo = (id) => toolOf("t", (args) => args.id, { parameters: z.object({ id }) });

  test.each([
    ["a number", z.number(), ID],
    ["a coerced number", z.coerce.number(), `"${ID}"`],
    ["any value", z.any(), `[{"a": -${ID}.0}]`],
    ["a list that was encoded twice", z.array(z.number()), `"[${ID}]"`],
    ["the first that cannot be held", z.number(), "9007199254740993"],
    ["one that a server has rounded already", z.string(), String(Number(ID))],
  ])("are refused: %s", async (_name, type, json) => {
    expect(await read(echo(type), `{"id": ${json}}`)).toMatch(/^Error \(invalid_arguments\): .* would be rounded/);
  });

  test.each([
    `"${ID}"`,
    `"a \\" ${ID}"`,
    "9007199254740991",
    "0.30000000000000004",
    "1.2345678901234567e+25",
    "602000000000000000000000",
  ])("%s arrives as it was sent", async (json) => {
    expect((await dispatch(request("t", `{"id": ${json}}`), [echo(z.any())])).value).toBe(JSON.parse(json));
  });
});

describe("repeats", () => {
  async function outcomes(script, tools = [add]) {
    const run = await runAgent(agentOf([...script, "Done"], { tools }), "Go");
    return run.steps.flatMap(({ calls }) => calls.map(({ error, result }) => error?.kind ?? result));
  }
  const thrice = [{ tool: "t" }, { tool: "t" }, { tool: "t" }];

  test("are caught across turns and within one, whatever the order of keys", async () => {
    const script = [[sum(2, 1), sum(1, 2), sum(1, 2)], { tool: "add", args: '{"b": 2, "a": 1}' }];
    expect(await outcomes(script)).toEqual(["3", "3", "repeat_call", "repeat_call"]);
  });

  test("an idempotent call that timed out, or an unexpected failure, may be retried once", async () => {
    expect(await outcomes(thrice, [toolOf("t", never, { timeoutMs: 5, idempotent: true })])).toEqual([
      "timed_out",
      "timed_out",
      "repeat_call",
    ]);
    let tries = 0;
    const flaky = toolOf("t", () => (tries++ === 0 ? Promise.reject(new Error("Reset")) : "ok"));
    expect(await outcomes(thrice, [flaky])).toEqual(["tool_failed", "ok", "repeat_call"]);
  });

  const reset = new TypeError("fetch failed", { cause: { code: "ECONNRESET" } });
  test.each([
    ["times out", never, { timeoutMs: 20 }, "uncertain"],
    ["meets its own time limit", throwing(new DOMException("Late", "TimeoutError")), {}, "uncertain"],
    ["loses its connection", throwing(reset), {}, "uncertain"],
    ["throws", throwing(new Error("502")), { idempotent: false }, "tool_failed"],
    ["throws below its approval threshold", throwing(new Error("502")), { needsApproval: () => false }, "tool_failed"],
    ["is repeatable", never, { timeoutMs: 20, repeatable: true, idempotent: false }, "uncertain"],
    ["cannot show its result", () => globalThis, {}, "tool_failed"],
  ])("a write that %s never runs again, but can be checked on", async (_name, work, parts, kind) => {
    const pay = vi.fn(work);
    const script = [sum(1, 2), { tool: "pay" }, sum(1, 2), { tool: "pay" }];
    expect(await outcomes(script, [add, toolOf("pay", pay, parts)])).toEqual(["3", kind, "3", "repeat_call"]);
    expect(pay).toHaveBeenCalledOnce();
    expect(await read(toolOf("pay", work, parts))).toMatch(/(?<!Retry once.*)Tell the user\.$/s);
  });

  test.each([
    [{}, "uncertain"],
    [{ readOnly: true }, "cancelled"],
  ])("a tool with %j that the run's end interrupts is %s", async (parts, kind) => {
    const controller = new AbortController();
    const tool = toolOf("t", () => controller.abort() ?? never(), parts);
    expect((await dispatch(request("t"), [tool], [], controller.signal)).error.kind).toBe(kind);
    expect((await dispatch(request("t"), [tool], [], controller.signal)).error.kind).toBe("cancelled");
  });

  test("a failure that blames the arguments is not retried", async () => {
    const tool = toolOf("t", throwing(new InputError("bad", "No such column.")));
    expect(await outcomes(thrice, [tool])).toEqual(["tool_failed", "repeat_call", "repeat_call"]);
  });

  test("a read runs again after another call has run, but not after one that failed", async () => {
    const cart = [];
    const tools = [toolOf("get", () => cart.length), toolOf("put", () => cart.push(1) && "ok")];
    const [get, put] = [{ tool: "get" }, { tool: "put" }];
    expect(await outcomes([get, put, get, get], tools)).toEqual(["0", "ok", "1", "repeat_call"]);
    expect(await outcomes([get, { tool: "x" }, get], tools)).toEqual(["1", "unknown_tool", "repeat_call"]);
    expect(await outcomes([get, [put, get, put]], tools)).toEqual(["1", "ok", "2", "repeat_call"]);
  });

  test.each([
    ["invalid_arguments", { tool: "add", args: '{"a": 1,' }],
    ["invalid_arguments", { tool: "clock", args: "now" }],
    ["unknown_tool", { tool: "plus" }],
    [undefined, sum(1, 2)],
  ])("the third identical call ends the work early (%s)", async (kind, call) => {
    const tools = [add, toolOf("clock", () => 1, { repeatable: true })];
    const run = await runAgent(
      agentOf(({ tool_choice }) => (tool_choice === "none" ? "I can't." : call), { tools }),
      "Go",
    );
    expect(run.steps.flatMap(({ calls }) => calls.map(({ error }) => error?.kind))).toEqual([
      kind,
      "repeat_call",
      "repeat_call",
    ]);
    expect(run).toMatchObject({ stop: "max_steps", answer: "I can't.", reason: expect.stringContaining("repeating") });
  });

  test("a repeatable tool runs every time", async () => {
    let ticks = 0;
    expect(await outcomes(thrice, [toolOf("t", () => ++ticks, { repeatable: true })])).toEqual(["1", "2", "3"]);
  });
});

describe("arguments", () => {
  const parameters = z.object({
    text: z.string().optional(),
    limit: z.number().int().default(10),
    note: z.string().nullish(),
    rows: z.array(z.object({ id: z.number(), tag: z.string().optional() })).optional(),
    shape: z
      .discriminatedUnion("kind", [
        z.object({ kind: z.literal("dot") }),
        z.object({ kind: z.literal("box"), side: z.number().optional() }),
      ])
      .optional(),
  });
  const echo = toolOf("echo", (args) => args, { parameters });

  test.each([
    ["empty text", "", {}],
    ["null", "null", {}],
    ["null in optional fields", '{"text": null, "limit": null}', {}],
    ["null where it is a value", '{"note": null}', { note: null }],
    ["null in nested fields", '{"rows": [{"id": 1, "tag": null}]}', { rows: [{ id: 1 }] }],
    ["null in a union's member", '{"shape": {"kind": "box", "side": null}}', { shape: { kind: "box" } }],
    ["all encoded twice", JSON.stringify('{"limit": 3}'), { limit: 3 }],
    ["fields encoded twice", JSON.stringify({ rows: '[{"id": "1"}]', limit: "3" }), { rows: [{ id: 1 }], limit: 3 }],
    ["JSON in a text field", JSON.stringify({ text: "[1]", note: "null" }), { text: "[1]", note: "null" }],
    ["keys that every object has", '{"__proto__": {"limit": 1}, "constructor": null}', {}],
  ])("%s", async (_name, text, expected) => {
    expect((await dispatch(request("echo", text), [echo])).value).toEqual({ limit: 10, ...expected });
  });

  test("null in a required field is still an error", async () => {
    expect(await read(add, '{"a": null, "b": 1}')).toContain("a: Invalid input: expected number, received null");
  });
});
