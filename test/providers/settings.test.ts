import { expect, it } from "vitest";
import { chooseModel } from "../../addons/models/choose.js";
import { fails, says } from "./server.js";
import { REQUEST, serve } from "./setup.js";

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
