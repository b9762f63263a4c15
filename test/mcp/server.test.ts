import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { mcpTools, serveTools } from "../../addons/mcp/index.js";
import { runAgent } from "../../addons/production/index.js";
import { add, agentOf, temporaryFolder, toolOf } from "../agent/helpers.js";

const ABOUT = { name: "test", version: "1.0.0" };
const COMMAND = ["--import", "tsx", "cli.ts", "mcp"];

async function connected(transport, options?) {
  const client = new Client(ABOUT, options);
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

async function served(tools, options = {}, clientOptions?) {
  const [near, transport] = InMemoryTransport.createLinkedPair();
  await serveTools(tools, { ...ABOUT, ...options, transport });
  return connected(near, clientOptions);
}

const outcome = async (client, name, args?) => {
  const { content, isError } = await client.callTool({ name, arguments: args });
  return [isError, content[0].text];
};

test.each(["legacy", "auto"])(
  "tools are listed with their whole schema, and run every time (%s protocol)",
  async (mode) => {
    const parameters = { type: "object", properties: { n: { type: "integer", minimum: 1 } } };
    const who = toolOf("who", (_args, { context }) => context, { parameters });
    const client = await served([add, who], { context: "u-17" }, { versionNegotiation: { mode } });
    expect((await client.listTools()).tools).toMatchObject([
      { inputSchema: { required: ["a", "b"] } },
      { inputSchema: parameters },
    ]);
    for (const _ of [1, 2]) expect(await outcome(client, "add", { a: 1, b: 2 })).toEqual([false, "3"]);
    expect(await outcome(client, "who")).toEqual([false, "u-17"]);
  },
);

test("mistakes are results, and a call that needs approval does not run", async () => {
  const pay = vi.fn();
  const client = await served([add, toolOf("pay", pay, { needsApproval: true })]);
  expect(await outcome(client, "add", { a: 1 })).toEqual([true, expect.stringContaining("b: Invalid input")]);
  expect(await outcome(client, "add", { a: 2 ** 60, b: 1 })).toEqual([true, expect.stringContaining("rounded")]);
  await expect(outcome(client, "plus")).rejects.toMatchObject({
    code: -32602,
    message: expect.stringContaining("Use add, pay"),
  });
  expect(await outcome(client, "pay")).toEqual([true, expect.stringContaining("needs approval")]);
  expect(pay).not.toHaveBeenCalled();
});

test.each([
  [false, {}, undefined],
  [false, { readOnly: true }, { readOnlyHint: true }],
  [false, { idempotent: true }, { idempotentHint: true }],
  [true, {}, { readOnlyHint: true }],
  [true, { readOnly: false }, undefined],
  [true, { needsApproval: true }, undefined],
])("on a server with readOnly %s, a tool with %j is marked %j", async (readOnly, parts, annotations) => {
  const client = await served([toolOf("t", vi.fn(), parts)], { readOnly });
  expect((await client.listTools()).tools[0].annotations).toEqual(annotations);
});

test("a served tool's progress reaches the agent that called it", async () => {
  const told = { done: 1, total: 3, message: "Counting" };
  let resolve = null;
  const seen = new Promise((done) => (resolve = done));
  const slow = toolOf("slow", (_args, { progress }) => progress(told) ?? seen, { readOnly: true });
  const agent = agentOf([{ tool: "slow" }, "Done"], { tools: await mcpTools(await served([slow])) });
  const onEvent = (event) => event.type === "tool_progress" && resolve(event.progress);
  expect(JSON.parse((await runAgent(agent, "Go", { onEvent })).steps[0].calls[0].result)).toEqual(told);
});

test("a client's cancellation reaches the tool", async () => {
  const controller = new AbortController();
  const cancelled = vi.fn();
  const wait = toolOf("wait", (_args, { signal }) => {
    signal.addEventListener("abort", cancelled);
    return new Promise(() => controller.abort());
  });
  await expect((await served([wait])).callTool({ name: "wait" }, { signal: controller.signal })).rejects.toThrow();
  await vi.waitFor(() => expect(cancelled).toHaveBeenCalled());
});

test("an agent uses `plainloop mcp` over stdio, with the table's flags and notes", async () => {
  const file = join(temporaryFolder(), "sales.csv");
  writeFileSync(file, "shop,sales\nNorth,10\nNorth,10\nSouth,\nEast,5\n");
  const args = [...COMMAND, file, "--drop-duplicates"];
  const client = await connected(new StdioClientTransport({ command: process.execPath, args }));
  expect(client.getInstructions()).toMatch(/3 rows.*sales NUMERIC/s);
  const tools = await mcpTools(client);
  expect(tools).toHaveLength(9);
  const query = { tool: "query_data", args: { sql: "SELECT AVG(sales) FROM data" } };
  const { steps } = await runAgent(agentOf([query, "Done"], { tools }), "Go");
  expect(steps[0].calls[0].result).toMatch(/^Note: .*7\.5$/s);
});

test.each([
  ["data/branch_sales.csv", 0, /^$/],
  ["missing.csv", 1, /^plainloop: .*missing.csv/],
])("with no client, `plainloop mcp %s` exits and leaves stdout empty", (file, status, stderr) => {
  const ended = spawnSync(process.execPath, [...COMMAND, file], { input: "", encoding: "utf8" });
  expect(ended).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(stderr) });
});
