import { SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { beforeEach, expect, test } from "vitest";
import { approve, converse, pendingActions, runAgent } from "../../addons/production/index.js";
import { rememberKeys } from "../../engine/secrets.js";
import { add, agentOf, sum, temporaryFolder, toolOf } from "./helpers.js";

const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
beforeEach(() => exporter.reset());

const tracer = trace.getTracer("test");
const named = (name) => exporter.getFinishedSpans().filter((span) => span.name === name);
const parentOf = ({ parentSpanContext }) =>
  exporter.getFinishedSpans().find((span) => span.spanContext().spanId === parentSpanContext?.spanId)?.name;

test("a run's spans have the GenAI names, and nest under the caller's and over the tool's", async () => {
  const tools = [add, toolOf("db", () => tracer.startSpan("query").end())];
  const agent = agentOf([[sum(1, 2), { tool: "db" }], "3"], { name: "clerk", tools });
  const run = await tracer.startActiveSpan("request", (span) =>
    converse(agent, "c1", "Go", { store: temporaryFolder() }).finally(() => span.end()),
  );

  expect(
    exporter
      .getFinishedSpans()
      .map((span) => `${parentOf(span)} > ${span.name}`)
      .sort(),
  ).toEqual([
    "execute_tool db > query",
    "invoke_agent clerk > chat scripted",
    "invoke_agent clerk > chat scripted",
    "invoke_agent clerk > execute_tool add",
    "invoke_agent clerk > execute_tool db",
    "request > invoke_agent clerk",
    "undefined > request",
  ]);
  expect(named("invoke_agent clerk")[0].attributes).toEqual({
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.provider.name": "scripted",
    "gen_ai.request.model": "scripted",
    "gen_ai.agent.name": "clerk",
    "gen_ai.conversation.id": "c1",
    "gen_ai.usage.input_tokens": run.usage.inputTokens,
    "gen_ai.usage.output_tokens": run.usage.outputTokens,
    "plainloop.stop": "answered",
  });
  expect(named("chat scripted")[0]).toMatchObject({
    kind: SpanKind.CLIENT,
    attributes: {
      "gen_ai.response.finish_reasons": ["tool_calls"],
      "gen_ai.usage.input_tokens": run.steps[0].usage.inputTokens,
    },
  });
  expect(named("execute_tool add")[0].attributes).toMatchObject({
    "gen_ai.tool.name": "add",
    "gen_ai.tool.call.id": run.steps[0].calls[0].id,
  });
});

test("content is left out unless it is asked for", async () => {
  const tools = [
    toolOf("echo", () => "SECRET result"),
    toolOf("boom", () => Promise.reject(new Error("SECRET error"))),
  ];
  const script = [
    [{ tool: "echo", args: { a: "SECRET argument" } }, { tool: "boom" }, { tool: "SECRET_name" }],
    "SECRET answer",
  ];
  async function exported(traceContent) {
    exporter.reset();
    await runAgent(agentOf(script, { tools, instructions: "SECRET rule" }), "SECRET question", { traceContent });
    return JSON.stringify(
      exporter.getFinishedSpans().map(({ name, attributes, status, events }) => [name, attributes, status, events]),
    );
  }
  expect(await exported(undefined)).not.toContain("SECRET");
  const withContent = await exported(true);
  for (const part of ["rule", "question", "argument", "result", "error", "answer"])
    expect(withContent).toContain(`SECRET ${part}`);
  expect(JSON.parse(named("chat scripted")[1].attributes["gen_ai.output.messages"])).toEqual([
    { role: "assistant", parts: [{ type: "text", content: "SECRET answer" }], finish_reason: "stop" },
  ]);
});

test("a known key is on no span, even with content", async () => {
  rememberKeys(["made-up-key-0123"]);
  const tools = [toolOf("a", () => "made-up-key-0123"), toolOf("b", () => Promise.reject("made-up-key-0123"))];
  await runAgent(agentOf([[{ tool: "a" }, { tool: "b" }], "Done"], { tools }), "Go", { traceContent: true });
  const exported = JSON.stringify(exporter.getFinishedSpans().map(({ attributes, status }) => [attributes, status]));
  expect([exported.includes("made-up"), exported.includes("[hidden]")]).toEqual([false, true]);
});

test("failures are marked with their kind", async () => {
  const run = await runAgent(agentOf([{ tool: "add" }]), "Go");
  const failed = exporter.getFinishedSpans().filter(({ status }) => status.code === SpanStatusCode.ERROR);
  expect(failed.map(({ name, attributes }) => [name, attributes["error.type"]])).toEqual([
    ["execute_tool add", "invalid_arguments"],
    ["chat scripted", run.failure.kind],
    ["invoke_agent", "model_error"],
  ]);
});

test("an approved action is traced, and tokens are not counted twice", async () => {
  const options = { store: temporaryFolder() };
  const agent = agentOf([{ tool: "pay" }, "Done"], { tools: [toolOf("pay", () => "Paid", { needsApproval: true })] });
  await runAgent(agent, "Go", options);
  const run = await approve(agent, (await pendingActions(options))[0].id, options);
  expect(named("execute_tool pay").map(({ attributes }) => attributes["plainloop.needs_approval"])).toEqual([
    true,
    undefined,
  ]);
  expect(named("invoke_agent").map(({ attributes }) => attributes["gen_ai.usage.input_tokens"])).toEqual(
    run.steps.map(({ usage }) => usage.inputTokens),
  );
});
