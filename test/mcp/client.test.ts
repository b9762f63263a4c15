import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer, Server } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { mcpTools } from "../../addons/mcp/index.js";
import { approve, pendingActions, runAgent } from "../../addons/production/index.js";
import { agentOf, never, temporaryFolder } from "../agent/helpers.js";

const ABOUT = { name: "test", version: "1.0.0" };
const READ_ONLY = { annotations: { readOnlyHint: true } };
const said = (text) => ({ content: [{ type: "text", text }] });

async function clientOf(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(ABOUT);
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

/** A server that lists one tool on each page. */
function serverOf(names, call, about = READ_ONLY) {
  const server = new Server(ABOUT, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", ({ params }) => {
    const page = Number(params?.cursor ?? 0);
    const tools = [{ name: names[page], inputSchema: { type: "object" }, ...about }];
    return { tools, ...(page + 1 < names.length && { nextCursor: String(page + 1) }) };
  });
  server.setRequestHandler("tools/call", call);
  return server;
}

async function callsWith(tools, calls) {
  return (await runAgent(agentOf([calls, "Done"], { tools }), "Go")).steps[0].calls;
}

test("a read runs at once, and a write waits for approval", async () => {
  const server = new McpServer(ABOUT);
  const stock = { pens: 1 };
  server.registerTool("read", { annotations: { readOnlyHint: true } }, () => said(JSON.stringify(stock)));
  const inputSchema = z.object({ counts: z.record(z.string(), z.number()) });
  server.registerTool("write", { inputSchema }, ({ counts }) => Object.assign(stock, counts) && said("Saved"));
  const client = await clientOf(server);
  const write = (pens) => ({ tool: "write", args: { counts: { pens } } });
  const tools = await mcpTools(client);
  const agent = agentOf([{ tool: "read" }, write("two"), write(2), { tool: "read" }, "Done"], { tools });
  const store = temporaryFolder();
  expect([(await runAgent(agent, "Go", { store })).stop, stock.pens]).toEqual(["needs_approval", 1]);
  const { steps } = await approve(agent, (await pendingActions({ store }))[0].id, { store });
  const outcomes = steps.flatMap(({ calls }) => calls.map(({ result, error }) => result ?? error.kind));
  expect(outcomes).toEqual(['{"pens":1}', "invalid_arguments", "Saved", '{"pens":2}']);
});

test("every page is read, and each changed name still calls its own tool", async () => {
  const names = ["files.read", "a.b", "a/b", "a_b", "x".repeat(100), "x".repeat(101)];
  const tools = await mcpTools(await clientOf(serverOf(names, ({ params }) => said(params.name))), { prefix: "s_" });
  expect([tools[0].name, tools[3].name]).toEqual(["s_files_read", "s_a_b"]);
  const calls = await callsWith(
    tools,
    tools.map(({ name }) => ({ tool: name })),
  );
  expect(calls.map(({ result }) => result)).toEqual(names);
});

test("a client of the SDK's version 1 is paged by hand, and gets its options third", async () => {
  const page = (name, nextCursor) => ({ tools: [{ name, inputSchema: { type: "object" }, ...READ_ONLY }], nextCursor });
  const client = {
    listTools: async (params) => (params ? page("b") : page("a", "2")),
    callTool: vi.fn(async () => said("ok")),
  };
  await callsWith(await mcpTools(client), [{ tool: "b" }]);
  expect(client.callTool.mock.calls).toMatchObject([[{ name: "b" }, undefined, { signal: expect.any(AbortSignal) }]]);
});

test.each([
  ["leads on", { first: ["a", ""], "": ["b"] }],
  ["starts again", { first: ["a", "2"], 2: ["b", ""], "": ["a", "2"] }],
  ["is refused", { first: ["a", "2"], 2: ["b", ""] }],
])("each tool is listed once when an empty cursor %s", async (_name, pages) => {
  async function listTools({ cursor } = { cursor: "first" }) {
    if (!pages[cursor]) throw Object.assign(new Error("Invalid cursor"), { code: -32602 });
    return { tools: [{ name: pages[cursor][0], inputSchema: {} }], nextCursor: pages[cursor][1] };
  }
  expect((await mcpTools({ listTools })).map(({ name }) => name)).toEqual(["a", "b"]);
});

test.each([
  [{ content: [], structuredContent: { total: 7 } }, '{"total":7}'],
  [
    { ...said("2 shelves"), structuredContent: { shelves: ["Atlas", "Birch"] } },
    '2 shelves\n{"shelves":["Atlas","Birch"]}',
  ],
  [{ ...said('{ "b": 2, "a": 1 }'), structuredContent: { a: 1, b: 2 } }, '{ "b": 2, "a": 1 }'],
  [{ ...said("Hi"), structuredContent: { result: "Hi" } }, "Hi"],
  [{ content: [{ type: "image", data: "AAAA", mimeType: "image/png" }] }, "[Not shown: image image/png]"],
  [{ content: [{ type: "resource", resource: { uri: "memo://1", text: "Hi" } }] }, "Hi"],
  [{ content: [{ type: "resource_link", uri: "memo://1", name: "memo" }] }, "[Not shown: resource_link memo://1]"],
  [{ content: [] }, "(empty)"],
])("%j is read as text and kept whole", async (value, result) => {
  const tools = await mcpTools(await clientOf(serverOf(["t"], () => value)));
  expect(await callsWith(tools, [{ tool: "t" }])).toMatchObject([{ result, value }]);
});

