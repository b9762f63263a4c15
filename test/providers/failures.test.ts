import { describe, expect, it } from "vitest";
import { hostedModel } from "../../addons/models/hosted.js";
import { scriptedModel } from "../../addons/models/scripted.js";
import { runAgent } from "../../addons/production/run-agent.js";
import { ModelError } from "../../lib/types.js";
import { completion, fails, says, startServer } from "./server.js";
import { REQUEST, setUp } from "./setup.js";

const SOON = { "retry-after-ms": "1" };

function gemini(quotaId, retryDelay) {
  const details = [{ violations: [{ quotaId }] }, { retryDelay }];
  const error = { code: 429, status: "RESOURCE_EXHAUSTED", message: "Check your plan and billing details.", details };
  return { status: 429, body: [{ error }] };
}

function groq(limit, wait, headers = {}) {
  const message = `Rate limit reached (${limit}): Limit 8000, Used 7000, Requested 2000. Please try again in ${wait}.`;
  return fails(429, { message, type: "tokens", code: "rate_limit_exceeded" }, headers);
}

describe("a passing failure", () => {
  it.each([
    ["a 500", fails(500, { message: "Oops" }, SOON)],
    ["a gateway's web page", { status: 502, headers: SOON, body: "<html>Bad Gateway</html>" }],
    ["a time-out", fails(408, { code: 408 }, SOON)],
    ["Groq's 498", fails(498, { code: "capacity_exceeded" }, SOON)],
    ["OpenAI's slow_down", fails(429, { code: "slow_down" }, SOON)],
    ["a 402 that names a wait", fails(402, { code: 402 }, { "retry-after": "0" })],
    ["an error inside a 200", { headers: SOON, body: { error: { code: 502, message: "Upstream failed" } } }],
    ["null choices", { headers: SOON, body: { choices: null } }],
    ["no choices", { headers: SOON, body: { choices: [] } }],
    ["the finish reason error", { headers: SOON, ...completion({ content: "It is" }, "error") }],
    ["a web page as a 200", { headers: SOON, body: "<html>Welcome</html>" }],
    ["an empty 200", { headers: SOON, body: "" }],
    ["broken JSON", { headers: SOON, body: '{"choices": [' }],
    ["a dropped connection", (response) => response.destroy()],
    ["a connection cut in mid-body", (response) => response.write('{"choi', () => response.destroy())],
  ])("is retried by the client, unchanged: %s", async (_, failure) => {
    const { ask, seen } = await setUp([failure, says("3")]);
    const reply = await ask();
    expect([reply.message.content, reply.repairs]).toEqual(["3", undefined]);
    expect(seen.map(({ body }) => body)).toEqual([seen[0].body, seen[0].body]);
  });

  it.each([
    ["retry-after", groq("TPM", "9s", { "retry-after": "0.2" })],
    ["the message", groq("TPM", "200ms")],
    ["Gemini's details", gemini("RequestsPerMinute", "0.2s")],
    ["a daily limit that is about to lift", groq("TPD", "0.2s")],
  ])("is waited out for as long as %s says, and the wait is not the model's time", async (_, failure) => {
    const { ask, seen } = await setUp([failure, says("3")]);
    const started = performance.now();
    const { ms } = await ask();
    expect(seen[1].at - seen[0].at).toBeGreaterThanOrEqual(200);
    expect(ms).toBeLessThanOrEqual(performance.now() - started - 200);
  });

  it.each([
    ["unreachable", fails(503, { message: "Down" }, SOON), 5],
    ["rate_limit", groq("TPM", "1ms"), 7],
  ])("ends as %s when it does not pass", async (kind, failure, requests) => {
    const { ask, seen } = await setUp([failure]);
    await expect(ask()).rejects.toMatchObject({ name: "ModelError", kind });
    expect(seen).toHaveLength(requests);
  });

  it("is retried for a notebook that uses the client directly", async () => {
    const { model } = await setUp([{ headers: SOON, body: { choices: null } }, says("3")]);
    const { choices } = await model.client.chat.completions.create({ model: "m", messages: REQUEST.messages });
    expect(choices[0].message.content).toBe("3");
  });
});

