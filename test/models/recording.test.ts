import { mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { embeddedModel } from "../../addons/models/embedded/index.js";
import { hostedModel } from "../../addons/models/hosted.js";
import { recorder } from "../../addons/models/recording.js";
import { recordingFetch } from "../../addons/models/recording-fetch.js";
import { runAgent } from "../../addons/production/index.js";

const newPath = () => join(mkdtempSync(join(tmpdir(), "recording-")), "recordings.jsonl");
const completion = {
  choices: [{ message: { role: "assistant", content: "Four." }, finish_reason: "stop" }],
  usage: { prompt_tokens: 9, completion_tokens: 2 },
};
const askOf = (model, question = "Two and two?") => runAgent({ model, instructions: "Be brief.", tools: [] }, question);
const hosted = (files, server, baseURL = "http://127.0.0.1:1/v1") =>
  hostedModel({
    baseURL,
    name: "m",
    apiKey: "sk-very-secret-0123456789",
    fetch: recordingFetch(recorder(files), server),
  });

test("a hosted reply is replayed with its usage, time and revision, and the key is not kept", async () => {
  const path = newPath();
  const server = vi.fn(async () => Response.json(completion));
  const live = await askOf(hosted({ path }, server));
  const replay = await askOf(hosted({ path }, server));
  const entry = JSON.parse(readFileSync(path, "utf8"));
  expect(server).toHaveBeenCalledOnce();
  expect(live.steps[0].recordedAt).toBeUndefined();
  expect(replay).toMatchObject({
    answer: "Four.",
    usage: live.usage,
    steps: [{ ms: entry.ms, recordedAt: entry.revision }],
  });
  expect(readFileSync(path, "utf8")).not.toContain("very-secret");
});

test("another request is not answered from the recording", async () => {
  const path = newPath();
  const server = vi.fn(async () => Response.json(completion));
  await askOf(hosted({ path }, server));
  const run = await askOf(hosted({ path, replayOnly: true }, server), "Two and three?");
  expect(run).toMatchObject({ stop: "model_error", failure: { kind: "not_recorded" } });
  expect(server).toHaveBeenCalledOnce();
});

test("another server's replies are not replayed, and no address is kept", async () => {
  const path = newPath();
  const server = vi.fn(async () => Response.json(completion));
  const isReplayed = [];
  for (const address of ["1/v1", "2/v1", "1/other", "1/v1/?key=new"]) {
    const { steps } = await askOf(hosted({ path }, server, `http://127.0.0.1:${address}`));
    isReplayed.push(steps[0].recordedAt !== undefined);
  }
  expect(isReplayed).toEqual([false, false, false, true]);
  expect(readFileSync(path, "utf8")).not.toContain("127.0.0.1");
  if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("a recording that names no server is replayed for a known provider, or when no server may be asked", async () => {
  const path = newPath();
  const messages = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "Two and two?" },
  ];
  await recorder({ path })({ model: "m", messages }, async () => ({ status: 200, body: JSON.stringify(completion) }));
  const server = vi.fn(async () => Response.json(completion));
  expect((await askOf(hosted({ path }, server, "https://api.groq.com/openai/v1"))).answer).toBe("Four.");
  expect((await askOf(hosted({ path, replayOnly: true }, server))).answer).toBe("Four.");
  expect(server).not.toHaveBeenCalled();
  await askOf(hosted({ path }, server));
  expect(server).toHaveBeenCalledOnce();
});

test("an interrupted reply is not recorded", async () => {
  const path = newPath();
  const cut = { choices: [{ message: { content: "Fo" }, finish_reason: "abort" }] };
  const replies = [Response.json(cut, { headers: { "retry-after": "0" } }), Response.json(completion)];
  await askOf(hosted({ path }, async () => replies.shift()));
  expect((await askOf(hosted({ path, replayOnly: true }, vi.fn()))).answer).toBe("Four.");
});

test("a failure is not recorded", async () => {
  const path = newPath();
  const refused = await askOf(
    hosted({ path }, async () => Response.json({ error: { message: "Bad key" } }, { status: 401 })),
  );
  expect(refused.failure.kind).toBe("auth");
  expect((await askOf(hosted({ path }, async () => Response.json(completion)))).answer).toBe("Four.");
});

test("replies recorded at the same moment are all kept", async () => {
  const path = newPath();
  const record = recorder({ path });
  await Promise.all([1, 2, 3, 4].map((n) => record({ n }, async () => n)));
  const replay = recorder({ path: newPath(), alsoFrom: path, replayOnly: true });
  for (const n of [1, 2, 3, 4]) expect((await replay({ n }, vi.fn())).reply).toBe(n);
});

test("a version 1 recording replays, and a newer one is refused by name", async () => {
  const path = newPath();
  const line = { version: 1, key: "2bfd14f43d17fc7cea24e0917a8879b4", revision: "abc1234", ms: 70, reply: "one" };
  writeFileSync(path, `${JSON.stringify(line)}\n`);
  expect(await recorder({ path })({ n: 1 }, vi.fn())).toEqual({ reply: "one", ms: 70, recordedAt: "abc1234" });
  writeFileSync(path, `${JSON.stringify({ ...line, version: 2 })}\n`);
  await expect(recorder({ path })({ n: 1 }, vi.fn())).rejects.toThrow(/version 2/);
});

test("a notebook's unrecorded request does not start a download unasked", async () => {
  const weights = { name: "big", size: "3.4 GB", isHere: async () => false, path: vi.fn() };
  const run = await askOf(embeddedModel(weights, { record: recorder({ path: newPath() }), mayDownload: false }));
  expect(run.reason).toMatch(/3\.4 GB.*plainloop download.*hosted/);
  expect(weights.path).not.toHaveBeenCalled();
});

test("a key that the server echoes is not kept either", async () => {
  const path = newPath();
  await askOf(hosted({ path }, async () => Response.json({ ...completion, id: "sk-very-secret-0123456789" })));
  expect(readFileSync(path, "utf8")).toContain("[hidden]");
  expect(readFileSync(path, "utf8")).not.toContain("very-secret");
});

test("a turn that needed a repair replays with no server", async () => {
  const path = newPath();
  const error = { code: "output_parse_failed", message: "Could not parse.", failed_generation: "Hmm" };
  const replies = [Response.json({ error }, { status: 400 }), Response.json(completion)];
  await askOf(hosted({ path }, async () => replies.shift()));
  expect(replies).toEqual([]);
  expect((await askOf(hosted({ path, replayOnly: true }, vi.fn()))).answer).toBe("Four.");
});

test("collecting keeps the replies that were used, as they were, and no others", async () => {
  const [old, path] = [newPath(), newPath()];
  for (const n of [1, 2]) await recorder({ path: old })({ n }, async () => n);
  await recorder({ path, alsoFrom: old, collect: true })({ n: 2 }, vi.fn());
  expect(readFileSync(path, "utf8").trim()).toBe(readFileSync(old, "utf8").split("\n")[1]);
});

test("a hosted reply has one recording, whether or not a stream is asked for", async () => {
  const path = newPath();
  const request = { messages: [{ role: "user", content: "Two and two?" }], tools: [], toolChoice: "auto" };
  await hosted({ path }, async () => Response.json(completion)).complete(request);
  const onText = vi.fn();
  const replay = await hosted({ path, replayOnly: true }, vi.fn()).complete({ ...request, onText });
  expect(onText.mock.calls).toEqual([["Four."]]);
  expect(replay).toMatchObject({ usage: { inputTokens: 9 }, recordedAt: expect.any(String) });
});
