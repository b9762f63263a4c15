import { startOf } from "../../../engine/text.js";
import type { Message } from "../../../lib/types.js";
import { type Draft, outputCap, withOutputCap } from "./draft.js";
import type { Failure } from "./failure.js";
import { isAnswer, withoutReasoning } from "./history.js";
import { type Fields, textOf } from "./json.js";

/** On the low side, as tables and JSON take more tokens than prose. */
export const CHARACTERS_PER_TOKEN = 3.5;
export const USUAL_CAP = 1024;
export const SMALLEST_CAP = 256;
const SHORTEST_RESULT = 200;
const SHORTENED = "\n[Shortened to save space.]";
/** Sizes are estimates, so aim a little under the limit. */
export const MARGIN = 0.95;
/** The share of a request to keep when the server gives no figures. */
const BLIND_SHARE = 0.8;
/** Old results go in one large step, as every change to them costs the server its cached prefix. */
const LARGE_STEP = 0.6;

type Counted = "input" | "output" | "both";

/** A smaller request, sized from the server's refusal; or nothing, when only the instructions and the task are left. */
export function fit(draft: Draft, { error }: Failure): Draft | undefined {
  const { limit, requested, counts } = readLimit(draft, error);
  const cap = outputCap(draft);
  if (counts === "input") return trim(draft, requested > limit ? (limit * MARGIN) / requested : BLIND_SHARE);

  if (!(requested > limit)) {
    const capped = lowerCap(draft, cap === undefined ? USUAL_CAP : cap / 2);
    return trim(capped ?? draft, BLIND_SHARE) ?? capped;
  }
  if (counts === "output") return lowerCap(draft, limit * MARGIN);
  const prompt = cap === undefined ? estimateTokens(draft) : requested - cap;
  const room = limit * MARGIN - prompt;
  const capped = lowerCap(draft, Math.min(room, cap ?? USUAL_CAP));
  if (room >= SMALLEST_CAP) return capped;
  return trim(capped ?? draft, (limit * MARGIN - SMALLEST_CAP) / prompt) ?? capped;
}

/** The limit that a refusal names, and which tokens count towards it. A figure that the server does not give is NaN. */
export function readLimit(draft: Draft, error: Fields): { limit: number; requested: number; counts: Counted } {
  const message = textOf(error.message);
  const find = (pattern: RegExp): string | undefined => message.match(pattern)?.[1];
  const capCounts = message.includes("(TPM)") || (outputCap(draft) && /completion|output|max_tokens/.test(message));
  return {
    limit: Number(error.n_ctx ?? find(/(?:Limit:? |context length is |tokens allowed \()(\d+)/)),
    requested: Number(error.n_prompt_tokens ?? find(/(?:requested:? (?:about |~)?|resulted in |token count \()(\d+)/i)),
    counts: message.includes("(OTPM)") ? "output" : capCounts ? "both" : "input",
  };
}

export function lowerCap(draft: Draft, wanted: number): Draft | undefined {
  const cap = Math.max(SMALLEST_CAP, Math.floor(wanted));
  return cap < (outputCap(draft) ?? Infinity) ? withOutputCap(draft, cap) : undefined;
}

function sizeOf(value: unknown): number {
  return JSON.stringify(value).length;
}

/** Many tokenizers take a whole token for each character of a number, and for each character outside ASCII. */
export function estimateTokens({ messages, tools, nudges }: Draft): number {
  const text = JSON.stringify([messages, tools, nudges]);
  const prose = text.replace(/\d[\d.,]*.?|[^ -~]/g, "").length;
  return prose / CHARACTERS_PER_TOKEN + (text.length - prose);
}

/** Gives up what matters least first: reasoning, old results, earlier turns, and only then the newest results. */
export function trim(draft: Draft, share: number): Draft | undefined {
  const before = sizeOf(draft.messages);
  const goal = (part: number): number => (before + sizeOf(draft.tools)) * part - sizeOf(draft.tools);
  const newest = draft.messages.findLastIndex(({ role }) => role === "assistant");

  let messages = shrinkEach(draft.messages, goal(share), withoutReasoning);
  if (sizeOf(messages) > goal(share)) {
    const shortenOld: Shrink = (message, _, index) => (index < newest ? shorten(message, Infinity) : message);
    messages = shrinkEach(messages, goal(Math.min(share, LARGE_STEP)), shortenOld);
  }
  while (sizeOf(messages) > goal(share) && messages.some(isAnswer)) messages = withoutOldestTurn(messages);
  messages = shrinkEach(messages, goal(share), shorten);
  return sizeOf(messages) < before ? { ...draft, messages } : undefined;
}

/** From a question to its answer. A user message before that question sets the scene for later turns too, and stays. */
function withoutOldestTurn(messages: Message[]): Message[] {
  const question = messages.findIndex(({ role }) => role === "assistant") - 1;
  const answer = messages.findIndex(isAnswer);
  return messages.filter(({ role }, index) => index < question || index > answer || role === "system");
}

type Shrink = (message: Message, excess: number, index: number) => Message;

/** Oldest first, until the messages are down to `goal` characters. */
function shrinkEach(messages: Message[], goal: number, shrink: Shrink): Message[] {
  let excess = sizeOf(messages) - goal;
  return messages.map((message, index) => {
    if (excess <= 0) return message;
    const smaller = shrink(message, excess, index);
    excess -= sizeOf(message) - sizeOf(smaller);
    return smaller;
  });
}

function shorten(message: Message, excess: number): Message {
  if (message.role !== "tool") return message;
  const text = textOf(message.content);
  const kept = startOf(text, Math.max(SHORTEST_RESULT, text.length - excess - sizeOf(SHORTENED)));
  // A number cut in two would read as another number.
  const content = kept.replace(/[\d.,]{1,30}$/, "") + SHORTENED;
  return content.length < text.length ? { ...message, content } : message;
}
