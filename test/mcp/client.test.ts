import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer, Server } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { mcpTools } from "../../addons/mcp/index.js";
import { approve, pendingActions, runAgent } from "../../addons/production/index.js";
import { agentOf, temporaryFolder } from "../agent/helpers.js";

const ABOUT = { name: "test", version: "1.0.0" };
const said = (text) => ({ content: [{ type: "text", text }] });

async function clientOf(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(ABOUT);
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

/** A server that lists one tool on each page. */
function serverOf(names, call) {
  const server = new Server(ABOUT, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", ({ params }) => {
    const page = Number(params?.cursor ?? 0);
    const tools = [{ name: names[page], inputSchema: { type: "object" } }];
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
  expect((await mcpTools(client)).map(({ needsApproval }) => needsApproval)).toEqual([false, false]);

  const write = (pens) => ({ tool: "write", args: { counts: { pens } } });
  const tools = await mcpTools(client, { writesNeedApproval: true });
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
  const page = (name, nextCursor) => ({ tools: [{ name, inputSchema: { type: "object" } }], nextCursor });
  const client = {
    listTools: async (params) => (params ? page("b") : page("a", "2")),
    callTool: vi.fn(async () => said("ok")),
  };
  await callsWith(await mcpTools(client), [{ tool: "b" }]);
  expect(client.callTool.mock.calls).toMatchObject([[{ name: "b" }, undefined, { signal: expect.any(AbortSignal) }]]);
  await expect(mcpTools({ ...client, listTools: async () => page("a", "2") })).rejects.toThrow("never ends");
});

test.each([
  [{ content: [], structuredContent: { total: 7 } }, '{"total":7}'],
  [{ ...said("Total: 7"), structuredContent: { total: 7 } }, "Total: 7"],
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
