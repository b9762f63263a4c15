import type { Reply, ToolCall, Usage } from "../../../lib/types.js";
import { type Draft, mayCall, outputCap } from "./draft.js";
import { type Failure, type Fault, FILTERED, wasFiltered } from "./failure.js";
import { callsOf, REASONING, SIGNED } from "./history.js";
import { type Fields, fieldsOf, isObject, objectsOf, parseJson, pick, textOf } from "./json.js";
import { cleanName, mentionsCall, type WrittenCall, writtenCalls } from "./written-call.js";

/** A usable message, a failure, or both when the message was rescued from the failure. */
export type Reading = { message: Reply["message"]; failure?: Failure } | { message?: undefined; failure: Failure };

/** The finish reasons that mean a whole reply. Some servers give none. */
const FINISHED = /^(stop(_sequence)?|tool_(calls?|use)|function_call|eos(_token)?|end(_turn)?|complete|)$/i;
const OUT_OF_TOKENS = /^((model_)?length|max_tokens)$/i;

/** Turns a 200 into the one shape the loop knows, or says why it cannot be used. */
export function readReply(completion: Fields, draft: Draft, model: string): Reading {
  const choice = objectsOf(completion.choices)[0] ?? {};
  const raw = fieldsOf(choice.message);
  const content = withoutThinking(contentText(raw.content) || textOf(raw.refusal));
  const calls = objectsOf(raw.tool_calls);
  if (wasFiltered(choice)) return { failure: { ...FILTERED, error: {} } };

  // Some servers label a cut-off call as finished, and its arguments can still be valid JSON.
  const reachedCap = readUsage(completion).outputTokens >= (outputCap(draft) ?? Infinity);
  const reason = textOf(choice.finish_reason);
  if (OUT_OF_TOKENS.test(reason) || (reachedCap && calls.length > 0)) {
    return { failure: mistake("cut_off", "The model kept running out of output tokens.") };
  }
  if (!FINISHED.test(reason)) {
    const failure = mistake("unfinished", "The model's replies kept ending before they were complete.");
    return { failure: { ...failure, error: { message: reason } } };
  }
  if (calls.length > 0 && draft.toolChoice === "none") return { message: { role: "assistant", content } };

  const written = calls.length > 0 ? [] : writtenCalls(content);
  // Only DeepSeek wants the reasoning behind an answer back.
  const echoed = pick(raw, [...SIGNED, ...(calls.length + written.length > 0 ? REASONING : ["reasoning_content"])]);
  const isTagged = Object.keys(echoed).length > 0 || calls.some((call) => "extra_content" in call);
  const extras = { ...echoed, ...(isTagged && { writtenBy: model }) };
  if (calls.length > 0) return { message: { ...callMessage(calls, draft), content: content || null, ...extras } };
  if (content.trim() === "") return { failure: mistake("empty_reply", "The model kept giving empty replies.") };

  const areKnown = written.length > 0 && written.every(({ name }) => draft.tools.some((t) => t.function.name === name));
  if (draft.tools.length === 0 || !(areKnown || mentionsCall(content))) {
    return { message: { role: "assistant", content, ...extras } };
  }
  if (!mayCall(draft)) return { failure: forbiddenCall() };
  const failure = mistake("call_as_text", "The model kept writing its tool calls as text.");
  return areKnown ? { message: { ...rebuild(written, draft), ...extras }, failure } : { failure };
}

/** A generation that the server rejected may still hold a call, which the loop can judge better, or an answer. */
export function readRejection(failure: Failure, draft: Draft): Reading {
  if (failure.error.code !== "tool_use_failed") return { failure };
  if (!mayCall(draft)) return { failure: forbiddenCall() };
  const text = textOf(failure.error.failed_generation);
  const written = writtenCalls(text);
  if (written.length > 0) return { message: rebuild(written, draft), failure };
  const isAnswer = /tool choice is required/i.test(textOf(failure.error.message)) && text.trim() && !mentionsCall(text);
  return isAnswer ? { message: { role: "assistant", content: text }, failure } : { failure };
}

/** Gemini counts its thinking in the total alone. */
export function readUsage(completion: Fields): Usage {
  const count = (name: string): number => Math.max(0, Number(fieldsOf(completion.usage)[name]) || 0);
  const inputTokens = count("prompt_tokens");
  return { inputTokens, outputTokens: Math.max(count("completion_tokens"), count("total_tokens") - inputTokens) };
}

export function readConfidence(completion: Fields): Pick<Reply, "confidence"> {
  const { confidence } = fieldsOf(objectsOf(completion.choices)[0]?.message);
  return typeof confidence === "number" ? { confidence } : {};
}

function mistake(fault: Fault, summary: string): Failure {
  return { kind: "bad_generation", fault, summary, error: {} };
}

function forbiddenCall(): Failure {
  return mistake("forbidden_call", "The model kept calling tools when it was asked for an answer.");
}

export function contentText(content: unknown): string {
  return Array.isArray(content) ? content.map((part) => textOf(fieldsOf(part).text)).join("") : textOf(content);
}

/** A server with no reasoning parser leaves the thinking in the text, with either tag possibly missing. */
export function withoutThinking(text: string): string {
  const [open, close] = [text.indexOf("<think>"), text.indexOf("</think>")];
  const isMentioned = open !== -1 && text.slice(0, open).trim() !== "" && (close === -1 || open < close);
  if (isMentioned || (open === -1 && close === -1)) return text;
  return close === -1 ? "" : text.slice(close + "</think>".length).trim();
}

function rebuild(calls: WrittenCall[], draft: Draft): Reply["message"] {
  const unnumbered = calls.map((call) => ({ function: call }));
  return callMessage(unnumbered, draft);
}

function callMessage(calls: Fields[], { messages }: Draft): Reply["message"] {
  const taken = new Set(messages.flatMap(callsOf).map(({ id }) => id));
  const tool_calls = calls.map((call): ToolCall => {
    const { name, arguments: args } = fieldsOf(call.function);
    return {
      id: claimId(textOf(call.id), taken),
      type: "function",
      function: { name: cleanName(textOf(name)) || "unnamed", arguments: argumentsText(args) },
      ...pick(call, SIGNED),
    };
  });
  return { role: "assistant", content: null, tool_calls };
}

/** New ids are counted, not random, so that the next request can be found in a recording. */
function claimId(offered: string, taken: Set<string>): string {
  let id = offered;
  for (let n = taken.size + 1; id === "" || taken.has(id); n++) id = `call${String(n).padStart(5, "0")}`;
  taken.add(id);
  return id;
}

/** Broken JSON is kept as it is: the loop tells the model what is wrong with it. */
function argumentsText(args: unknown): string {
  if (typeof args !== "string") return JSON.stringify(args ?? {});
  const value = parseJson(args);
  if (args.trim() === "" || value === null) return "{}";
  return typeof value === "string" && isObject(parseJson(value)) ? value : args;
}
