import { expect, it, onTestFinished } from "vitest";
import { hostedModel } from "../../addons/models/hosted.js";
import { parseDuration } from "../../addons/models/provider/duration.js";
import { startRateLimitedServer } from "./rate-limited.js";
import { fails, says } from "./server.js";
import { REQUEST, setUp } from "./setup.js";

function leaves(remaining, reset, limit = 8000) {
  const headers = {
    "x-ratelimit-limit-tokens": String(limit),
    "x-ratelimit-remaining-tokens": String(remaining),
    "x-ratelimit-reset-tokens": reset,
  };
  return { ...says("3"), headers };
}

it.each([
  ["7.66s", 7660],
  ["2m59.56s", 179_560],
  ["1h2m", 3_720_000],
  ["120ms", 120],
  ["30", 30_000],
  ["soon", undefined],
  ["-1", undefined],
])("reads the duration %s", (text, ms) => {
  expect(parseDuration(text)).toBe(ms);
});

it("holds a request until the allowance has refilled for it and its output cap", async () => {
  const { ask, seen } = await setUp([leaves(0, "600ms")], { settings: { max_completion_tokens: 4000 } });
  await ask();
  await ask();
  expect(seen[1].at - seen[0].at).toBeGreaterThan(300);
});

it("does not wait on the request headers, which describe the day", async () => {
  const day = { "x-ratelimit-remaining-requests": "0", "x-ratelimit-reset-requests": "80s" };
  const { ask, seen } = await setUp([{ ...says("3"), headers: { ...leaves(7000, "7.5s").headers, ...day } }]);
  await ask();
  await ask();
  expect(seen).toHaveLength(2);
});

it("asks, and hears of the quota, when the headers would have it wait for hours", async () => {
  const { ask } = await setUp([leaves(0, "24h"), fails(429, { code: "insufficient_quota" })]);
  await ask();
  await expect(ask()).rejects.toMatchObject({ kind: "quota" });
});

it("lets a waiting request be cancelled without holding up the next", async () => {
  const { ask, seen } = await setUp([leaves(0, "40s"), says("3")]);
  await ask();
  const large = { messages: [{ role: "user", content: "x".repeat(28_000) }] };
  await expect(ask(large, AbortSignal.timeout(50))).rejects.toMatchObject({ name: "TimeoutError" });
  await ask({ tools: [] });
  expect(seen.map(({ body }) => body.messages.length)).toEqual([2, 2]);
});

it("keeps concurrent requests under the limit once it has seen the headers", async () => {
  const server = await startRateLimitedServer({ reply: () => says("3"), minuteMs: 400, failureRate: 0 });
  onTestFinished(server.close);
  const model = hostedModel({ name: "m", baseURL: server.url });
  const ask = () => model.complete({ ...REQUEST, messages: [{ role: "user", content: "x".repeat(8000) }] });
  await ask();
  await Promise.all(Array.from({ length: 15 }, ask));
  expect(server.counts).toMatchObject({ replies: 16, rateLimited: 0 });
  expect(server.counts.tokens).toBeGreaterThan(4 * 8000);
});
