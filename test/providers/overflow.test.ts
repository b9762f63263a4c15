import { afterEach, describe, expect, it, vi } from "vitest";
import { hostedModel } from "../../addons/models/hosted.js";
import { completion, fails, says } from "./server.js";
import { REQUEST, SYSTEM, serve, setUp, step, TASK } from "./setup.js";

const LONG = "North 1234.5\n".repeat(300);
const messages = [SYSTEM, TASK, ...step("a", LONG), ...step("b", LONG), ...step("c", LONG)];
const results = ({ body }) => body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);
const tokensOf = ({ body }) => Math.ceil(JSON.stringify(body).length / 4);

/** A server that refuses as llama-server does whatever is over its window. */
function windowOf(n_ctx) {
  return (request) =>
    tokensOf(request) > n_ctx
      ? fails(400, {
          type: "exceed_context_size_error",
          message: "Too long",
          n_ctx,
          n_prompt_tokens: tokensOf(request),
        })
      : says("3");
}

describe("context overflow", () => {
  it.each([
    ["OpenAI's code", fails(400, { code: "context_length_exceeded", message: "Too long.", param: "messages" })],
    ["OpenAI's words", fails(400, { message: "Your input exceeds the context window of this model." })],
    ["Groq's words", fails(400, { message: "Please reduce the length of the messages or completion." })],
    [
      "Gemini's words",
      {
        status: 400,
        body: [
          { error: { message: "The input token count (3300) exceeds the maximum number of tokens allowed (3000)." } },
        ],
      },
    ],
    [
      "OpenRouter's words in a 200",
      {
        body: {
          error: {
            code: 400,
            message: "This endpoint's maximum context length is 3000 tokens. However, you requested about 3300 tokens",
          },
        },
      },
    ],
    [
      "an early llama-server's 500",
      fails(500, { type: "exceed_context_size_error", n_ctx: 3000, n_prompt_tokens: 3300 }),
    ],
    ["a proxy's 413", { status: 413, body: "<h1>Payload Too Large</h1>" }],
    ["an in-process model", fails(400, { type: "in_process", code: "context_length_exceeded", message: "Too long." })],
  ])("shortens old results and goes on, told by %s", async (_, refusal) => {
    const { ask, seen } = await setUp([refusal, says("3")]);
    expect(await ask({ messages })).toMatchObject({ message: { content: "3" }, repairs: ["too_large"] });
    expect(seen[1].body.messages.slice(0, 2)).toEqual([SYSTEM, TASK]);
    expect(results(seen[1])).toEqual([expect.stringContaining("[Shortened"), expect.any(String), LONG]);
  });

  it.each([3000, 2000, 1000, 600])(
    "fits a window of %i tokens at the first try, and cuts no number in two",
    async (size) => {
      const { ask, seen } = await setUp(windowOf(size));
      await ask({ messages });
      expect(seen).toHaveLength(2);
      expect(
        results(seen[1])
          .join("\n")
          .match(/[\d.]*\d[\d.]*/g)
          .filter((number) => number !== "1234.5"),
      ).toEqual([]);
    },
  );

  it("gives up reasoning before any result", async () => {
    const thought = { reasoning: LONG, writtenBy: "m" };
    const { ask, seen } = await setUp(windowOf(3500));
    await ask({ messages: [SYSTEM, TASK, ...step("a", LONG, thought), ...step("b", LONG, thought)] });
    expect(results(seen[1])).toEqual([LONG, LONG]);
    expect(seen[1].body.messages.map((message) => "reasoning" in message).slice(2)).toEqual([
      false,
      false,
      true,
      false,
    ]);
  });

  it("gives up earlier turns whole, and keeps what set the scene and the task, even with a user message after it", async () => {
    const scene = { role: "user", content: "The table has the columns a and b." };
    const earlier = [{ role: "user", content: LONG }, ...step("old", "3"), { role: "assistant", content: "3" }];
    const current = [TASK, ...step("a", LONG), { role: "user", content: "Answer now." }];
    const { ask, seen } = await setUp(windowOf(1500));
    await ask({ messages: [SYSTEM, scene, ...earlier, ...current] });
    expect(seen[1].body.messages).toEqual([SYSTEM, scene, ...current]);
  });

  it("is an error, with no second try, when only the instructions and the task are left", async () => {
    const { ask, seen } = await setUp(windowOf(10));
    await expect(ask()).rejects.toMatchObject({ kind: "context_overflow" });
    expect(seen).toHaveLength(1);
  });

  it("is tried a bounded number of times, each with a smaller request", async () => {
    const { ask, seen } = await setUp([fails(400, { code: "context_length_exceeded" })]);
    await expect(ask({ messages })).rejects.toMatchObject({ kind: "context_overflow" });
    const sizes = seen.map(tokensOf);
    expect(sizes).toEqual([...new Set(sizes)].sort((a, b) => b - a));
    expect(sizes).toHaveLength(5);
  });
});

