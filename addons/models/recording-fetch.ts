import type { Fetch } from "./model.js";
import { hideSecretsInBody } from "./provider/credentials.js";
import { RECORDED_AT, RECORDED_MS } from "./provider/exchange.js";
import { classify } from "./provider/failure.js";
import { isChatRequest } from "./provider/transport.js";
import type { Recorder } from "./recording.js";

/** These failures are part of a conversation, and a replay needs them to reach the repaired request. An outage is not. */
const REPLAYED_FAILURES = ["bad_generation", "context_overflow"];

/** At these addresses a model's name says which model it is, so their recordings need no source. */
const PROVIDERS = ["https://api.groq.com", "https://api.openai.com"];

/** Records a server's replies, keyed by its address and the request's body. No header or query, where keys travel, is kept. */
export function recordingFetch(record: Recorder, server: Fetch = fetch): Fetch {
  return async (url, init) => {
    if (!isChatRequest(url, init ?? {})) return server(url, init);
    const { origin, pathname } = new URL(String(url));
    const source = PROVIDERS.includes(origin) ? undefined : origin + pathname;
    // A reply is recorded whole, under one key, whether or not a stream was asked for.
    const { stream, stream_options, ...request } = JSON.parse(String(init?.body));
    let live: Response | undefined;
    let isOutage = false;

    async function ask(): Promise<{ status: number; body: string }> {
      const response = await server(url, { ...init, body: JSON.stringify(request) });
      const key = new Headers(init?.headers).get("authorization")?.split(" ").slice(1) ?? [];
      const body = hideSecretsInBody(await response.clone().text(), key);
      const failure = classify(response.status, body, response.headers);
      live = response;
      isOutage = failure !== undefined && !REPLAYED_FAILURES.includes(failure.kind);
      if (isOutage) throw new Error("Not worth replaying.");
      return { status: response.status, body };
    }

    try {
      const { reply, ms, recordedAt = "" } = await record(request, ask, source);
      const headers = { [RECORDED_MS]: String(ms), [RECORDED_AT]: recordedAt };
      return live ?? new Response(reply.body, { status: reply.status, headers });
    } catch (error) {
      if (live && isOutage) return live;
      throw error;
    }
  };
}
