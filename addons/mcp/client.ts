// An MCP server's tools as ours. The caller connects the client, so this file needs neither the SDK nor its types.
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { InputError, messageOf } from "../../engine/errors.js";
import { lenientType } from "../../engine/schema/plain-schema.js";
import { jsonText } from "../../engine/text.js";
import { LONGEST_DELAY_MS } from "../../engine/time-limit.js";
import { defineTool } from "../../lib/tool.js";
import type { Tool, ToolContext } from "../../lib/types.js";

const INVALID_PARAMS = -32602;

/** The part of the official SDK's `Client` that is used here. Versions 1 and 2 both fit. */
export interface McpClient {
  listTools(params?: { cursor: string }): Promise<{ tools: McpToolInfo[]; nextCursor?: string }>;
  callTool(params: { name: string }, ...options: unknown[]): Promise<unknown>;
}

export interface McpToolInfo {
  name: string;
  description?: string;
  inputSchema: object;
  annotations?: { readOnlyHint?: boolean; idempotentHint?: boolean };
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
  /** Tools that run without approval although they are not marked read-only, by the server's own names. */
  trusted?: string[];
  /** Set it to false to trust every tool that the server has, or adds later. */
  writesNeedApproval?: boolean;
  timeoutMs?: number;
}

/**
 * Turns the tools of a connected MCP client into tools for an agent. Only those marked read-only run without approval.
 *
 * @example
 * const tools = await mcpTools(client, { trusted: ["add_note"] });
 */
export async function mcpTools(client: McpClient, options: McpToolsOptions = {}): Promise<Tool<unknown, McpResult>[]> {
  const { prefix = "", trusted = [], writesNeedApproval, timeoutMs } = options;
  if (timeoutMs !== undefined && !(timeoutMs > 0)) throw new InputError("bad_tool", "timeoutMs must be above 0.");
  const listed = await listAll(client);
  const names = listed.map(({ name }) => name);
  checkTrusted(trusted, names);
  const prefixed = names.map((name) => prefix + name);

  function toolOf({ name, description, inputSchema, annotations }: McpToolInfo): Tool<unknown, McpResult> {
    // As the protocol says, a tool with no marks is taken to be destructive, and not idempotent.
    const readOnly = annotations?.readOnlyHint === true;
    const idempotent = readOnly || annotations?.idempotentHint === true;
    return defineTool({
      name: allowedName(prefix + name, prefixed),
      description: description ?? "",
      parameters: lenientType({ type: "object", properties: {}, ...inputSchema }),
      timeoutMs,
      readOnly,
      idempotent,
      repeatable: readOnly,
      needsApproval: !readOnly && writesNeedApproval !== false && !trusted.includes(name),
      async run(args, context) {
        const result = await call(client, { name, arguments: args }, context);
        if (!result.isError) return result;
        // The server has said what went wrong, but only an idempotent call is offered for retry.
        const problem = resultText(result) || "The tool failed and gave no reason.";
        throw idempotent ? new Error(problem) : new InputError("mcp_error", problem);
      },
      toText: resultText,
    });
  }

  return listed.flatMap((info) => {
    try {
      return toolOf(info);
    } catch (error) {
      process.emitWarning(`An MCP tool is left out. ${messageOf(error)}`);
      return [];
    }
  });
}

function checkTrusted(trusted: string[], names: string[]): void {
  if (!Array.isArray(trusted)) throw new InputError("bad_tool", "`trusted` must be a list of tools' names.");
  const stray = trusted.find((name) => !names.includes(name));
  if (stray !== undefined)
    throw new InputError("bad_tool", `The MCP server has no tool "${stray}" to trust. It has ${names.join(", ")}.`);
}

/** An empty cursor is a cursor. A server that means it as the end refuses it, or starts again from a page already read. */
async function listAll(client: McpClient): Promise<McpToolInfo[]> {
  const tools = new Map<string, McpToolInfo>();
  const cursors = new Set<string>();
  let page = await client.listTools();
  while (true) {
    for (const tool of page.tools) tools.set(tool.name, tool);
    const cursor = page.nextCursor;
    if (typeof cursor !== "string" || cursors.has(cursor)) return [...tools.values()];
    cursors.add(cursor);
    page = await client.listTools({ cursor }).catch((error) => {
      if (cursor !== "" || error?.code !== INVALID_PARAMS) throw error;
      return { tools: [] };
    });
  }
}

/** Providers allow fewer names than MCP does. A hash, unlike a count, still names the same tool after an approval. */
function allowedName(name: string, all: string[]): string {
  const clean = (text: string): string => text.replace(/[^\w-]/g, "_");
  const clashes = clean(name) !== name && all.some((other) => other !== name && clean(other) === clean(name));
  if (name.length <= 64 && !clashes) return clean(name);
  return `${clean(name).slice(0, 55)}_${createHash("sha256").update(name).digest("hex").slice(0, 8)}`;
}

function call(
  client: McpClient,
  params: { name: string; arguments: unknown },
  { signal, progress }: ToolContext,
): Promise<McpResult> {
  const onprogress = (told: { progress: number; total?: number; message?: string }): void =>
    progress?.({ done: told.progress, total: told.total, message: told.message });
  // Our time limits arrive through the signal, so the SDK's own 60 seconds are turned off.
  const options = { signal, timeout: LONGEST_DELAY_MS, onprogress };
  // Version 1 of the SDK has no `getProtocolEra`, and takes its options third.
  const rest = "getProtocolEra" in client ? [options] : [undefined, options];
  return client.callTool(params, ...rest) as Promise<McpResult>;
}

/** A tool's result reaches the model as text, so other content is only named. */
function resultText({ content = [], structuredContent: data }: McpResult): string {
  const parts = content.map(({ type, text, uri, mimeType, resource }) => {
    const label = [type, uri ?? resource?.uri ?? mimeType].filter(Boolean).join(" ");
    return text ?? resource?.text ?? `[Not shown: ${label}]`;
  });
  const isShown = data === undefined || data === null || parts.some((text) => isCopyOf(data, text));
  return [...parts, ...(isShown ? [] : [jsonText(data)])].filter(Boolean).join("\n");
}

/** The text may be only a summary. Many servers do repeat the data there, or wrap the text as `{ result: text }`. */
function isCopyOf(data: NonNullable<unknown>, text: string): boolean {
  const fields = Object.values(data);
  if (fields.length === 1 && fields[0] === text) return true;
  try {
    return isDeepStrictEqual(JSON.parse(text), data);
  } catch {
    return false;
  }
}
