import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { hostedModel } from "../../addons/models/hosted.js";
import { runAgent, saveRun } from "../../addons/production/index.js";
import { hideKeys } from "../../engine/secrets.js";
import { agentOf, temporaryFolder, toolOf } from "./helpers.js";

const KEY = 'made-up/0123"4567+89';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["an error", () => Promise.reject(new Error(`401 for ${KEY}`))],
  ["a URL", () => `GET /orders?key=${encodeURIComponent(KEY)}`],
  ["a value", () => ({ headers: new Map([["authorization", KEY]]) })],
  ["a value that the model does not read", () => ({ key: KEY }), { toText: () => "Fine" }],
  ["progress", (_args, { progress }) => progress({ done: 1, message: KEY })],
  ["a result that is cut inside it", () => KEY.repeat(1000)],
])("a key in %s reaches no model, listener or saved run", async (_name, work, parts?) => {
  vi.stubEnv("SHOP_API_KEY", KEY);
  const path = join(temporaryFolder(), "run.json");
  const script = vi.fn(({ messages }) => (messages.length > 2 ? "Done" : { tool: "t" }));
  const onEvent = vi.fn();
  await runAgent(agentOf(script, { tools: [toolOf("t", work, parts)] }), "Go", {
    onEvent,
    save: (run) => saveRun(path, run),
  });
  const everything = JSON.stringify([script.mock.calls, onEvent.mock.calls, readFileSync(path, "utf8")]);
  expect(everything).not.toContain("made-up");
  expect(everything).toContain("[hidden]");
});

test("a value with no key in it is kept as it is", async () => {
  vi.stubEnv("SHOP_API_KEY", KEY);
  const value = new Map([["at", new Date(0)]]);
  const { steps } = await runAgent(agentOf([{ tool: "t" }, "Done"], { tools: [toolOf("t", () => value)] }), "Go");
  expect(steps[0].calls[0].value).toBe(value);
});

test("a key that a model was given in code is known", () => {
  hostedModel({ baseURL: "http://in-process.invalid/v1", name: "m", apiKey: "given-in-the-code" });
  expect(hideKeys("Bearer given-in-the-code")).toBe("Bearer [hidden]");
});

test.each([
  ["GITHUB_TOKEN", "made-up-token\n", "[hidden]\n"],
  ["PGPASSWORD", "correct horse battery", "[hidden]"],
  ["STRIPE_KEY", "made_up_0123456789", "[hidden]"],
  ["DATABASE_URL", "postgres://shop:made-up-password@db/shop", "postgres://shop:[hidden]@db/shop"],
  ["SORT_KEY", "customer_region"],
  ["DB_PASSWORD", "postgres"],
  ["TOKEN_FILE", "/run/secrets/token"],
  ["TOKENIZER", "bert-base-uncased"],
])("the variable %s is hidden only if it is a secret", (name, value, shown = value) => {
  vi.stubEnv(name, value);
  expect(hideKeys(value)).toBe(shown);
});
