import { type Draft, mayCall, outputCap, type Settings, withOutputCap } from "./draft.js";
import { type Failure, type Fault, SETTING } from "./failure.js";
import { fit } from "./fit.js";
import { asPlainText, withoutReasoning, withSignatures } from "./history.js";
import { type Fields, textOf } from "./json.js";

/** How many repairs one turn gets, by kind of failure. Transport retries are counted apart, by the client. */
const BUDGETS: Record<string, number> = { bad_generation: 2, context_overflow: 4, bad_request: 3 };
const TRIED_ONCE: Fault[] = ["forbidden_call", "unprocessable", "refused_reasoning", "missing_signature"];

/** Each gives the request to send next, or nothing when it has nothing left to try. */
const REMEDIES: Record<Fault, (draft: Draft, error: Fields) => Draft | undefined> = {
  rejected_generation: (draft) => nudge(draft, "Your last reply could not be read."),
  empty_reply: (draft) => nudge(draft, "Your last reply was empty."),
  call_as_text: (draft) => nudge(draft, "Your last reply had a tool call inside its text, so nothing was run."),
  cut_off: (draft) => nudge(doubleCap(draft), "Your last reply was too long and was cut off. Be brief."),
  forbidden_call: (draft) =>
    nudge({ ...draft, hideTools: true, messages: asPlainText(draft.messages) }, "There are no tools."),
  too_large: fit,
  refused_parameter: (draft, error) => {
    const settings = adjustSettings(draft.settings, error);
    return settings && { ...draft, settings };
  },
  refused_reasoning: (draft) => ({ ...draft, messages: draft.messages.map(withoutReasoning) }),
  missing_signature: (draft) => ({ ...draft, messages: draft.messages.map(withSignatures) }),
  unprocessable: (draft) => draft,
};

/** The request to send after a failure, given the earlier failures of this turn; or nothing, when it is time to stop. */
export function repair(draft: Draft, { kind, fault, error }: Failure, earlier: Failure[]): Draft | undefined {
  if (!fault || earlier.filter((other) => other.kind === kind).length >= (BUDGETS[kind] ?? 0)) return undefined;
  if (TRIED_ONCE.includes(fault) && earlier.some((other) => other.fault === fault)) return undefined;
  return REMEDIES[fault](draft, error);
}

/** The settings without the parameter that the server refused, or with what it takes in its place. */
export function adjustSettings(settings: Settings, error: Fields): Settings | undefined {
  const message = textOf(error.message);
  const name = textOf(error.param) || (message.match(SETTING)?.[0] ?? "");
  const { [name]: value, ...rest } = settings;
  // Some models reason unless told not to, and refuse to do so with tools.
  if (name === "reasoning_effort" && value !== "none" && (value === undefined || /tools/i.test(message))) {
    return { ...rest, reasoning_effort: "none" };
  }
  if (!Object.hasOwn(settings, name) || value === undefined) return undefined;
  return name === "max_tokens" ? { ...rest, max_completion_tokens: value } : rest;
}

/** Nudges add up, so that a model at temperature 0 is never asked the same thing twice. */
function nudge(draft: Draft, problem: string): Draft {
  const next = !mayCall(draft)
    ? "Answer in plain text."
    : `Call a tool, with its arguments as JSON${draft.toolChoice === "required" ? "" : ", or answer in plain text"}.`;
  return { ...draft, nudges: [...draft.nudges, `${problem} ${next}`] };
}

function doubleCap(draft: Draft): Draft {
  const cap = outputCap(draft);
  return cap === undefined ? draft : withOutputCap(draft, 2 * cap);
}
