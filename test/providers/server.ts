import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

type Fields = Record<string, unknown>;

export interface Seen {
  url: string;
  headers: IncomingHttpHeaders;
  body: Fields & { messages: (Fields & { role: string; content: string })[] };
  at: number;
}

/** A response, or a function that writes one itself, to stall or to cut the connection. */
export type Answer =
  { status?: number; headers?: Record<string, string>; body: unknown } | ((response: ServerResponse) => void);

export type Answers = Answer[] | ((request: Seen) => Answer | Promise<Answer>);

export interface Server {
  url: string;
  seen: Seen[];
  close(): Promise<void>;
}

/** A chat-completions server on loopback. Given a list, it answers in order and repeats the last answer. */
export async function startServer(answers: Answers): Promise<Server> {
  const seen: Seen[] = [];
  const server = createServer(async (incoming, response) => {
    const body = JSON.parse((await text(incoming)) || "{}");
    const request = { url: incoming.url ?? "", headers: incoming.headers, body, at: performance.now() };
    seen.push(request);
    const answer = Array.isArray(answers) ? answers[Math.min(seen.length, answers.length) - 1] : await answers(request);
    if (typeof answer === "function") return answer(response);
    response.writeHead(answer.status ?? 200, { "content-type": "application/json", ...answer.headers });
    response.end(typeof answer.body === "string" ? answer.body : JSON.stringify(answer.body));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    seen,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

export function completion(message: Fields, finish_reason: string | null = "stop", usage: Fields = {}) {
  return {
    body: {
      choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason }],
      usage: { prompt_tokens: 100, completion_tokens: 10, ...usage },
    },
  };
}

export function says(content: unknown) {
  return completion({ content });
}

export function call(name: string, args: unknown, id = "abc") {
  return { id, type: "function", function: { name, arguments: args } };
}

export function calls(...tool_calls: Fields[]) {
  return completion({ content: null, tool_calls }, "tool_calls");
}

/** A stream of chunks, each given as a piece of text, a delta or a whole event. A null ends it with a cut connection. */
export function streams(...parts: (string | Fields | null)[]) {
  return async (response: ServerResponse) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const part of parts) {
      if (part === null) return response.destroy();
      await new Promise((written) => response.write(chunk(part), written));
    }
    response.end("data: [DONE]\n\n");
  };
}

export function chunk(part: string | Fields) {
  const delta = typeof part === "string" ? { content: part } : part;
  const data = "choices" in delta || "error" in delta ? delta : { choices: [{ index: 0, delta }] };
  return `data: ${JSON.stringify(data)}\n\n`;
}

export function ends(finish_reason = "stop") {
  return { choices: [{ index: 0, delta: {}, finish_reason }] };
}

export function fails(status: number, error: unknown, headers: Record<string, string> = {}) {
  return { status, headers, body: { error } };
}
