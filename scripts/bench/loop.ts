// The loop and Vercel's AI SDK run one conversation against a server that answers at once. Bare `fetch` runs it too,
// and what a library takes beyond that is its overhead.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { z } from "zod";
import { defineTool, hostedModel, runAgent, toolSchema } from "../../dist/index.js";
import { startStandIn } from "../harness.js";
import { MACHINE, median, publish, rounded, takeTurns } from "./measure.js";

const STEPS = 8;
const INSTRUCTIONS = "Add with the tool.";
const QUESTION = "Count up.";
const OPENING = [
  { role: "system", content: INSTRUCTIONS },
  { role: "user", content: QUESTION },
];
/** Only a client that ran every call and sent back every result is given this answer. */
const ANSWER = "1,2,3,4,5,6,7";

type Timer = () => Promise<number>;
type OnText = (text: string) => void;

const screen = new EventEmitter();

/** The rest is sent only once the first text has been shown, so a client that holds text back never finishes. */
async function* streamedAnswer(): AsyncIterable<string> {
  const shown = once(screen, "text");
  yield ANSWER.slice(0, 1);
  await shown;
  yield ANSWER.slice(1);
}

const baseURL = await startStandIn(({ messages, stream }) => {
  if (stream) return streamedAnswer();
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  return results.length === STEPS - 1 ? results.join(",") : { name: "add", arguments: `{"a":${results.length},"b":1}` };
});

const parameters = z.object({ a: z.number(), b: z.number() });
const sum = ({ a, b }: z.infer<typeof parameters>): number => a + b;
const tools = [defineTool({ name: "add", description: "Adds.", parameters, run: sum })];
const agent = { model: hostedModel({ baseURL, name: "bench", apiKey: "none" }), instructions: INSTRUCTIONS, tools };
const sdkCall = {
  model: createOpenAICompatible({ name: "bench", baseURL })("bench"),
  system: INSTRUCTIONS,
  prompt: QUESTION,
  tools: { add: tool({ description: "Adds.", inputSchema: parameters, execute: sum }) },
  stopWhen: stepCountIs(STEPS),
};
const bareCall = { model: "bench", messages: OPENING, tools: tools.map(toolSchema) };

export async function benchLoop(isQuick: boolean): Promise<void> {
  const [warmUp, rounds, imports] = isQuick ? [0, 2, 1] : [30, 200, 15];
  const steps = [
    bareLoop,
    async () => (await runAgent(agent, QUESTION)).answer,
    async () => (await generateText(sdkCall)).text,
  ];
  const [bareStep = 0, ourStep = 0, sdkStep = 0] = await medians(warmUp, rounds, steps.map(perStep));
  const [bareText, ...firstText] = await medians(warmUp, rounds, [bareStream, ourStream, sdkStream].map(untilText));
  const importers = [importing("zod", "./dist/index.js"), importing("zod", "@ai-sdk/openai-compatible", "ai")];
  const versionOf = (name: string): string =>
    JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8")).version;
  const report = {
    machine: MACHINE,
    loadAverage: rounded(loadavg()[0] ?? 0),
    packages: Object.fromEntries(["ai", "@ai-sdk/openai-compatible", "openai"].map((name) => [name, versionOf(name)])),
    method: `Medians of ${rounds} runs of ${STEPS} steps, of ${rounds} streamed replies, and of ${imports} imports in new processes`,
    stepMs: { fetch: bareStep, plainloop: ourStep, aiSdk: sdkStep },
    overheadMs: beside([rounded(ourStep - bareStep), rounded(sdkStep - bareStep)]),
    firstTextMs: { fetch: bareText, ...beside(firstText) },
    importMs: beside(await medians(1, imports, importers)),
  };
  publish("loop", report, isQuick);
}

async function medians(warmUp: number, rounds: number, timers: Timer[]): Promise<number[]> {
  return (await takeTurns(warmUp + rounds, timers)).map((times) => rounded(median(times.slice(warmUp))));
}

function beside([plainloop = 0, aiSdk = 0]: number[]): object {
  return { plainloop, aiSdk, ratio: rounded(plainloop / aiSdk) };
}

function post(fields: object): Promise<Response> {
  return fetch(`${baseURL}/chat/completions`, { method: "POST", body: JSON.stringify({ ...bareCall, ...fields }) });
}

async function bareLoop(): Promise<string> {
  const messages: object[] = [...OPENING];
  while (true) {
    const { message } = JSON.parse(await (await post({ messages })).text()).choices[0];
    const call = message.tool_calls?.[0];
    if (!call) return message.content;
    const content = String(sum(JSON.parse(call.function.arguments)));
    messages.push(message, { role: "tool", tool_call_id: call.id, content });
  }
}

async function bareStream(onText: OnText): Promise<void> {
  for await (const bytes of (await post({ stream: true })).body as unknown as AsyncIterable<Uint8Array>) {
    const events = String(Buffer.from(bytes)).match(/\{.*\}/g) ?? [];
    for (const event of events) onText(JSON.parse(event).choices[0].delta.content ?? "");
  }
}

async function ourStream(onText: OnText): Promise<void> {
  await runAgent(agent, QUESTION, { stream: true, onEvent: (event) => event.type === "text" && onText(event.text) });
}

async function sdkStream(onText: OnText): Promise<void> {
  for await (const text of streamText(sdkCall).textStream) onText(text);
}

function perStep(converse: () => Promise<string>): Timer {
  return async () => {
    const started = performance.now();
    assert.equal(await converse(), ANSWER);
    return (performance.now() - started) / STEPS;
  };
}

function untilText(stream: (onText: OnText) => Promise<void>): Timer {
  return async () => {
    let answer = "";
    const shown = once(screen, "text");
    const started = performance.now();
    await stream((text) => {
      screen.emit("text", performance.now());
      answer += text;
    });
    assert.equal(answer, ANSWER);
    return (await shown)[0] - started;
  };
}

/** In a new process each time, with all that a program needs for one run with a tool. */
function importing(...modules: string[]): Timer {
  const imports = modules.map((name) => `await import(${JSON.stringify(name)});`).join(" ");
  const code = `const started = performance.now(); ${imports} console.log(performance.now() - started);`;
  return async () => Number(execFileSync(process.execPath, ["--input-type=module", "-e", code]));
}
