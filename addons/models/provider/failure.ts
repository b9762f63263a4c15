import { oneLine, startOf } from "../../../engine/text.js";
import { ModelError } from "../../../lib/types.js";
import { describeDuration, parseDuration } from "./duration.js";
import { type Fields, fieldsOf, parseJson, textOf } from "./json.js";

/** A longer wait is no pause within a run: it is reported, as a quota. */
export const LONGEST_WAIT_MS = 90_000;
const LONGEST_DAILY_WAIT_MS = 15_000;
const LONGEST_QUOTE = 240;

/** What a changed request may cure. Each has its remedy in repair.ts. */
export type Fault =
  | "rejected_generation"
  | "forbidden_call"
  | "call_as_text"
  | "cut_off"
  | "unfinished"
  | "empty_reply"
  | "too_large"
  | "refused_parameter"
  | "refused_reasoning"
  | "missing_reasoning"
  | "missing_signature"
  | "refused_tool_choice"
  | "failed_stream"
  | "unprocessable";

export interface Failure {
  /** The kind of the `ModelError` that it becomes if nothing helps. */
  kind: string;
  /** What happened, for an end user. */
  summary: string;
  /** The server's own error object. */
  error: Fields;
  fault?: Fault;
  /** With `refused_parameter`: the name of the setting. */
  setting?: string;
  /** How many times the same request is worth sending again. */
  retries?: number;
  retryAfterMs?: number;
}

interface Clues {
  status: number;
  /** The error's `type` and `code`, which are steadier than its wording. */
  codes: string;
  message: string;
  /** Gemini's `details`, as text. */
  details: string;
  /** The part of the request that the error is about. */
  param: string;
  wait: number | undefined;
}

type Diagnosis = Omit<Failure, "error" | "retryAfterMs">;

const AUTH = { kind: "auth", summary: "The API key is missing or was refused." };
const QUOTA = { kind: "quota", summary: "The quota is used up." };
const RATE_LIMIT = { kind: "rate_limit", summary: "The rate limit was reached.", retries: 6 };
const OUTAGE = { kind: "unreachable", summary: "The server is not working.", retries: 4 };
const NO_SERVER = { kind: "unreachable", summary: "The server cannot be reached.", retries: 2 };
const REFUSED = { kind: "bad_request", summary: "The server refused the request." };
const NOT_THERE = { kind: "unknown_model", summary: "Check the base URL and the model's name." };
const BLOCKED = { kind: "blocked", summary: "The provider does not allow this account to make the request." };
const RESPONSES_ONLY = {
  kind: "unknown_model",
  summary: "This model needs the Responses API, which is not supported.",
};
export const FILTERED = { kind: "content_filter", summary: "The provider's content filter stopped the reply." };
const TOO_LARGE: Diagnosis = { kind: "context_overflow", summary: "The request is too long.", fault: "too_large" };
const REJECTED: Diagnosis = {
  kind: "bad_generation",
  summary: "The model kept writing replies that the server rejected.",
  fault: "rejected_generation",
};

/** Not every server puts the name of a setting that it refuses in `param`. */
const SETTING = /\b(temperature|reasoning_effort|stream_options|stream)\b/;
const OLLAMA_EFFORT = /\b(reasoning|think) value\b|does not support thinking/;
const OVERFLOW = /context (window|length|size)|reduce the length|input token count|request too large/i;
const BAD_KEY = /\b(valid|invalid|incorrect|missing) (api|auth\w*) (key|header)|api key (not valid|expired)/i;
const NO_MODEL = /\b(invalid|unknown|not a valid) model\b/i;
/** With no output cap, OpenRouter wants credit for the longest reply that the model could write. */
export const AFFORDABLE = /can only afford (\d+)/;
const MISSING_REASONING = /reasoning_content\b.* (must be passed back|is missing)|missing .?reasoning_content/i;
/** Finish reasons with which a server says that it, and not the model, gave up. */
const INTERRUPTED = /^(error|abort|cancel|insufficient_system_resource)/i;
const DAILY = /\([TR]PD\)|per[ -]day/i;