describe("a limit that counts the output cap", () => {
  const tooLarge = (status, requested, limit = "(TPM): Limit 8000") =>
    fails(
      status,
      { code: "rate_limit_exceeded", message: `Request too large ${limit}, Requested ${requested}` },
      { "retry-after": "1" },
    );

  it.each([
    ["Groq's 413", tooLarge(413, 9000), 2600],
    ["OpenAI's 429", tooLarge(429, 9000), 2600],
    ["the output limit", tooLarge(429, 4000, "(OTPM): Limit 2000"), 1900],
    [
      "vLLM's window",
      fails(400, {
        message:
          "This model's maximum context length is 6000 tokens. However, you requested 7000 tokens (3000 in the messages, 4000 in the completion).",
      }),
      2700,
    ],
  ])("lowers the cap before it touches the history: %s", async (_, refusal, cap) => {
    const { ask, seen } = await setUp([refusal, says("3")], { settings: { max_completion_tokens: 4000 } });
    await ask({ messages });
    expect(seen[1].body).toEqual({ ...seen[0].body, max_completion_tokens: cap });
  });

  it("trims the history too when the smallest cap is not enough", async () => {
    const { ask, seen } = await setUp([tooLarge(413, 10_000), says("3")], {
      settings: { max_completion_tokens: 1024 },
    });
    await ask({ messages });
    expect(seen[1].body.max_completion_tokens).toBe(256);
    expect(results(seen[1])[0]).toContain("[Shortened");
  });

  it("keeps to the limit at the next step, and gives a short request its whole cap again", async () => {
    const limited = (request) => {
      const requested = tokensOf(request) + request.body.max_completion_tokens;
      if (requested > 8000) return tooLarge(413, requested);
      return completion({ content: "3" }, "stop", { prompt_tokens: tokensOf(request) });
    };
    const { ask, seen } = await setUp(limited, { settings: { max_completion_tokens: 6000 } });
    await ask({ messages });
    expect((await ask({ messages: [...messages, ...step("d", LONG)] })).repairs).toBeUndefined();
    await ask();
    expect(seen.map(({ body }) => body.max_completion_tokens === 6000)).toEqual([true, false, false, true]);
  });

  it("remembers a limit on output", async () => {
    const refusal = tooLarge(429, 4000, "(OTPM): Limit 2000");
    const { ask, seen } = await setUp([refusal, says("3")], { settings: { max_completion_tokens: 4000 } });
    await ask();
    await ask();
    expect(seen.map(({ body }) => body.max_completion_tokens)).toEqual([4000, 1900, 1900]);
  });

  it("sets a cap where the provider's own default was too large", async () => {
    const { ask, seen } = await setUp([tooLarge(413, 66_000), says("3")]);
    await ask();
    expect(seen[1].body).toEqual({ ...seen[0].body, max_completion_tokens: 1024 });
  });
});

