// What the benchmarks and the checks run on: a folder and a model's server, which both end with the process.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";

export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "plainloop-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

interface ChatRequest {
  messages: { role: string; content: string }[];
  tools: { function: { name: string } }[];
  stream?: boolean;
}

/** An answer, a tool call, or the pieces of a streamed answer. */
type Reply = string | { name: string; arguments: string } | AsyncIterable<string>;

/** Starts a Chat Completions server on loopback, and gives its base URL. */
export async function startStandIn(replyTo: (request: ChatRequest) => Reply): Promise<string> {
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as ChatRequest;
    const reply = replyTo(body);
    if (typeof reply === "object" && Symbol.asyncIterator in reply) {
      response.setHeader("content-type", "text/event-stream");
      for await (const content of reply) response.write(event({ role: "assistant", content }, null));
      return response.end(`${event({}, "stop")}data: [DONE]\n\n`);
    }
    const calls = [{ id: `call_${body.messages.length}`, type: "function", function: reply }];
    const choice =
      typeof reply === "string"
        ? { message: { role: "assistant", content: reply }, finish_reason: "stop" }
        : { message: { role: "assistant", content: null, tool_calls: calls }, finish_reason: "tool_calls" };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [choice], usage: { prompt_tokens: 50, completion_tokens: 10 } }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

function event(delta: object, finish_reason: string | null): string {
  return `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
}