describe("a lasting failure", () => {
  it.each([
    ["a bad key", fails(401, { code: "invalid_api_key", message: "Invalid API Key" }), "auth"],
    ["a bad key inside a 200", { body: { error: { code: 401, message: "No auth" } } }, "auth"],
    ["Gemini's bad key", fails(400, { message: "Not valid", details: [{ reason: "API_KEY_INVALID" }] }), "auth"],
    ["a forbidden model", fails(403, { message: "No access" }), "blocked"],
    ["Groq's blocked model", fails(403, { code: "model_permission_blocked_project" }), "blocked"],
    ["Groq's spend limit", fails(400, { type: "invalid_request_error", code: "blocked_api_access" }), "blocked"],
    [
      "Gemini's bad key, with no details",
      { status: 400, body: [{ error: { code: 400, message: "Please pass a valid API key" } }] },
      "auth",
    ],
    ["a retired model", fails(400, { code: "model_decommissioned" }), "unknown_model"],
    ["a router's unknown model", fails(400, { code: 400, message: "x/y is not a valid model ID" }), "unknown_model"],
    ["a flagged question", fails(403, { code: 403, message: "Input was flagged by moderation" }), "content_filter"],
    ["spent credit, by type", fails(429, { type: "insufficient_quota", code: "credit_balance_exhausted" }), "quota"],
    ["spent credit, by code", fails(429, { code: "insufficient_quota" }), "quota"],
    ["a bare 402", fails(402, { code: 402, message: "Insufficient credits" }), "quota"],
    ["Gemini's daily limit with its short delay", gemini("RequestsPerDayPerProject", "3s"), "quota"],
    ["a wait of an hour", fails(429, {}, { "retry-after": "3600" }), "quota"],
    ["a wait until a far date", fails(429, {}, { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }), "quota"],
    ["an outage of an hour", fails(503, {}, { "retry-after": "3600" }), "unreachable"],
    ["an unknown model", fails(404, "model 'x' not found"), "unknown_model"],
    [
      "a history that the server cannot parse",
      fails(500, { message: "Failed to parse tool call arguments" }),
      "bad_request",
    ],
    ["llama-server without templates", fails(500, { message: "tools param requires --jinja flag" }), "bad_request"],
  ])("is not retried: %s", async (_, failure, kind) => {
    const { ask, seen } = await setUp([failure, says("3")]);
    await expect(ask()).rejects.toMatchObject({ name: "ModelError", kind });
    expect(seen).toHaveLength(1);
  });

  it("gives the wait of a daily quota, read in minutes and seconds", async () => {
    const { run } = await setUp([groq("TPD", "9m38.016s")]);
    const { stop, failure, reason } = await run();
    expect([stop, failure]).toEqual(["model_error", { kind: "quota", retryAfterMs: 578_016 }]);
    expect(reason).toMatch(/^m: The quota is used up\. Try again in 10 min\./);
  });

  it("is one short line with no terminal codes, whatever the server said", async () => {
    const { ask } = await setUp([fails(400, { message: `Bad\n\u001b[2Jrequest ${"x".repeat(5000)}` })]);
    await expect(ask()).rejects.toThrow(/^m: The server refused the request\. \(Bad \P{Cc}{1,250}\)$/u);
  });

  it("quotes the upstream provider's words when a router passes them on", async () => {
    const metadata = { provider_name: "Acme", raw: "top_k is not allowed" };
    const { ask } = await setUp([fails(400, { code: 400, message: "Provider returned error", metadata })]);
    await expect(ask()).rejects.toThrow("Provider returned error: top_k is not allowed");
  });

  it("names the address when nothing listens there", async () => {
    const { url, close } = await startServer([]);
    await close();
    await expect(hostedModel({ name: "m", baseURL: url }).complete(REQUEST)).rejects.toMatchObject({
      kind: "unreachable",
      message: expect.stringContaining(new URL(url).origin),
    });
  });

  it("keeps the kind and words of an in-process model", async () => {
    let requests = 0;
    const model = scriptedModel(() => {
      requests++;
      throw new ModelError("not_recorded", "No recording: the context length changed.");
    });
    const error = await model.complete(REQUEST).catch((thrown) => thrown);
    expect([error.kind, error.message, requests]).toEqual([
      "not_recorded",
      "No recording: the context length changed.",
      1,
    ]);
  });
});

describe("the caller's signal", () => {
  it("ends a long wait, after which nothing more is sent", async () => {
    const caller = new AbortController();
    const { model, seen } = await setUp([groq("TPM", "60s")], { onStatus: () => caller.abort() });
    const run = await runAgent({ model, instructions: "", tools: [] }, "Go", { signal: caller.signal });
    expect([run.stop, seen.length]).toEqual(["aborted", 1]);
  });

  it("ends a stalled body and closes its connection", async () => {
    const caller = new AbortController();
    let closed: Promise<unknown>;
    const { ask } = await setUp([
      (response) => {
        closed = new Promise((resolve) => response.on("close", resolve));
        response.write('{"choi', () => caller.abort(new Error("Time is up.")));
      },
    ]);
    await expect(ask({}, caller.signal)).rejects.toThrow("Time is up.");
    await closed;
  });
});
