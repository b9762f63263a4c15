import { inspect } from "node:util";
import { afterEach, describe, expect, it, vi } from "vitest";
import { hostedModel } from "../../addons/models/hosted.js";
import { fails, says } from "./server.js";
import { REQUEST, serve, setUp } from "./setup.js";

const KEY = "made-up/key-0123456789";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe("a provider", () => {
  it.each([
    [
      "groq",
      "GROQ_API_KEY",
      "https://api.groq.com/openai/v1",
      { max_completion_tokens: 1024, reasoning_effort: "low" },
    ],
    ["openai", "OPENAI_API_KEY", "https://api.openai.com/v1", {}],
  ])("%s gets the key in %s, at its own address", async (provider, variable, baseURL, settings) => {
    vi.stubEnv(variable, `${KEY}\n`);
    vi.stubEnv("OPENAI_BASE_URL", "http://elsewhere.invalid");
    const fetch = vi.fn(async () => Response.json(says("3").body));
    const model = hostedModel({ provider, name: "openai/gpt-oss-120b", fetch });
    await model.complete(REQUEST);
    expect(fetch.mock.calls).toMatchObject([
      [`${baseURL}/chat/completions`, { headers: { authorization: `Bearer ${KEY}` } }],
    ]);
    expect([model.name, model.settings]).toEqual([`${provider}:openai/gpt-oss-120b`, settings]);
  });

  it("names the variable when its key is missing", () => {
    vi.stubEnv("GROQ_API_KEY", " ");
    expect(() => hostedModel({ provider: "groq", name: "m" })).toThrow(/^Set GROQ_API_KEY/);
  });
});

describe("any other server", () => {
  it.each([
    [undefined, undefined],
    [KEY, `Bearer ${KEY}`],
  ])("gets PLAINLOOP_API_KEY (%s) and nothing meant for a provider", async (key, authorization) => {
    for (const name of ["GROQ_API_KEY", "OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"]) {
      vi.stubEnv(name, "private");
    }
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-team: private");
    vi.stubEnv("PLAINLOOP_API_KEY", key);
    const { url, seen } = await serve([says("3")]);
    await hostedModel({ provider: "groq", name: "m", baseURL: url }).complete(REQUEST);
    expect(seen[0].headers.authorization).toBe(authorization);
    expect(JSON.stringify(seen)).not.toContain("private");
  });

  it("cannot redirect a request elsewhere", async () => {
    const elsewhere = await serve([says("3")]);
    const redirect = { status: 307, headers: { location: `${elsewhere.url}/chat/completions` }, body: "" };
    const { ask } = await setUp([redirect], { apiKey: KEY });
    await expect(ask()).rejects.toMatchObject({ kind: "unknown_model", message: expect.stringContaining("redirects") });
    expect(elsewhere.seen).toEqual([]);
  });

  it.each(["/", "/chat/completions"])("is found when its base URL ends in %s", async (ending) => {
    const { url, seen } = await serve([says("3")]);
    await hostedModel({ name: "m", baseURL: url + ending }).complete(REQUEST);
    expect(seen[0].url).toBe("/v1/chat/completions");
  });

  it.each(["localhost:8080", "", `ftp://me:${KEY}@m.invalid`])("is refused at once with the base URL %j", (baseURL) => {
    expect(() => hostedModel({ name: "m", baseURL })).toThrow(/^The base URL must be a web address, such as \S+$/);
  });
});

describe("a key", () => {
  it.each([
    ["an error", fails(401, { message: `Incorrect API key provided: ${KEY}` })],
    ["an error, where the quotation is cut", fails(400, { message: `${"x".repeat(225)}${KEY}` })],
    ["a web page", { status: 400, body: `<p>Bearer ${KEY}</p>` }],
    ["an answer", says(`Your key is ${KEY}`)],
    ["escaped JSON", { body: JSON.stringify(says(KEY).body).replace("/", "\\/") }],
  ])("stays out of the run when the server echoes it in %s", async (_, echo) => {
    const { run } = await setUp([echo], { apiKey: KEY });
    const saved = JSON.stringify(await run());
    expect(saved).toContain("[hidden]");
    expect(saved).not.toContain("made-up");
  });

  it("that is only a placeholder word does not alter an answer", async () => {
    const { ask } = await setUp([says("I did not find anything.")], { apiKey: "anything" });
    expect((await ask()).message.content).toBe("I did not find anything.");
  });

  it("is not in a printed model, and the client logs nothing", async () => {
    vi.stubEnv("OPENAI_LOG", "debug");
    const logs = [vi.spyOn(console, "debug"), vi.spyOn(console, "info")];
    const { model, ask } = await setUp([says("3")], { apiKey: KEY });
    await ask();
    expect(inspect(model, { depth: 6 })).not.toContain(KEY);
    expect(logs.flatMap((log) => log.mock.calls)).toEqual([]);
  });

  it("with a line break in it is refused without being shown", () => {
    const make = () => hostedModel({ name: "m", baseURL: "http://m.invalid", apiKey: "made-up\nkey" });
    expect(make).toThrow(/^The API key holds a line break or another character that no key has\.$/);
  });

  it("in the base URL reaches the server and nothing else", async () => {
    vi.stubEnv("PLAINLOOP_API_KEY", undefined);
    const { url, seen } = await serve((request) => fails(401, `${request.url} ${request.headers.authorization} p@ss`));
    const model = hostedModel({ name: "m", baseURL: `${url.replace("//", "//me:p%40ss@")}?api-version=1&key=hush` });
    const error = await model.complete(REQUEST).catch((thrown) => thrown);
    expect(seen[0].url).toBe("/v1/chat/completions?api-version=1&key=hush");
    expect(seen[0].headers.authorization).toBe(`Basic ${btoa("me:p@ss")}`);
    expect(error.kind).toBe("auth");
    expect(inspect([error, model], { depth: 6 })).not.toMatch(new RegExp(`hush|p@ss|p%40ss|${btoa("me:p@ss")}`));
  });
});