describe("Ollama, which drops messages in silence", () => {
  afterEach(() => vi.unstubAllEnvs());

  async function ollama(window, answers = [says("3")]) {
    vi.stubEnv("OLLAMA_CONTEXT_LENGTH", window);
    const { url, seen } = await serve(answers);
    return { seen, model: hostedModel({ provider: "ollama", name: "qwen3", baseURL: url }) };
  }

  it("is sent a history that fits its window", async () => {
    const { model, seen } = await ollama("2048");
    await model.complete({ ...REQUEST, messages });
    expect(tokensOf(seen[0])).toBeLessThan(2048);
    expect(seen[0].body.messages.slice(0, 2)).toEqual([SYSTEM, TASK]);
  });

  it("has room for the whole reply, with a tokenizer that takes a token for each digit", async () => {
    const { model, seen } = await ollama("4096");
    await model.complete({ ...REQUEST, messages: [SYSTEM, TASK, ...step("a", "1234567,".repeat(480))] });
    const digits = JSON.stringify(seen[0].body.messages).match(/[\d,]/g).length;
    expect(seen[0].body.max_tokens).toBe(1024);
    expect(digits).toBeLessThan(4096 - 1024);
    expect(digits).toBeGreaterThan(2000);
  });

  it("is sent less once its own count shows that the estimate was low", async () => {
    const counts = (request) => completion({ content: "3" }, "stop", { prompt_tokens: 2 * tokensOf(request) });
    const { model, seen } = await ollama("4096", counts);
    const prose = (words) => ({ ...REQUEST, messages: [SYSTEM, TASK, ...step("a", "word ".repeat(words))] });
    await model.complete(prose(400));
    await model.complete(prose(1800));
    expect(2 * tokensOf(seen[1])).toBeLessThanOrEqual(4096 - 1024);
  });

  it.each([
    [undefined, "http://127.0.0.1:11434/v1"],
    ["0.0.0.0", "http://127.0.0.1:11434/v1"],
    [":8080", "http://127.0.0.1:8080/v1"],
    ['"box.invalid"', "http://box.invalid:11434/v1"],
    ["[::1]", "http://[::1]:11434/v1"],
    ["box.invalid:80/ollama/", "http://box.invalid/ollama/v1"],
    ["https://box.invalid/", "https://box.invalid/v1"],
  ])("is found through OLLAMA_HOST=%s", (host, address) => {
    vi.stubEnv("OLLAMA_HOST", host);
    expect(hostedModel({ provider: "ollama", name: "qwen3" }).client.baseURL).toBe(address);
  });

  it("is no longer told not to think, if it is too old to know that setting", async () => {
    const { model, seen } = await ollama(undefined, [
      fails(400, { message: "invalid reasoning value: 'none'" }),
      says("3"),
    ]);
    await model.complete(REQUEST);
    expect(seen.map(({ body }) => body.reasoning_effort)).toEqual(["none", undefined]);
  });

  it("is not sent a task that cannot fit, and the user is told what to set", async () => {
    const { model, seen } = await ollama("4096");
    const huge = [{ role: "user", content: LONG.repeat(5) }];
    await expect(model.complete({ ...REQUEST, messages: huge })).rejects.toThrow(/4096 tokens.*OLLAMA_CONTEXT_LENGTH/);
    expect(seen).toEqual([]);
  });

  const long = { ...REQUEST, messages: [{ role: "user", content: LONG.repeat(5) }] };
  const loaded = (context_length) => (request) =>
    request.url === "/api/ps"
      ? {
          body: {
            models: [
              { name: "other:latest", context_length: 9e9 },
              { name: "qwen3:latest", context_length },
            ],
          },
        }
      : says("3");

  it("is asked for its window, once, when a request is over the least that it may have", async () => {
    const { model, seen } = await ollama(undefined, loaded(32_768));
    for (const request of [REQUEST, long, long]) await model.complete(request);
    const chat = "/v1/chat/completions";
    expect(seen.map(({ url }) => url)).toEqual([chat, "/api/generate", "/api/ps", chat, chat]);
  });

  it.each([
    ["says so", loaded(4096)],
    ["is too old to say", loaded(undefined)],
    ["does not answer", [fails(500, {})]],
  ])("has the least window when it %s", async (_, answers) => {
    const { model } = await ollama(undefined, answers);
    await expect(model.complete(long)).rejects.toThrow(/4096 tokens/);
  });

  it("has no window to keep to for a cloud model", async () => {
    const { url, seen } = await serve([says("3")]);
    await hostedModel({ provider: "ollama", name: "gpt-oss:120b-cloud", baseURL: url }).complete(long);
    expect(seen.map(({ body }) => body.messages)).toEqual([long.messages]);
  });

  it("is kept from calling tools by being shown none", async () => {
    const { model, seen } = await ollama(undefined);
    await model.complete({ ...REQUEST, toolChoice: "none" });
    expect(seen[0].body).toEqual({
      model: "qwen3",
      messages: [SYSTEM, TASK],
      max_tokens: 1024,
      temperature: 0,
      reasoning_effort: "none",
    });
  });
});
