import { ModelError } from "../../../lib/types.js";
import { type Credentials, hideSecrets, hideSecretsInBody } from "./credentials.js";
import { classify, type Failure, LONGEST_WAIT_MS } from "./failure.js";
import { CHARACTERS_PER_TOKEN } from "./fit.js";
import { fieldsOf, textOf } from "./json.js";
import type { Pacer } from "./pace.js";

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** The time one request took, without any wait before it. */
export const ELAPSED_MS = "x-plainloop-elapsed-ms";

interface ServerReply {
  status: number;
  headers: Headers;
  body: string;
}

/**
 * The `fetch` under the `openai` client. It paces each request, reads the whole answer and tells the client whether to
 * retry. Left alone, the client retries a spent quota, gives up on a broken body and cannot be woken from a long wait.
 */
export function transport(send: Fetch, credentials: Credentials, pacer: Pacer): Fetch {
  return async (input, init = {}) => {
    const [url, request] = address(String(input), init, credentials);
    const body = textOf(init.body);
    if (!url.pathname.endsWith("/chat/completions") || body.includes('"stream":true')) return send(url.href, request);

    const tokens = estimateTokens(body);
    await pacer.reserve(tokens, init.signal ?? undefined);
    const started = performance.now();
    const answer = await read(() => send(url.href, request), url.origin);
    pacer.settle(tokens, answer.headers);
    init.signal?.throwIfAborted();

    const { status, headers } = answer;
    headers.set(ELAPSED_MS, String(performance.now() - started));
    headers.set("content-type", "application/json");
    const text = hideSecretsInBody(answer.body, credentials.secrets);
    const failure = classify(status, text, headers);
    if (!failure) return new Response(text, { headers });

    steer(headers, failure, Number(new Headers(init.headers).get("x-stainless-retry-count")), pacer);
    failure.error.message = hideSecrets(textOf(failure.error.message), credentials.secrets);
    return Response.json(
      { error: { ...failure.error, failure } },
      { status: status >= 400 && status < 600 ? status : 502, headers },
    );
  };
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
  return [url, { ...init, headers, redirect: "manual" }];
}

/** Providers count the output cap as spent until the reply is done. */
function estimateTokens(body: string): number {
  const cap = Number(body.match(/"max_(?:completion_)?tokens":(\d+)/)?.[1] ?? 0);
  return Math.ceil(body.length / CHARACTERS_PER_TOKEN) + cap;
}

/** A connection that fails, before or in the middle of the body, is put into words like any other error. */
async function read(send: () => Promise<Response>, origin: string): Promise<ServerReply> {
  try {
    const response = await send();
    const body = await response.text();
    const { status } = response;
    if (status >= 300 && status < 400) return failed(404, { message: `${origin} redirects, which is not followed` });
    return { status, headers: new Headers(response.headers), body };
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

/** A wait that the server names is left to the pacer, where it holds back every run and can be aborted. */
function steer(headers: Headers, { retries = 0, retryAfterMs }: Failure, retriesMade: number, pacer: Pacer): void {
  const isPassing = retries > 0 && (retryAfterMs ?? 0) <= LONGEST_WAIT_MS;
  headers.set("x-should-retry", String(isPassing && retriesMade < retries));
  headers.delete("retry-after");
  headers.delete("retry-after-ms");
  if (isPassing && retryAfterMs !== undefined) {
    pacer.pause(retryAfterMs);
    headers.set("retry-after-ms", "0");
  }
}
