// Our tools as an MCP server. The SDK is an optional dependency: it loads when serving starts, and no public type names it.
import type { CallToolResult, Tool as ListedTool, ServerContext, Transport } from "@modelcontextprotocol/server";
import { InputError } from "../../engine/errors.js";
import { fullSchema } from "../../engine/schema/plain-schema.js";
import {
  type Caller,
  capped,
  fail,
  isIdempotent,
  isPending,
  readCall,
  resultMessage,
  runCall,
} from "../../lib/dispatch.js";
import type { Tool } from "../../lib/types.js";

export interface ServeOptions {
  name: string;
  version: string;
  /** What a client's model should know before it calls the tools. */
  instructions?: string;
  /** Marks a tool as read-only unless it says otherwise or needs approval. */
  readOnly?: boolean;
  /** Each tool receives this beside its `signal`. */
  context?: unknown;
  maxResultCharacters?: number;
  /** One of the SDK's transports. By default, stdin and stdout. */
  transport?: object;
}

/**
 * Serves tools over MCP until the client leaves or `close` is called. Calls are validated and limited as in the loop.
 *
 * @example
 * await serveTools([add], { name: "arithmetic", version: "1.0.0" });
 */
export async function serveTools(tools: Tool[], options: ServeOptions): Promise<{ close(): Promise<void> }> {
  const { name, version, instructions, readOnly, transport } = options;
  const listed = tools.map((tool) => ({
    name: tool.name,
    description: tool.description,
    inputSchema: fullSchema(tool.parameters) as ListedTool["inputSchema"],
    annotations: annotationsOf(tool, readOnly),
  }));
  const sdk = Promise.all([import("@modelcontextprotocol/server"), import("@modelcontextprotocol/server/stdio")]);
  const [{ Server, ProtocolError, ProtocolErrorCode }, { serveStdio }] = await sdk.catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError("no_mcp", "Serving tools needs the MCP SDK: `npm install @modelcontextprotocol/server`.");
  });

  const newServer = (): InstanceType<typeof Server> => {
    const server = new Server({ name, version }, { capabilities: { tools: {} }, instructions });
    server.setRequestHandler("tools/list", () => ({ tools: listed }));
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
      const names = tools.map((tool) => tool.name);
      if (names.includes(params.name)) return answer(params, tools, options, mcpReq);
      const problem = `There is no tool "${params.name}". Use ${names.join(", ")}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, problem);
    });
    return server;
  };
  return serveStdio(newServer, { transport: transport as Transport | undefined });
}

/** A client takes a tool with no marks to be destructive, and not idempotent. */
function annotationsOf(tool: Tool, byDefault = false): ListedTool["annotations"] {
  if (tool.readOnly ?? (byDefault && !tool.needsApproval && tool.idempotent !== false)) return { readOnlyHint: true };
  return isIdempotent(tool) ? { idempotentHint: true } : undefined;
}

async function answer(
  { name, arguments: args = {} }: { name: string; arguments?: object },
  tools: Tool[],
  { context, maxResultCharacters }: ServeOptions,
  { signal, notify, _meta }: ServerContext["mcpReq"],
): Promise<CallToolResult> {
  const progressToken = _meta?.progressToken;
  const onEvent: Caller["onEvent"] = (event) => {
    if (event.type !== "tool_progress" || progressToken === undefined) return;
    const { done, ...rest } = event.progress;
    // A client that has left needs no progress.
    notify({ method: "notifications/progress", params: { progressToken, progress: done, ...rest } }).catch(() => {});
  };
  const request = readCall({ id: name, type: "function", function: { name, arguments: JSON.stringify(args) } }, tools);
  let call = await runCall(request, tools, [], { signal, context, onEvent });
  // A server cannot know that the client asked a person.
  if (isPending(call)) call = fail(call, "rejected", "This needs approval, so it was not done. Tell the user.");
  const text = resultMessage(capped(call, maxResultCharacters)).content;
  return { content: [{ type: "text", text }], isError: call.error !== undefined };
}
