import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { limitsFor } from "../../addons/analyst/stages.js";
import { chooseModel, readEnvFile } from "../../addons/models/choose.js";
import { courseModel } from "../../course.js";

const folder = mkdtempSync(join(tmpdir(), "choose-"));
const nameOf = async (choice) => (await chooseModel({ envFile: join(folder, "absent"), ...choice })).name;

beforeEach(() => vi.stubEnv("GROQ_API_KEY", undefined));
afterEach(() => vi.unstubAllEnvs());

test("with no key, the embedded model answers", async () => {
  const hash = createHash("sha256").update(readFileSync("training/adapter.gguf")).digest("hex");
  expect(await nameOf({})).toBe(`SmolLM2-1.7B-Instruct-Q8_0+${hash.slice(0, 8)}`);
  expect(statSync("training/adapter.gguf").size).toBeLessThan(20e6);
});

test("the base weights have no adapter in their name, and no threshold", async () => {
  const { name, minConfidence } = await chooseModel({ model: "embedded:base" });
  expect([name, minConfidence]).toEqual(["SmolLM2-1.7B-Instruct-Q8_0", undefined]);
  expect((await chooseModel({ model: "embedded" })).minConfidence).toBeGreaterThan(0);
});

test("a Groq key in .env picks Groq, unless a model is named", async () => {
  const envFile = join(folder, ".env");
  writeFileSync(envFile, "GROQ_API_KEY=gsk_test\n");
  expect(await nameOf({ envFile })).toBe("groq:openai/gpt-oss-120b");
  expect(await nameOf({ envFile, model: "embedded:360M" })).toBe("SmolLM2-360M-Instruct-Q8_0");
});

test("a key that alone chooses the provider is announced", async () => {
  vi.stubEnv("GROQ_API_KEY", "gsk_test");
  const onStatus = vi.fn();
  await nameOf({ model: "groq:m", onStatus });
  expect(onStatus).not.toHaveBeenCalled();
  await nameOf({ onStatus });
  expect(onStatus).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/api\.groq\.com.*--model embedded/));

  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  await nameOf({});
  expect(warn.mock.calls).toEqual(onStatus.mock.calls);
  warn.mockRestore();
});

test("an edited .env is read again, and never replaces a variable that was set elsewhere", async () => {
  const envFile = join(folder, "edited.env");
  const keyWith = async (text) => {
    writeFileSync(envFile, text);
    await readEnvFile(envFile);
    return process.env.GROQ_API_KEY;
  };
  for (const key of ["", "wrong", "right"]) expect(await keyWith(`GROQ_API_KEY=${key}`)).toBe(key);
  expect(await keyWith("")).toBeUndefined();
  await keyWith("GROQ_API_KEY=right");
  vi.stubEnv("GROQ_API_KEY", "mine");
  expect(await keyWith("GROQ_API_KEY=other")).toBe("mine");
});

test("a model file is not held to SmolLM2's limits", async () => {
  writeFileSync(join(folder, "own.gguf"), "");
  const limitsOf = async (name) => {
    const model = await chooseModel({ model: name, envFile: join(folder, "absent") });
    return { ...limitsFor({ model }), ...model.settings };
  };
  const shared = { deadlineMs: 600_000, temperature: 0 };
  expect(await limitsOf(join(folder, "own.gguf"))).toEqual({ ...shared, maxSteps: 8, max_tokens: 1024 });
  expect(await limitsOf("embedded:base")).toEqual({ ...shared, maxSteps: 4, max_tokens: 200 });
});

test("the notebooks keep the embedded model whatever keys are set", async () => {
  vi.stubEnv("GROQ_API_KEY", "gsk_test");
  expect((await courseModel()).provider).toBe("embedded");
});

test("files, hub names and servers", async () => {
  writeFileSync(join(folder, "mine.gguf"), "");
  expect(await nameOf({ model: join(folder, "mine.gguf") })).toBe("mine");
  expect(await nameOf({ model: "someone/Some-GGUF:Q4_K_M" })).toBe("hf:someone/Some-GGUF:Q4_K_M");
  expect(await nameOf({ model: "ollama:qwen3:4b" })).toBe("ollama:qwen3:4b");
  expect(await nameOf({ model: "embedded", baseURL: "http://127.0.0.1:1/v1" })).toBe("embedded");
});

test.each([
  [{ model: "gpt-9" }, /Unknown model "gpt-9".*groq:NAME/],
  [{ model: "openai/gpt-oss-120b" }, /groq:openai\/gpt-oss-120b or hf:/],
  [{ model: "absent.gguf" }, /no model file/],
  [{ model: "groq:x" }, /GROQ_API_KEY/],
  [{ baseURL: "http://127.0.0.1:1/v1" }, /needs --model/],
])("%j is refused", async (choice, message) => {
  await expect(nameOf(choice)).rejects.toThrow(message);
});
