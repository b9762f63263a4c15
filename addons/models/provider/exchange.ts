import OpenAI from "openai";
import { untilAborted } from "../../../engine/time-limit.js";
import { ModelError } from "../../../lib/types.js";
import type { Failure } from "./failure.js";
import { type Fields, fieldsOf, objectsOf, parseJson } from "./json.js";
import { assemble } from "./stream.js";
import { ELAPSED_MS, type OwnRequest, readAnswer } from "./transport.js";

/** Response headers with which a replayed reply says how long it first took, and which code recorded it. */
export const RECORDED_MS = "x-plainloop-recorded-ms";
export const RECORDED_AT = "x-plainloop-recorded-at";

/** What came back for one request. */
export interface Exchange {
  completion: Fields;
  refusal?: Failure;
  ms: number;
  recordedAt?: string;
}

export interface SendOptions {
  signal?: AbortSignal;
  /** Asks for a stream. It gets all the text so far, each time that more arrives. */
  onContent?(text: string): void;
  secrets: string[];
}

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

/** One request, with the client's own retries. An abort rejects with the signal's reason, wherever it strikes. */
export async function send(client: OpenAI, body: Body, { signal, onContent, secrets }: SendOptions): Promise<Exchange> {
  signal?.throwIfAborted();
  // The client never removes its listeners, so it gets a signal of its own.
  const own = new AbortController();
  const options = { signal: own.signal, fetchOptions: { own: { signal } } satisfies OwnRequest as object };

  async function whole(): Promise<Exchange> {
    // The client's own parsing would round a long id.
    const response = await client.chat.completions.create(body, options).asResponse();
    return { completion: objectsOf(parseJson(await response.text()))[0] ?? {}, ...timing(response.headers) };
  }

  async function streamed(): Promise<Exchange> {
    const request = { ...body, stream: true as const, stream_options: { include_usage: true } };
    const { data, response } = await client.chat.completions.create(request, options).withResponse();
    const started = performance.now();
    const assembled = await assemble(data, (text) => signal?.aborted || onContent?.(text));
    const { headers } = response;
    const time = timing(headers, performance.now() - started);
    const { text, failure } = readAnswer({ status: 200, headers, body: JSON.stringify(assembled) }, secrets);
    if (!failure) return { completion: JSON.parse(text), ...time };
    // It is too late for the client's retries, so a failure that may pass becomes one to repair.
    return { completion: {}, refusal: failure.retries ? { ...failure, fault: "failed_stream" } : failure, ...time };
  }

  try {
    const sent = onContent ? streamed() : whole();
    return await (signal ? untilAborted(sent, signal) : sent);
  } catch (error) {
    if (signal?.aborted) own.abort(signal.reason);
    signal?.throwIfAborted();
    if (!(error instanceof OpenAI.APIError)) throw error;
    const refusal = fieldsOf(error.error).failure as Failure | undefined;
    if (!refusal) throw new ModelError("unreachable", `The server gave no answer. ${error.message}`);
    return { completion: {}, refusal, ...timing(error.headers) };
  }
}

function timing(headers: Headers, streamingMs = 0): Pick<Exchange, "ms" | "recordedAt"> {
  const ms = Number(headers.get(RECORDED_MS) ?? Number(headers.get(ELAPSED_MS)) + streamingMs) || 0;
  return { ms, recordedAt: headers.get(RECORDED_AT) ?? undefined };
}
