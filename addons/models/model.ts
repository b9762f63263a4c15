import OpenAI from "openai";
import { untilAborted } from "../../engine/time-limit.js";
import type { Model, ModelRequest, Reply } from "../../lib/types.js";
import { ModelError } from "../../lib/types.js";
import { readCredentials } from "./provider/credentials.js";
import { type Draft, requestBody } from "./provider/draft.js";
import { describeDuration } from "./provider/duration.js";
import { type Failure, toModelError } from "./provider/failure.js";
import { fitWindow } from "./provider/fit.js";
import { wireMessages } from "./provider/history.js";
import { type Fields, fieldsOf } from "./provider/json.js";
import { Pacer } from "./provider/pace.js";
import { adjustSettings, repair } from "./provider/repair.js";
import { readRejection, readReply, readUsage } from "./provider/reply.js";
import { ELAPSED_MS, type Fetch, transport } from "./provider/transport.js";

export type { Fetch };

/** Told what is happening during a long wait, and how far along it is when that is known. */
export type OnStatus = (status: string, fraction?: number) => void;

/** Where a model is, and how to ask it. */
export interface Endpoint extends Pick<Model, "name" | "provider" | "id" | "settings"> {
  baseURL: string;
  apiKey?: string;
  /** Answers requests in place of the network. */
  fetch?: Fetch;
  /** For a server that drops what does not fit without saying so: its window, and how a user widens it. */
  window?: { tokens: number; advice: string };
  /** For a server that makes calls whenever it sees tools. */
  ignoresToolChoice?: boolean;
  onStatus?: OnStatus;
}

export interface PacedModel extends Model {
  /** Waits until the rate limit has room for a new run. */
  ready(signal?: AbortSignal): Promise<void>;
  /** How long, so far, requests have been held back for the rate limit. */
  heldMs(): number;
}

/** Response headers with which a replayed reply says how long it first took, and which code recorded it. */
export const RECORDED_MS = "x-plainloop-recorded-ms";
export const RECORDED_AT = "x-plainloop-recorded-at";

/** A model whose every turn ends in a clean reply or a `ModelError`, whatever the server behind it does. */
export function createModel(endpoint: Endpoint): PacedModel {
  const { name, provider, id, onStatus } = endpoint;
  const credentials = readCredentials(endpoint.baseURL, endpoint.apiKey);
  const pacer = new Pacer((ms) => onStatus?.(`Waiting ${describeDuration(ms)} for the rate limit of ${name}.`));
  const client = new OpenAI({
    baseURL: credentials.baseURL,
    // The transport holds the key, so printing a model shows none. It also ends the retries, by kind of failure.
    apiKey: "unused",
    adminAPIKey: null,
    webhookSecret: null,
    maxRetries: 6,
    logLevel: "off",
    fetch: transport(endpoint.fetch ?? ((url, init) => fetch(url, init)), credentials, pacer),
  });
  let settings = endpoint.settings;

  async function complete(request: ModelRequest, signal?: AbortSignal): Promise<Reply> {
    let draft = firstDraft(request, { ...endpoint, settings });
    const failures: Failure[] = [];
    const spent = { usage: { inputTokens: 0, outputTokens: 0 }, ms: 0 };
    while (true) {
      const { completion, refusal, headers } = await send(client, requestBody(id, draft), signal);
      const usage = readUsage(completion);
      spent.usage.inputTokens += usage.inputTokens;
      spent.usage.outputTokens += usage.outputTokens;
      spent.ms += Number(headers.get(RECORDED_MS) ?? headers.get(ELAPSED_MS)) || 0;

      const { message, failure } = refusal ? readRejection(refusal, draft) : readReply(completion, draft, name);
      const replyWith = (message: Reply["message"]): Reply => {
        const repairs = [...failures, failure].flatMap((each) => each?.fault ?? []);
        const recordedAt = headers.get(RECORDED_AT) ?? undefined;
        return { message, ...spent, recordedAt, ...(repairs.length > 0 && { repairs }) };
      };
      if (message) return replyWith(message);

      const next = repair(draft, failure, failures);
      // A run that is out of steps should end as that, with what it has, and not as a failure of the model.
      const isLastWord = request.toolChoice === "none" && failure.kind === "bad_generation";
      if (!next && isLastWord) return replyWith({ role: "assistant", content: "" });
      if (!next) throw Object.assign(toModelError(failure, name), { usage: spent.usage });
      if (failure.fault === "refused_parameter") settings = adjustSettings(settings, failure.error) ?? settings;
      failures.push(failure);
      draft = next;
    }
  }

  const [ready, heldMs] = [pacer.ready.bind(pacer), pacer.heldMs.bind(pacer)];
  return { name, provider, id, settings, client, complete, ready, heldMs };
}

function firstDraft({ messages, tools, toolChoice }: ModelRequest, endpoint: Endpoint): Draft {
  const { name, settings, window, ignoresToolChoice = false } = endpoint;
  const hideTools = ignoresToolChoice && toolChoice === "none";
  const draft = { messages: wireMessages(messages, name), tools, toolChoice, settings, nudges: [], hideTools };
  const fitted = window ? fitWindow(draft, window.tokens) : draft;
  if (fitted) return fitted;
  throw new ModelError("context_overflow", `${name}: The request is over ${window?.tokens} tokens. ${window?.advice}`);
}

interface Exchange {
  completion: Fields;
  refusal?: Failure;
  headers: Headers;
}

/** One request, with the client's own retries. An abort rejects with the signal's reason, wherever it strikes. */
async function send(client: OpenAI, body: ReturnType<typeof requestBody>, caller?: AbortSignal): Promise<Exchange> {
  caller?.throwIfAborted();
  // The client never removes its listeners, so it gets a signal of its own.
  const own = new AbortController();
  try {
    const sent = client.chat.completions.create(body, { signal: own.signal }).withResponse();
    const { data, response } = await (caller ? untilAborted(sent, caller) : sent);
    return { completion: fieldsOf([data].flat()[0]), headers: response.headers };
  } catch (error) {
    if (caller?.aborted) own.abort(caller.reason);
    caller?.throwIfAborted();
    if (!(error instanceof OpenAI.APIError)) throw error;
    const refusal = fieldsOf(error.error).failure as Failure | undefined;
    if (!refusal) throw new ModelError("unreachable", `The server gave no answer. ${error.message}`);
    return { completion: {}, refusal, headers: error.headers };
  }
}