/** The first rule that fits decides. Rejected generations come early, as their messages can quote anything. */
const RULES: [(clues: Clues) => boolean, Diagnosis][] = [
  [(c) => /tool_use_failed|output_parse_failed/.test(c.codes), REJECTED],
  [(c) => /error parsing tool call|failed to parse input at|model produced output that/i.test(c.message), REJECTED],
  [(c) => c.status >= 500 && /XML syntax error|failed to parse (JSON|XML)/i.test(c.message), REJECTED],
  [(c) => /content_filter/.test(c.codes) || (c.status === 403 && /moderation|flagged/i.test(c.message)), FILTERED],
  [(c) => /context_length_exceeded|exceed_context_size_error/.test(c.codes), TOO_LARGE],
  [(c) => c.status === 401 || /invalid_api_key/.test(c.codes) || /API_KEY_INVALID/.test(c.details), AUTH],
  [(c) => c.status < 500 && c.status !== 429 && BAD_KEY.test(c.message), AUTH],
  [(c) => /blocked_api_access|model_permission_blocked|organization_restricted/.test(c.codes), BLOCKED],
  [(c) => /insufficient_quota/.test(c.codes) || /PerDay/.test(c.details), QUOTA],
  [(c) => c.status === 413 || OVERFLOW.test(c.message) || exceedsLimit(c.message), TOO_LARGE],
  [
    (c) => c.status === 402 && AFFORDABLE.test(c.message),
    { ...QUOTA, fault: "refused_parameter", setting: "max_tokens" },
  ],
  [(c) => c.status === 402 && c.wait === undefined, QUOTA],
  [(c) => c.status === 429 && DAILY.test(c.message) && (c.wait ?? Infinity) > LONGEST_DAILY_WAIT_MS, QUOTA],
  [(c) => c.status === 429 && (c.wait ?? 0) > LONGEST_WAIT_MS, QUOTA],
  [(c) => c.status === 429 || c.status === 402, RATE_LIMIT],
  [(c) => c.status === 403, BLOCKED],
  [(c) => /failed to parse tool call arguments|system message must be|jinja/i.test(c.message), REFUSED],
  [(c) => /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|CERT|SSL|bad port/.test(c.codes), NO_SERVER],
  [(c) => c.status >= 500 || [408, 409, 498].includes(c.status), OUTAGE],
  [(c) => /only supported in v1\/responses/.test(c.message), RESPONSES_ONLY],
  [(c) => c.status < 400 || c.status === 404 || c.status === 405, NOT_THERE],
  [(c) => /model_not_found|model_decommissioned/.test(c.codes) || NO_MODEL.test(c.message), NOT_THERE],
  [(c) => /thought_signature/.test(c.message), { ...REFUSED, fault: "missing_signature" }],
  [(c) => /\breasoning(_content)?\b.* is unsupported/.test(c.message), { ...REFUSED, fault: "refused_reasoning" }],
  [(c) => MISSING_REASONING.test(c.message), { ...REFUSED, fault: "missing_reasoning" }],
  [(c) => /\btool_choice\b/.test(`${c.param} ${c.message}`), { ...REFUSED, fault: "refused_tool_choice" }],
  [(c) => c.param.startsWith("stream"), { ...REFUSED, fault: "failed_stream" }],
  [(c) => SETTING.test(c.param), { ...REFUSED, fault: "refused_parameter" }],
  [(c) => c.status === 422, { ...REFUSED, fault: "unprocessable" }],
  [(c) => c.param !== "", { ...REFUSED, fault: "refused_parameter" }],
];

/** Says what is wrong with a server's answer, or nothing when it holds a reply. */
export function classify(httpStatus: number, body: string, headers: Headers): Failure | undefined {
  const json = parseJson(body);
  const parsed = Array.isArray(json) ? json[0] : json;
  const found = httpStatus < 300 ? errorInReply(fieldsOf(parsed)) : (fieldsOf(parsed).error ?? parsed ?? body);
  if (found === undefined) return undefined;

  const error = typeof found === "string" ? { message: found } : fieldsOf(found);
  // A router keeps the upstream provider's words in `metadata`.
  const message = [error.message, error.detail, fieldsOf(error.metadata).raw].map(textOf).filter(Boolean).join(": ");
  if (error.type === "in_process" && error.code !== "context_length_exceeded") {
    return { kind: textOf(error.code), summary: message, error };
  }
  const details = JSON.stringify(error.details ?? "");
  const wait = waitAsked(headers, `${message} ${details}`);
  const status = httpStatus >= 300 ? httpStatus : Number(error.status_code ?? error.code) || 502;
  const param = textOf(error.param) || (OLLAMA_EFFORT.test(message) ? "reasoning_effort" : message.match(SETTING)?.[0]);
  const clues = { status, codes: `${error.type} ${error.code}`, message, details, param: param ?? "", wait };
  const verdict: Diagnosis = RULES.find(([fits]) => fits(clues))?.[1] ?? REFUSED;
  const setting = verdict.fault === "refused_parameter" ? (verdict.setting ?? param) : undefined;
  return { ...verdict, setting, error: { ...error, message: message || `HTTP ${status}` }, retryAfterMs: wait };
}

/** One line: whose failure it is, what happened, how long to wait, and the server's own words. */
export function toModelError({ kind, summary, error, retryAfterMs }: Failure, model: string): ModelError {
  if (error.type === "in_process") return new ModelError(kind, oneLine(textOf(error.message)));
  const said = oneLine(startOf(textOf(error.message), LONGEST_QUOTE)).trim();
  const wait = retryAfterMs ? ` Try again in ${describeDuration(retryAfterMs)}.` : "";
  return new ModelError(kind, `${oneLine(model)}: ${summary}${wait}${said && ` (${said})`}`, retryAfterMs);
}

/** A 200 can hold an error, an interrupted reply, a web page or nothing. */
function errorInReply({ error, choices }: Fields): unknown {
  const choice = fieldsOf(Array.isArray(choices) ? choices[0] : undefined);
  if (error || choice.error) return error || choice.error;
  if (INTERRUPTED.test(textOf(choice.finish_reason))) return `The reply was interrupted: ${choice.finish_reason}`;
  return choice.message || wasFiltered(choice) ? undefined : "Its answer holds no chat completion";
}

/** Gemini adds its reason after the name. */
export function wasFiltered(choice: Fields): boolean {
  return textOf(choice.finish_reason).startsWith("content_filter");
}

function exceedsLimit(message: string): boolean {
  const [, limit, requested] = message.match(/Limit:? (\d+).*Requested:? ~?(\d+)/) ?? [];
  return Number(requested) > Number(limit);
}

export function waitAsked(headers: Pick<Headers, "get">, text = ""): number | undefined {
  const retryAfter = headers.get("retry-after");
  const untilDate = Math.max(0, Date.parse(retryAfter ?? "") - Date.now());
  return (
    parseDuration(`${headers.get("retry-after-ms")}ms`) ??
    parseDuration(retryAfter) ??
    (Number.isNaN(untilDate) ? undefined : untilDate) ??
    parseDuration(text.match(/(?:try again in |"retryDelay":")(\d[\d.hms]*[hms])\b/i)?.[1])
  );
}
