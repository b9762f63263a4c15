/**
 * The loop's own cost beside Vercel's AI SDK: time per step, time to the first streamed text, and time to import.
 * Build first.
 *
 *   npx tsx scripts/bench-loop.ts
 *
 * Both run the same conversation against one loopback server that answers at once. Bare `fetch` runs it too,
 * and what a library takes beyond that is its overhead.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { cpus, loadavg } from "node:os";
import { json } from "node:stream/consumers";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { z } from "zod";
import { defineTool, hostedModel, runAgent, toolSchema } from "../dist/index.js";

const STEPS = 8;
const WARM_UP_ROUNDS = 30;
const ROUNDS = 200;
const IMPORT_ROUNDS = 15;
const ROOT = new URL("..", import.meta.url);

const INSTRUCTIONS = "Add with the tool.";
const QUESTION = "Count up.";
/** Only a client that ran every call and sent back every result is given this answer. */
const ANSWER = "1,2,3,4,5,6,7";

/** Set by each streaming round. The server sends the rest of its answer only once the first text has been shown. */
let firstTextShown: Promise<unknown>;

async function streamAnswer(response: ServerResponse): Promise<void> {
  const send = (delta: object, finish_reason: string | null = null): boolean =>
    response.write(`data: ${JSON.stringify({ id: "bench", choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
  response.setHeader("content-type", "text/event-stream");
  send({ role: "assistant", content: ANSWER.slice(0, 1) });
  await firstTextShown;
  send({ content: ANSWER.slice(1) });
  send({}, "stop");
  response.end("data: [DONE]\n\n");
}

const server = createServer(async (request, response) => {
  const { messages, stream } = (await json(request)) as {
    messages: { role: string; content: string }[];
    stream?: true;
  };
  if (stream) return streamAnswer(response);
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  const call = { name: "add", arguments: JSON.stringify({ a: results.length, b: 1 }) };
  const done = results.length === STEPS - 1;
  const message = done
    ? { role: "assistant", content: results.join(",") }
    : {
        role: "assistant",
        content: null,
        tool_calls: [{ id: `call_${results.length}`, type: "function", function: call }],
      };
  const choices = [{ index: 0, message, finish_reason: done ? "stop" : "tool_calls" }];
  const usage = { prompt_tokens: 50, completion_tokens: 10, total_tokens: 60 };
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ id: "bench", object: "chat.completion", created: 0, model: "bench", choices, usage }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

const parameters = z.object({ a: z.number(), b: z.number() });
const sum = ({ a, b }: z.infer<typeof parameters>): number => a + b;
const add = defineTool({ name: "add", description: "Adds.", parameters, run: sum });
const agent = {
  model: hostedModel({ baseURL: baseUrl, name: "bench", apiKey: "none" }),
  instructions: INSTRUCTIONS,
  tools: [add],
};
const sdkCall = {
  model: createOpenAICompatible({ name: "bench", baseURL: baseUrl })("bench"),
  system: INSTRUCTIONS,
  prompt: QUESTION,
  tools: { add: tool({ description: "Adds.", inputSchema: parameters, execute: sum }) },
  stopWhen: stepCountIs(STEPS),
};
const wireTools = [toolSchema(add)];

async function bareFetch(): Promise<string> {
  const messages: object[] = [
    { role: "system", content: INSTRUCTIONS },
    { role: "user", content: QUESTION },
  ];
  while (true) {
    const body = JSON.stringify({ model: "bench", messages, tools: wireTools });
    const response = await fetch(`${baseUrl}/chat/completions`, { method: "POST", body });
    const { message } = JSON.parse(await response.text()).choices[0];
    const call = message.tool_calls?.[0];
    if (!call) return message.content;
    messages.push(message, {
      role: "tool",
      tool_call_id: call.id,
      content: `${sum(JSON.parse(call.function.arguments))}`,
    });
  }
}

function perStep(converse: () => Promise<string>): () => Promise<number> {
  return async () => {
    const started = performance.now();
    const answer = await converse();
    const ms = performance.now() - started;
    assert.equal(answer, ANSWER);
    return ms / STEPS;
  };
}

async function bareStream(onText: (text: string) => void): Promise<void> {
  const body = JSON.stringify({
    model: "bench",
    messages: [{ role: "user", content: QUESTION }],
    tools: wireTools,
    stream: true,
  });
  const response = await fetch(`${baseUrl}/chat/completions`, { method: "POST", body });
  for await (const bytes of response.body as unknown as AsyncIterable<Uint8Array>) {
    for (const [data] of Buffer.from(bytes)
      .toString()
      .matchAll(/\{.*\}/g))
      onText(JSON.parse(data).choices[0].delta.content ?? "");
  }
}

function untilFirstText(stream: (onText: (text: string) => void) => Promise<unknown>): () => Promise<number> {
  return async () => {
    let [answer, shown] = ["", (_at: number): void => {}];
    const shownAt = new Promise<number>((resolve) => {
      shown = resolve;
    });
    firstTextShown = shownAt;
    const started = performance.now();
    await stream((text) => {
      shown(performance.now());
      answer += text;
    });
    assert.equal(answer, ANSWER);
    return (await shownAt) - started;
  };
}

/** In a new process each time, with all that a program needs for one run with a tool. */
function importing(...modules: string[]): () => Promise<number> {
  const imports = modules.map((name) => `await import(${JSON.stringify(name)});`).join(" ");
  const code = `const started = performance.now(); ${imports} console.log(performance.now() - started);`;
  return async () => Number(execFileSync(process.execPath, ["--input-type=module", "-e", code], { cwd: ROOT }));
}

/** The contestants take turns, in a rotating order, so that a busy moment falls on all of them. */
async function medians<Name extends string>(
  contestants: Record<Name, () => Promise<number>>,
  warmUp: number,
  rounds: number,
): Promise<Record<Name, number>> {
  const lanes = (Object.keys(contestants) as Name[]).map((name) => ({ name, times: [] as number[] }));
  for (let round = 0; round < warmUp + rounds; round++) {
    const first = round % lanes.length;
    for (const { name, times } of [...lanes.slice(first), ...lanes.slice(0, first)])
      times.push(await contestants[name]());
  }
  const median = (times: number[]): number => rounded(times.sort((a, b) => a - b)[times.length >> 1] ?? Number.NaN);
  return Object.fromEntries(lanes.map(({ name, times }) => [name, median(times.slice(warmUp))])) as Record<
    Name,
    number
  >;
}

function rounded(value: number): number {
  return Number(value.toFixed(3));
}

function versionOf(name: string): string {
  return JSON.parse(readFileSync(new URL(`node_modules/${name}/package.json`, ROOT), "utf8")).version;
}

const step = await medians(
  {
    fetch: perStep(bareFetch),
    plainloop: perStep(async () => (await runAgent(agent, QUESTION)).answer),
    aiSdk: perStep(async () => (await generateText(sdkCall)).text),
  },
  WARM_UP_ROUNDS,
  ROUNDS,
);
const firstText = await medians(
  {
    fetch: untilFirstText(bareStream),
    plainloop: untilFirstText((onText) =>
      runAgent(agent, QUESTION, { stream: true, onEvent: (event) => event.type === "text" && onText(event.text) }),
    ),
    aiSdk: untilFirstText(async (onText) => {
      for await (const text of streamText(sdkCall).textStream) onText(text);
    }),
  },
  WARM_UP_ROUNDS,
  ROUNDS,
);
server.close();
const load = await medians(
  {
    plainloop: importing("zod", "./dist/index.js"),
    aiSdk: importing("zod", "@ai-sdk/openai-compatible", "ai"),
  },
  1,
  IMPORT_ROUNDS,
);

const overhead = { plainloop: rounded(step.plainloop - step.fetch), aiSdk: rounded(step.aiSdk - step.fetch) };
const report = {
  version: 1,
  machine: `${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}`,
  loadAverage: rounded(loadavg()[0] ?? 0),
  packages: Object.fromEntries(["ai", "@ai-sdk/openai-compatible", "openai"].map((name) => [name, versionOf(name)])),
  method: `Medians of ${ROUNDS} runs of ${STEPS} steps, of ${ROUNDS} streamed replies, and of ${IMPORT_ROUNDS} imports in new processes`,
  stepMs: step,
  overheadMs: { ...overhead, ratio: rounded(overhead.plainloop / overhead.aiSdk) },
  firstTextMs: { ...firstText, ratio: rounded(firstText.plainloop / firstText.aiSdk) },
  importMs: {
    ...load,
    ratio: rounded(load.plainloop / load.aiSdk),
  },
};
const text = JSON.stringify(report, null, 2);
writeFileSync(new URL("results/bench-loop.json", ROOT), `${text}\n`);
console.log(text);