test.each([
  ["a tool's error", () => ({ ...said("No stock."), isError: true })],
  ["a protocol error", () => Promise.reject(new Error("No stock."))],
])("%s is a result", async (_name, call) => {
  const [{ error }] = await callsWith(await mcpTools(await clientOf(serverOf(["t"], call))), [{ tool: "t" }]);
  expect(error).toMatchObject({ kind: "tool_failed", message: expect.stringContaining("No stock.") });
});

test("a time-out cancels the call on the server", async () => {
  const cancelled = vi.fn();
  const wait = (_request, { mcpReq }) => new Promise(() => mcpReq.signal.addEventListener("abort", cancelled));
  const tools = await mcpTools(await clientOf(serverOf(["t"], wait)), { timeoutMs: 200 });
  expect(await callsWith(tools, [{ tool: "t" }])).toMatchObject([{ error: { kind: "timed_out" } }]);
  await vi.waitFor(() => expect(cancelled).toHaveBeenCalled());
});

test.each([
  [undefined, {}, true],
  [{ destructiveHint: true }, {}, true],
  [{ destructiveHint: false, idempotentHint: true }, {}, true],
  [{ readOnlyHint: true }, {}, false],
  [undefined, { trusted: ["a.b"], prefix: "s_" }, false],
  [undefined, { trusted: ["other"] }, true],
  [undefined, { writesNeedApproval: false }, false],
])("a tool marked %j, with the options %j, waits: %s", async (annotations, options, waits) => {
  const client = await clientOf(serverOf(["a.b", "other"], () => said("ok"), { annotations }));
  expect((await mcpTools(client, options))[0].needsApproval).toBe(waits);
});

test("a trusted name that the server lacks is refused", async () => {
  const client = await clientOf(serverOf(["pay"], () => said("ok")));
  await expect(mcpTools(client, { trusted: ["py"] })).rejects.toThrow('no tool "py" to trust. It has pay.');
  await expect(mcpTools(client, { trusted: "pay" })).rejects.toThrow("must be a list");
});

async function outcomesOf(call, about, times, options = {}) {
  const tools = await mcpTools(await clientOf(serverOf(["t"], call, about)), { trusted: ["t"], ...options });
  const { steps } = await runAgent(agentOf([...Array(times).fill({ tool: "t" }), "Done"], { tools }), "Go");
  return steps.flatMap(({ calls }) => calls.map(({ result, error }) => result ?? error.kind));
}

const refusal = () => ({ ...said("No."), isError: true });
test.each([
  [{}, never, ["uncertain", "repeat_call"]],
  [{ idempotentHint: true }, never, ["timed_out", "timed_out"]],
  [{}, refusal, ["tool_failed", "repeat_call"]],
  [{ idempotentHint: true }, refusal, ["tool_failed", "tool_failed"]],
])("only an idempotent write is retried (%#)", async (annotations, call, outcomes) => {
  const timeoutMs = call === never ? 200 : undefined;
  expect(await outcomesOf(call, { annotations }, 2, { timeoutMs })).toEqual(outcomes);
});

test("a read-only tool can be polled", async () => {
  const states = ["running", "running", "running", "done"];
  const left = [...states];
  expect(await outcomesOf(() => said(left.shift()), READ_ONLY, 4)).toEqual(states);
});

test.each([
  [{ type: "string", pattern: "^inv\\:\\d+$" }, "invalid_arguments"],
  [{ type: "string", pattern: "^[\\w-:\\_]+$" }, "invalid_arguments"],
  [{ type: "string", pattern: "(?i)^INV" }, "paid"],
  [{ anyOf: [{ $id: "ref", type: "string" }, { $id: "ref" }] }, "paid"],
  [{ $ref: "#/$defs/missing" }, "paid"],
  [{ required: true, properties: { id: {} } }, "paid"],
])("the loose schema %j is applied if it can be, and otherwise left to the server", async (ref, forBadRef) => {
  const inputSchema = { type: "object", properties: { ref } };
  const tools = await mcpTools(await clientOf(serverOf(["t"], () => said("paid"), { ...READ_ONLY, inputSchema })));
  const calls = await callsWith(
    tools,
    [{ ref: "inv:12" }, { ref: "?" }, '{"ref":'].map((args) => ({ tool: "t", args })),
  );
  expect(calls.map(({ result, error }) => result ?? error.kind)).toEqual(["paid", forBadRef, "invalid_arguments"]);
});

test("a tool that cannot be described to a model is left out with a warning, and the rest work", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const tools = [
    { name: "bad", inputSchema: { anyOf: 7 } },
    { name: "good", inputSchema: {} },
  ];
  expect(await mcpTools({ listTools: async () => ({ tools }) })).toMatchObject([{ name: "good" }]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('"bad"'));
});
