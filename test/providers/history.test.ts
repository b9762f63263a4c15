import { describe, expect, it } from "vitest";
import { call, calls, completion, fails, says } from "./server.js";
import { ADD, SYSTEM, setUp, step, TASK } from "./setup.js";

async function sentFor(messages) {
  const { ask, seen } = await setUp([says("3")]);
  const before = structuredClone(messages);
  await ask({ messages });
  expect(messages).toEqual(before);
  return seen[0].body.messages;
}

describe("the history that is sent", () => {
  it("holds known fields only", async () => {
    const messages = [
      { ...TASK, at: 1 },
      ...step("a", "3", { annotations: [], refusal: null, reasoning_content: "Hmm" }),
    ];
    expect(await sentFor(messages)).toEqual([TASK, ...step("a", "3")]);
  });

  it("has valid JSON for a broken call, whose text moves to its result", async () => {
    const { run, seen } = await setUp([calls(call("add", '{"a": 1,')), says("3")]);
    expect((await run()).steps[0].calls[0].error.kind).toBe("invalid_arguments");
    expect(seen[1].body.messages[2].tool_calls).toEqual([call("add", "{}")]);
    expect(seen[1].body.messages[3].content).toContain('{"a": 1,');
  });

  it("has exactly one result for each call", async () => {
    const result = (id, content) => ({ role: "tool", tool_call_id: id, content });
    const asked = { role: "assistant", content: null, tool_calls: [call("add", ADD, "a"), call("add", ADD, "b")] };
    const sent = await sentFor([result("lost", "0"), TASK, asked, result("b", "1"), result("b", "2"), TASK]);
    expect(sent).toEqual([TASK, asked, result("a", "This call has no result."), result("b", "1"), TASK]);
  });

  it("has no empty list of calls and no empty turn", async () => {
    const turns = [{ role: "assistant", content: "3", tool_calls: [] }, TASK, { role: "assistant", content: null }];
    expect(await sentFor([TASK, ...turns, TASK])).toEqual([TASK, { role: "assistant", content: "3" }, TASK, TASK]);
  });

  it("has a system message in first place only", async () => {
    expect(await sentFor([SYSTEM, TASK, SYSTEM])).toEqual([SYSTEM, TASK, { ...SYSTEM, role: "user" }]);
  });
});

describe("reasoning", () => {
  const reasons = (field) => completion({ content: null, tool_calls: [call("add", ADD)], [field]: "Add them." });

  it.each(["reasoning", "reasoning_content"])(
    "returns as %s during its turn, and not after the answer",
    async (field) => {
      const { run, ask, seen } = await setUp([reasons(field), says("3")]);
      const { messages } = await run();
      expect(seen[1].body.messages.slice(2)).toEqual(step("abc", "3", { [field]: "Add them." }));
      await ask({ messages: [...messages, TASK] });
      expect(JSON.stringify(seen[2].body)).not.toContain("Add them.");
    },
  );

  it("is not sent to another model", async () => {
    const first = await setUp([reasons("reasoning")], { name: "other" });
    const { message } = await first.ask();
    expect(await sentFor([TASK, message, step("abc", "3")[1]])).toEqual([TASK, ...step("abc", "3")]);
  });

  it("is left out when the server that wrote it refuses it back", async () => {
    const refusal = fails(400, { message: "'messages.2' : property 'reasoning_content' is unsupported" });
    const { run, seen } = await setUp([reasons("reasoning_content"), refusal, says("3")]);
    expect((await run()).stop).toBe("answered");
    expect(seen[2].body.messages.slice(2)).toEqual(step("abc", "3"));
  });
});

describe("signatures", () => {
  const extra_content = { google: { thought_signature: "c2ln" } };

  it("return untouched, on the message and on its parallel calls in order, even from a stored run", async () => {
    const signed = {
      role: "assistant",
      content: null,
      extra_content,
      reasoning_details: [{ type: "reasoning.encrypted", data: "xyz" }],
      tool_calls: [{ ...call("add", ADD, "a"), extra_content }, call("add", '{"a":2,"b":2}', "b")],
    };
    const { run, ask, seen } = await setUp([completion(signed), says("3")]);
    const { messages } = JSON.parse(JSON.stringify(await run()));
    await ask({ messages: [SYSTEM, ...messages, TASK] });
    expect([seen[1].body.messages[2], seen[2].body.messages[2]]).toEqual([signed, signed]);
  });

  it("get a stand-in, on calls that the model did not write, when the server asks for them", async () => {
    const error = { code: 400, status: "INVALID_ARGUMENT", message: "Function call is missing a thought_signature" };
    const { ask, seen } = await setUp([{ status: 400, body: [{ error }] }, says("3")]);
    await ask({ messages: [TASK, ...step("example", "3")] });
    expect(JSON.stringify(seen[0].body)).not.toContain("skip_thought_signature_validator");
    expect(JSON.stringify(seen[1].body)).toContain("skip_thought_signature_validator");
  });
});

describe("a refused parameter", () => {
  const refuses = (param, message = "Unsupported") => fails(400, { message, param, code: "unsupported_parameter" });

  it.each([
    ["max_tokens is renamed", { max_tokens: 500 }, refuses("max_tokens"), { max_completion_tokens: 500 }],
    ["temperature is dropped", { temperature: 0, seed: 1 }, refuses("temperature"), { seed: 1 }],
    ["an unknown effort is dropped", { reasoning_effort: "low" }, refuses("reasoning_effort"), {}],
    ["reasoning that was never asked for is turned off", {}, refuses("reasoning_effort"), { reasoning_effort: "none" }],
    [
      "reasoning with tools is turned off",
      { reasoning_effort: "low" },
      refuses("reasoning_effort", "Function tools with reasoning_effort are not supported"),
      { reasoning_effort: "none" },
    ],
  ])("is mended once and remembered: %s", async (_, settings, refusal, mended) => {
    const { ask, seen } = await setUp([refusal, says("3")], { settings });
    await ask();
    await ask();
    const sent = seen.map(({ body: { model, messages, tools, tool_choice, ...rest } }) => rest);
    expect(sent).toEqual([settings, mended, mended]);
  });

  it("is an error when it is not ours to drop", async () => {
    const { ask, seen } = await setUp([refuses("tools", "invalid JSON schema for tool add")]);
    await expect(ask()).rejects.toMatchObject({ kind: "bad_request", message: expect.stringContaining("tool add") });
    expect(seen).toHaveLength(1);
  });
});
