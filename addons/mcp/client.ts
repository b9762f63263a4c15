// An MCP server's tools as ours. The caller connects the client, so this file needs neither the SDK nor its types.
import { createHash } from "node:crypto";
import { InputError } from "../../engine/errors.js";
import { jsonText } from "../../engine/text.js";
import { LONGEST_DELAY_MS } from "../../engine/time-limit.js";
import { defineTool } from "../../lib/tool.js";
import type { Tool } from "../../lib/types.js";

/** The part of the official SDK's `Client` that is used here. Versions 1 and 2 both fit. */
export interface McpClient {
  listTools(params?: { cursor: string }): Promise<{ tools: McpToolInfo[]; nextCursor?: string }>;
  callTool(params: { name: string }, ...options: unknown[]): Promise<unknown>;
}

export interface McpToolInfo {
  name: string;
  description?: string;
  inputSchema: object;
  annotations?: { readOnlyHint?: boolean };
}

/** What a server's tool returned. It is kept whole as the call's `value`. */
export interface McpResult {
  content?: {
    type: string;
    text?: string;
    uri?: string;
    mimeType?: string;
    resource?: { uri: string; text?: string };
  }[];
  structuredContent?: unknown;
  isError?: boolean;
}

export interface McpToolsOptions {
  /** Goes before each name, to keep the tools of two servers apart. */
  prefix?: string;
  /** Each tool that the server does not mark as read-only waits for a person. */
  writesNeedApproval?: boolean;
  timeoutMs?: number;
}

/**
 * Turns the tools of a connected MCP client into tools for an agent.
 *
 * @example
 * const tools = await mcpTools(client, { writesNeedApproval: true });
 */
export async function mcpTools(client: McpClient, options: McpToolsOptions = {}): Promise<Tool<unknown, McpResult>[]> {
  const { prefix = "", writesNeedApproval = false, timeoutMs } = options;
  const listed = await listAll(client);
  const names = listed.map(({ name }) => prefix + name);
  return listed.map(({ name, description = "", inputSchema, annotations }) =>
    defineTool({
      name: allowedName(prefix + name, names),
      description,
      parameters: { type: "object", properties: {}, ...inputSchema },
      timeoutMs,
      needsApproval: writesNeedApproval && annotations?.readOnlyHint !== true,
      run: (args, { signal }) => call(client, { name, arguments: args }, signal),
      toText: resultText,
    }),
  );
}

async function listAll(client: McpClient, cursors: string[] = []): Promise<McpToolInfo[]> {
  const cursor = cursors.at(-1);
  const { tools, nextCursor } = await client.listTools(cursor === undefined ? undefined : { cursor });
  if (!nextCursor) return tools;
  if (cursors.includes(nextCursor)) throw new InputError("bad_server", "The MCP server's list of tools never ends.");
  return [...tools, ...(await listAll(client, [...cursors, nextCursor]))];
}

/** Providers allow fewer names than MCP does. A hash, unlike a count, still names the same tool after an approval. */
function allowedName(name: string, all: string[]): string {
  const clean = (text: string): string => text.replace(/[^\w-]/g, "_");
  const clashes = clean(name) !== name && all.some((other) => other !== name && clean(other) === clean(name));
  if (name.length <= 64 && !clashes) return clean(name);
  return `${clean(name).slice(0, 55)}_${createHash("sha256").update(name).digest("hex").slice(0, 8)}`;
}

async function call(
  client: McpClient,
  params: { name: string; arguments: unknown },
  signal: AbortSignal,
): Promise<McpResult> {
  // Our time limits arrive through the signal, so the SDK's own 60 seconds are turned off.
  const options = { signal, timeout: LONGEST_DELAY_MS };
  // Version 1 of the SDK has no `getProtocolEra`, and takes its options third.
  const rest = "getProtocolEra" in client ? [options] : [undefined, options];
  const result = (await client.callTool(params, ...rest)) as McpResult;
  if (result.isError) throw new Error(resultText(result) || "The tool failed and gave no reason.");
  return result;
}

/** A tool's result reaches the model as text, so other content is only named. */
function resultText({ content = [], structuredContent }: McpResult): string {
  const parts = content.map(({ type, text, uri, mimeType, resource }) => {
    const label = [type, uri ?? resource?.uri ?? mimeType].filter(Boolean).join(" ");
    return text ?? resource?.text ?? `[Not shown: ${label}]`;
  });
  // A server that sends both is asked by the protocol to put the same data in its text.
  const needsData = structuredContent !== undefined && !content.some(({ text }) => text);
  return [...(needsData ? [jsonText(structuredContent)] : []), ...parts].join("\n");
}
