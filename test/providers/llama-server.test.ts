import { type ChildProcess, execFile, spawn } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { createModel } from "../../addons/models/model.js";
import { startServer } from "./server.js";
import { REQUEST, step, TASK } from "./setup.js";

const { LLAMA_SERVER, LLAMA_SERVER_GGUF } = process.env;
const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const TEMPLATE = fileURLToPath(new URL("fixtures/chatml-tools.jinja", import.meta.url));
const KEY = "made-up-key-0123456789";
const WINDOW = 4096;
const QUESTION = { id: "total", table: "stock.csv", question: "What is the total of units?", answer: 60 };

// Opt-in: see notes/providers.md. It checks the exchange with a real server, not how clever a tiny model is.
describe.skipIf(!LLAMA_SERVER || !LLAMA_SERVER_GGUF)("llama-server", { timeout: 600_000 }, () => {
  let [baseURL, folder] = ["", ""];
  let server: ChildProcess;

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), "plainloop-llama-"));
    await writeFile(join(folder, "stock.csv"), "item,units\nlamp,10\ndesk,30\nchair,20\n");
    await writeFile(join(folder, "questions.jsonl"), JSON.stringify(QUESTION));

    const freePort = await startServer([]);
    await freePort.close();
    baseURL = freePort.url;
    const flags = `--host 127.0.0.1 --port ${new URL(baseURL).port} --api-key ${KEY} --jinja -c ${WINDOW} -np 1 --temp 0 -n 120`;
    const files = ["--model", String(LLAMA_SERVER_GGUF), "--chat-template-file", TEMPLATE];
    server = spawn(String(LLAMA_SERVER), [...files, ...flags.split(" ")], { stdio: "ignore" });
    await vi.waitFor(async () => expect((await fetch(`${baseURL}/health`)).ok).toBe(true), {
      timeout: 100_000,
      interval: 200,
    });
  }, 120_000);

  afterAll(async () => {
    server?.kill();
    await rm(folder, { recursive: true, force: true });
  });

  function plainloop(args: string[], key = KEY) {
    const flags = ["--base-url", baseURL, "--model", "local", "--max-steps", "2", "--deadline", "300", "--json"];
    const options = { cwd: folder, env: { ...process.env, PLAINLOOP_API_KEY: key } };
    return new Promise<string>((resolve) => {
      execFile(process.execPath, [CLI, ...args, ...flags], options, (_, stdout) => resolve(stdout));
    }).then(JSON.parse);
  }

  it("answers `ask` through a native tool call", async () => {
    const { stop, steps, usage } = await plainloop(["ask", "stock.csv", QUESTION.question]);
    expect(["answered", "max_steps"]).toContain(stop);
    expect(steps[0].calls[0]).toMatchObject({ tool: expect.any(String), args: expect.any(Object) });
    expect(steps.length).toBeGreaterThan(1);
    expect(usage.inputTokens).toBeGreaterThan(500);
  });

  it("takes a question through `eval` to a grade", async () => {
    const { total, correct, wrong, declined, errors } = await plainloop(["eval", "questions.jsonl", "--out", "out"]);
    expect({ total, graded: correct + wrong + declined, errors }).toEqual({ total: 1, graded: 1, errors: 0 });
    expect(await readFile(join(folder, "out", "results.csv"), "utf8")).not.toContain(KEY);
  });

  it("refuses a wrong key, which is reported as that", async () => {
    const { error } = await plainloop(["ask", "stock.csv", QUESTION.question], "wrong-key");
    expect(error.message).toContain("The API key is missing or was refused.");
  });

  it("refuses a history over its window, and takes the trimmed one", async () => {
    const messages = [TASK, ...step("a", "1 ".repeat(WINDOW)), ...step("b", "3")];
    const model = createModel({
      name: "m",
      provider: "llama.cpp",
      id: "m",
      settings: { max_tokens: 2 },
      baseURL,
      apiKey: KEY,
    });
    const { repairs, usage } = await model.complete({ ...REQUEST, messages, toolChoice: "none" });
    expect(repairs?.[0]).toBe("too_large");
    expect(usage.outputTokens).toBeGreaterThan(0);
  });
});
