import OpenAI from "openai";
import { rememberKeys } from "../../engine/secrets.js";
import type { Model, ModelRequest, Reply } from "../../lib/types.js";
import { repairingByHand } from "./provider/by-hand.js";
import { readCredentials, realKeys } from "./provider/credentials.js";
import { type Adjustment, type Draft, requestBody, type Settings } from "./provider/draft.js";
import { describeDuration } from "./provider/duration.js";
import { type Exchange, send } from "./provider/exchange.js";
import { type Failure, toModelError } from "./provider/failure.js";
import { wireMessages } from "./provider/history.js";
import { Pacer } from "./provider/pace.js";
import { isLasting, repair } from "./provider/repair.js";
import { readConfidence, readRejection, readReply, readUsage } from "./provider/reply.js";
import { Room, type Window } from "./provider/room.js";
import { shownText } from "./provider/shown-text.js";
import { type Fetch, transport } from "./provider/transport.js";

export type { Fetch };

/** Told what is happening during a long wait, and how far along it is when that is known. */
export type OnStatus = (status: string, fraction?: number) => void;

/** Where a model is, and how to ask it. */
export interface Endpoint extends Pick<Model, "name" | "provider" | "id" | "settings"> {
  baseURL: string;
  apiKey?: string;
  /** Answers requests in place of the network. */
  fetch?: Fetch;
  /** For a server that drops what does not fit without saying so. */
  window?: Window;
  /** For a server that makes calls whenever it sees tools. */
  ignoresToolChoice?: boolean;
  onStatus?: OnStatus;
}

/** A model whose every turn ends in a clean reply or a `ModelError`, whatever the server behind it does. */
export function createModel(endpoint: Endpoint): Model {
  const { name, provider, id, settings, onStatus, ignoresToolChoice = false } = endpoint;
  const credentials = readCredentials(endpoint.baseURL, endpoint.apiKey);
  const { secrets } = credentials;
  rememberKeys(secrets);
  const pacer = new Pacer((ms) => onStatus?.(`Waiting ${describeDuration(ms)} for the rate limit of ${name}.`));

  // What the server's answers have taught: the size of request that fits, the settings it takes, and what it refuses.
  const room = new Room(name, endpoint.window);
  const learned: Adjustment[] = [];
  const adjust = (asked: Settings): Settings => learned.reduce((result, change) => change(result), asked);
  const lasting = new Map<Failure["fault"], Failure>();

  const paced = transport(endpoint.fetch ?? ((url, init) => fetch(url, init)), credentials, pacer);
  const client = new OpenAI({
    baseURL: credentials.baseURL,
    // The transport holds the key, so printing a model shows none. It also ends the retries, by kind of failure.
    apiKey: "unused",
    adminAPIKey: null,
    webhookSecret: null,
    maxRetries: 6,
    logLevel: "off",
    fetch: repairingByHand(paced, adjust, (draft, refusal, signal) => takeTurn(draft, signal, refusal)),
  });

  async function complete(request: ModelRequest, signal?: AbortSignal): Promise<Reply> {
    let draft: Draft = {
      ...request,
      messages: wireMessages(request.messages, name),
      withOldReasoning: () => wireMessages(request.messages, name, true),
      settings: adjust(settings),
      nudges: [],
      hideTools: ignoresToolChoice && request.toolChoice === "none",
      stream: request.onText !== undefined,
    };
    for (const failure of lasting.values()) draft = repair(draft, failure, []) ?? draft;
    await room.measureIfTight(draft, client, signal);
    return takeTurn(room.fit(draft), signal);
  }

  /** Sends a request, and repairs it until its reply can be used. With `refusal`, it was already sent once. */
  async function takeTurn(first: Draft, signal?: AbortSignal, refusal?: Failure): Promise<Reply> {
    const shown = first.onText && shownText(first.onText, realKeys(secrets), first.tools.length > 0);
    const ask = (draft: Draft): Promise<Exchange> =>
      send(client, requestBody(id, draft), { signal, secrets, onContent: draft.stream ? shown?.update : undefined });
    const failures: Failure[] = [];
    const spent = { usage: { inputTokens: 0, outputTokens: 0 }, ms: 0 };
    let draft = first;
    let exchange: Exchange = refusal ? { completion: {}, refusal, ms: 0 } : await ask(draft);
    while (true) {
      const usage = readUsage(exchange.completion);
      spent.usage.inputTokens += usage.inputTokens;
      spent.usage.outputTokens += usage.outputTokens;
      spent.ms += exchange.ms;
      if (exchange.refusal?.fault !== "refused_parameter") learned.push(...(draft.adjustments?.splice(0) ?? []));

      const { completion, refusal, recordedAt } = exchange;
      const { message, failure } = refusal ? readRejection(refusal, draft) : readReply(completion, draft, name);
      const replyWith = (message: Reply["message"]): Reply => {
        room.learn(draft, usage, failures);
        shown?.finish(message.content ?? "");
        const repairs = [...failures, failure].flatMap((each) => each?.fault ?? []);
        return { message, ...spent, recordedAt, ...(repairs.length > 0 && { repairs }), ...readConfidence(completion) };
      };
      if (message) return replyWith(message);

      const next = repair(draft, failure, failures);
      // A run that is out of steps should end as that, with what it has, and not as a failure of the model.
      const isLastWord = first.toolChoice === "none" && failure.kind === "bad_generation";
      if (!next && isLastWord) return replyWith({ role: "assistant", content: "" });
      if (!next) throw Object.assign(toModelError(causeOf(failure, failures), name), { usage: spent.usage });
      if (isLasting(failure)) lasting.set(failure.fault, failure);
      failures.push(failure);
      draft = room.fit(next);
      exchange = await ask(draft);
    }
  }

  return { name, provider, id, settings, client, complete };
}

/** When the server also refuses our replacement for a setting, its first message is the one that says what is wrong. */
function causeOf(last: Failure, earlier: Failure[]): Failure {
  return (last.setting && earlier.find(({ setting }) => setting === last.setting)) || last;
}
