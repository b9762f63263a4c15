import { describe, expect, it } from "vitest";
import { call, calls, fails, says } from "./server.js";
import { ADD, SYSTEM, setUp, step, TASK } from "./setup.js";

function rejected(message, failed_generation, code = "tool_use_failed") {
  return fails(400, { message, type: "invalid_request_error", code, failed_generation });
}

describe("a generation that the server rejects", () => {
  it("is rebuilt as a call when it missed the schema, and the violations return as its result", async () => {
    const wrong = JSON.stringify({ name: "add", arguments: { a: "one", b: 2 } });
    const { run, seen } = await setUp([rejected("did not match schema", wrong), calls(call("add", ADD)), says("3")]);
    const { stop, steps } = await run();
    expect(stop).toBe("answered");
    expect(steps[0]).toMatchObject({
      repairs: ["rejected_generation"],
      calls: [{ error: { kind: "invalid_arguments" } }],
    });
    expect(seen[1].body.messages.at(-1)).toMatchObject({ role: "tool", tool_call_id: "call00001" });
  });

  it.each([
    ['{"name":"add<|channel|>commentary","arguments":{"a":1,"b":2}}'],
    ['<function=add{"a":1,"b":2}></function>'],
    ['<function=add>{"a":1,"b":2}</function>'],
    ['<function=add{"a":1,"b":2}>'],
  ])("is rebuilt as a call from %s", async (generation) => {
    const { ask } = await setUp([rejected("Failed to call a function", generation)]);
    expect((await ask()).message.tool_calls).toEqual([call("add", ADD, "call00001")]);
  });

  it("gets the list of tools when it names one that does not exist", async () => {
    const generation = '{"name":"repo_browser.open_file<|channel|>commentary","arguments":{}}';
    const { run, seen } = await setUp([rejected("not in request.tools", generation), says("3")]);
    expect((await run()).steps[0].calls[0]).toMatchObject({
      tool: "repo_browser.open_file",
      error: { kind: "unknown_tool" },
    });
    expect(seen[1].body.messages.at(-1).content).toContain("add");
  });

  it.each([
    ["source code", rejected("Failed to parse tool call arguments as JSON", "print(1 + 2)")],
    ["half a call", rejected("Failed to call a function", '{"name":"add","arguments":{"a":1')],
    ["nothing", rejected("Tool choice is required", "")],
    ["reasoning", rejected("Parsing failed", "We need to add. Probably 4.", "output_parse_failed")],
    ["a rehearsed call", rejected("Parsing failed", `{"name":"add","arguments":${ADD}}`, "output_parse_failed")],
    ["words that look like another error", rejected("Request too large, context length", "?")],
    ["Ollama's error for Qwen's XML", fails(500, { message: "XML syntax error on line 3: unexpected EOF" })],
    ["Ollama's error for Qwen's JSON", fails(500, { message: "failed to parse JSON: invalid character" })],
    ["Ollama's error for GLM", fails(500, { message: "failed to parse XML: EOF" })],
    ["Ollama's parse error", fails(500, { message: "error parsing tool call: raw='add(', err=invalid character" })],
  ])("is asked for again with a short user message when it holds %s", async (_, rejection) => {
    const { ask, seen } = await setUp([rejection, says("3")]);
    expect(await ask()).toMatchObject({ message: { content: "3" }, repairs: ["rejected_generation"] });
    expect(seen[1].body.messages).toEqual([
      SYSTEM,
      TASK,
      { role: "user", content: expect.stringContaining("Call a tool") },
    ]);
  });

  it("is a text turn when the model answered though a call was required", async () => {
    const { ask } = await setUp([rejected("Tool choice is required, but model did not call a tool", "It is 3.")]);
    expect((await ask({ toolChoice: "required" })).message).toEqual({ role: "assistant", content: "It is 3." });
  });

  it("ends as the model's mistake after two repairs, each a different request", async () => {
    const { ask, seen } = await setUp([rejected("Parsing failed", "Hmm.", "output_parse_failed")]);
    await expect(ask()).rejects.toMatchObject({ name: "ModelError", kind: "bad_generation" });
    expect(new Set(seen.map(({ body }) => JSON.stringify(body))).size).toBe(3);
    expect(seen).toHaveLength(3);
  });

  it("is sent once more after a 422, and only once", async () => {
    const { ask, seen } = await setUp([fails(422, { message: "Unprocessable" })]);
    await expect(ask()).rejects.toMatchObject({ kind: "bad_request" });
    expect(seen).toHaveLength(2);
  });
});

describe("a call when tools are off", () => {
  const forbidden = rejected("Tool choice is none, but model called a tool", `{"name":"add","arguments":${ADD}}`);

  it("is not run, and the model is asked again with the results as plain text", async () => {
    const { ask, seen } = await setUp([forbidden, says("3")]);
    const reply = await ask({ messages: [SYSTEM, TASK, ...step("x", "3")], toolChoice: "none" });
    expect(reply.message).toEqual({ role: "assistant", content: "3" });
    expect(seen[1].body).not.toHaveProperty("tools");
    expect(seen[1].body.messages.map(({ role }) => role)).toEqual(["system", "user", "user", "user"]);
    expect(seen[1].body.messages[2].content).toBe(`Result of add ${ADD}:\n3`);
  });

  it("ends the run at its step limit, with its steps kept, when the model insists", async () => {
    const { run, seen } = await setUp([calls(call("add", ADD)), forbidden]);
    const { stop, steps } = await run({ maxSteps: 1 });
    expect([stop, steps[0].calls[0].result, seen.length]).toEqual(["max_steps", "3", 3]);
  });

  it("is dropped when the server lets it through", async () => {
    const { ask } = await setUp([calls(call("add", ADD))]);
    expect((await ask({ toolChoice: "none" })).message).toEqual({ role: "assistant", content: "" });
  });

  it("is never shown as the answer when it comes as text", async () => {
    const { ask } = await setUp([says(`<tool_call>{"name":"add","arguments":${ADD}}</tool_call>`)]);
    expect((await ask({ toolChoice: "none" })).message).toEqual({ role: "assistant", content: "" });
  });
});
