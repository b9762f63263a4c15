import { ModelError } from "../../../lib/types.js";
import { type Credentials, hideSecrets, hideSecretsInBody } from "./credentials.js";
import { classify, type Failure, LONGEST_WAIT_MS } from "./failure.js";
import { CHARACTERS_PER_TOKEN } from "./fit.js";
import { fieldsOf, objectsOf, parseJson, textOf } from "./json.js";
import type { Pacer } from "./pace.js";
import { EVENT_STREAM, lastEvents } from "./stream.js";

export type Fetch = (input: string | URL | Request, init?: RequestInit & OwnRequest) => Promise<Response>;

/** The waits after a rate limit that names none: the first, which then doubles, and the longest. */
const BACKOFF_MS = { first: 500, longest: 8000 };

/** The time one request took, without any wait before it. */
export const ELAPSED_MS = "x-plainloop-elapsed-ms";

/** What `model.complete` adds to its requests. The client hands such options to the transport as they are. */
export interface OwnRequest {
  /** The caller's signal, which the client would hide behind one of its own. */
  own?: { signal?: AbortSignal };
}

interface ServerReply {
  status: number;
  headers: Headers;
  body: string;
  /** A stream, which is left for the client to read. The body is then empty. */
  events?: Response["body"];
}

/**
 * The `fetch` under the `openai` client. It paces each request, reads the whole answer and tells the client whether to
 * retry. Left alone, the client retries a spent quota, gives up on a broken body and cannot be woken from a long wait.
 */
export function transport(send: Fetch, credentials: Credentials, pacer: Pacer): Fetch {
  return async (input, init = {}) => {
    const [url, request] = address(String(input), init, credentials);
    if (!isChatRequest(input, init)) return send(url.href, request);
    const body = textOf(init.body);
    const wantsStream = body.includes('"stream":true') && JSON.parse(body).stream === true;

    const tokens = estimateTokens(body);
    await pacer.reserve(tokens, init.signal ?? undefined, init.own?.signal);
    const started = performance.now();
    const answer = await read(() => send(url.href, request), url.origin, wantsStream);
    pacer.settle(tokens, answer.headers);
    init.signal?.throwIfAborted();

    const { status, headers } = answer;
    headers.set(ELAPSED_MS, String(performance.now() - started));
    if (answer.events) return new Response(answer.events, { headers });
    const { text, failure } = readAnswer(answer, credentials.secrets);
    if (!failure) return replyResponse(text, wantsStream, headers);

    steer(headers, failure, Number(new Headers(init.headers).get("x-stainless-retry-count")), pacer);
    headers.set("content-type", "application/json");
    return Response.json(
      { error: { ...failure.error, failure } },
      { status: status >= 400 && status < 600 ? status : 502, headers },
    );
  };
}

export function isChatRequest(url: unknown, { body }: RequestInit): boolean {
  return typeof body === "string" && /\/chat\/completions(\?|$)/.test(String(url));
}

/** A server's whole answer with no secret in it, and what is wrong with it, if anything. */
export function readAnswer(
  { status, headers, body }: ServerReply,
  secrets: string[],
): { text: string; failure?: Failure } {
  const text = hideSecretsInBody(body, secrets);
  const failure = classify(status, text, headers);
  if (failure) failure.error.message = hideSecrets(textOf(failure.error.message), secrets);
  return { text, failure };
}

/** A reply that came whole, such as a recorded one, still reaches a client that asked for a stream as a stream. */
export function replyResponse(completion: string, asStream: boolean, headers = new Headers()): Response {
  headers.set("content-type", asStream ? EVENT_STREAM : "application/json");
  return new Response(asStream ? lastEvents(objectsOf(parseJson(completion))[0] ?? {}) : completion, { headers });
}

/** Headers are built afresh, as the client adds whatever OPENAI_* variables hold, which is meant for OpenAI alone. */
function address(input: string, init: RequestInit, { query, authorization }: Credentials): [URL, RequestInit] {
  const url = new URL(input);
  for (const [name, value] of query) url.searchParams.append(name, value);
  const headers = {
    accept: "application/json",
    "user-agent": "plainloop",
    ...(typeof init.body === "string" && { "content-type": "application/json" }),
    ...(authorization && { authorization }),
  };
  // `redirect: "error"` is faster, but on Node 20 an abort then fails to close the connection after garbage collection.
  return [url, { ...init, headers, redirect: "manual" }];
}

/** Providers count the output cap as spent until the reply is done. */
function estimateTokens(body: string): number {
  const cap = Number(body.match(/"max_(?:completion_)?tokens":(\d+)/)?.[1] ?? 0);
  return Math.ceil(body.length / CHARACTERS_PER_TOKEN) + cap;
}

/** A connection that fails, before or in the middle of the body, is put into words like any other error. */
async function read(send: () => Promise<Response>, origin: string, wantsStream: boolean): Promise<ServerReply> {
  try {
    const response = await send();
    const [status, headers] = [response.status, new Headers(response.headers)];
    const isStream = wantsStream && response.ok && headers.get("content-type")?.startsWith(EVENT_STREAM);
    if (isStream) return { status, headers, body: "", events: response.body };
    const body = await response.text();
    if (status >= 300 && status < 400) return failed(404, { message: `${origin} redirects, which is not followed` });
    return { status, headers, body };
  } catch (error) {
    if (error instanceof ModelError)
      return failed(400, { type: "in_process", code: error.kind, message: error.message });
    const { code, message } = fieldsOf(fieldsOf(error).cause ?? error);
    return failed(503, { code: code ?? message, message: `${origin}: ${message || code}` });
  }
}

function failed(status: number, error: object): ServerReply {
  return { status, headers: new Headers(), body: JSON.stringify({ error }) };
}

/** A named wait, and any wait for a rate limit, is left to the pacer: it holds back every run, and can be aborted. */
function steer(
  headers: Headers,
  { kind, retries = 0, retryAfterMs }: Failure,
  retriesMade: number,
  pacer: Pacer,
): void {
  const backoff = Math.min(BACKOFF_MS.first * 2 ** retriesMade, BACKOFF_MS.longest);
  const wait = retryAfterMs ?? (kind === "rate_limit" ? backoff : undefined);
  const isPassing = retries > 0 && (wait ?? 0) <= LONGEST_WAIT_MS;
  headers.set("x-should-retry", String(isPassing && retriesMade < retries));
  headers.delete("retry-after");
  headers.delete("retry-after-ms");
  if (isPassing && wait !== undefined) {
    pacer.pause(wait);
    headers.set("retry-after-ms", "0");
  }
}
