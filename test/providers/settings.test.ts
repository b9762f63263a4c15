import { expect, it } from "vitest";
import { chooseModel } from "../../addons/models/choose.js";
import { call, calls, fails, says } from "./server.js";
import { ADD, REQUEST, serve } from "./setup.js";

async function choose(answers, choice = {}) {
  const { url, seen } = await serve(answers);
  return { model: await chooseModel({ model: "m", baseURL: url, ...choice }), seen };
}

it("sends a temperature only when it is given one", async () => {
  for (const temperature of [undefined, 0]) {
    const { model, seen } = await choose([says("3")], { temperature });
    await model.complete(REQUEST);
    expect([seen[0].body.temperature, model.settings.temperature]).toEqual([temperature, temperature]);
  }
});

it.each([
  ["in param", { code: "unsupported_value", param: "temperature", message: "Only the default is supported." }],
  ["in its message", { message: "`temperature` is deprecated for this model." }],
])("never sends the temperature again to a server that refuses it %s", async (_, refusal) => {
  const { model, seen } = await choose([fails(400, refusal), says("3")], { temperature: 0 });
  await model.complete(REQUEST);
  await model.complete(REQUEST);
  expect(seen.map(({ body }) => body.temperature)).toEqual([0, undefined, undefined]);
});

it("says once how long it waits for a rate limit", async () => {
  const statuses = [];
  const { model } = await choose([fails(429, {}, { "retry-after": "1.2" }), says("3")], {
    onStatus: (status) => statuses.push(status),
  });
  await model.complete(REQUEST);
  expect(statuses).toEqual(["Waiting 2 s for the rate limit of m."]);
});

const NEEDS_NONE = fails(400, {
  param: "reasoning_effort",
  message:
    "Function tools with reasoning_effort are not supported. Use /v1/responses or set reasoning_effort to 'none'.",
});

it("stops with the server's first message when it refuses reasoning both on and off", async () => {
  const noNone = fails(400, { param: "reasoning_effort", message: "Unsupported value: 'none'." });
  const { model, seen } = await choose(({ body }) => (body.reasoning_effort ? noNone : NEEDS_NONE));
  await expect(model.complete(REQUEST)).rejects.toThrow("Use /v1/responses");
  expect(seen.map(({ body }) => body.reasoning_effort)).toEqual([undefined, "none"]);
  await expect(model.complete(REQUEST)).rejects.toThrow("Use /v1/responses");
});

it("says when a model needs the Responses API", async () => {
  const { model } = await choose([fails(404, { message: "This model is only supported in v1/responses." })]);
  await expect(model.complete(REQUEST)).rejects.toMatchObject({
    kind: "unknown_model",
    message: expect.stringContaining("Responses API"),
  });
});

const byHand = (model, fields = {}) =>
  model.client.chat.completions.create({ model: model.id, ...model.settings, messages: REQUEST.messages, ...fields });

it("repairs a refused setting in a request written by hand, and remembers it", async () => {
  const { model, seen } = await choose(({ body }) => (body.reasoning_effort ? calls(call("add", ADD)) : NEEDS_NONE));
  const fields = { tools: REQUEST.tools, tool_choice: "required" };
  expect((await byHand(model, fields)).choices[0].message.tool_calls).toEqual([call("add", ADD)]);
  await byHand(model, fields);
  await model.complete(REQUEST);
  expect(seen.map(({ body }) => body.reasoning_effort)).toEqual([undefined, "none", "none", "none"]);
  expect(seen[1].body).toEqual({ ...seen[0].body, reasoning_effort: "none" });
});

const WRITTEN = `{"name":"add","arguments":${ADD}}`;
const NATIVE_CALL = fails(400, { code: "tool_use_failed", message: "Tool choice is none", failed_generation: WRITTEN });

it("asks again when a request written by hand has no tools and the model makes a native call", async () => {
  const { model, seen } = await choose([NATIVE_CALL, says("add: 1, 2")]);
  expect((await byHand(model)).choices[0].message.content).toBe("add: 1, 2");
  expect(seen[1].body.messages.at(-1).content).toContain("Keep to the format");
});

it("hands over what the model wrote when it insists on that call", async () => {
  const { model } = await choose([NATIVE_CALL]);
  expect((await byHand(model)).choices[0].message.content).toBe(WRITTEN);
});

it("leaves a refusal that it cannot repair as the client's own error", async () => {
  const { model } = await choose([fails(400, { param: "messages", message: "Bad messages" })]);
  await expect(byHand(model)).rejects.toMatchObject({ status: 400, param: "messages" });
});
