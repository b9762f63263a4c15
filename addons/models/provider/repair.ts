import { type Adjustment, type Draft, mayCall, outputCap, withOutputCap } from "./draft.js";
import { AFFORDABLE, type Failure, type Fault } from "./failure.js";
import { fit, SMALLEST_CAP } from "./fit.js";
import { asPlainText, withoutReasoning, withSignatures } from "./history.js";
import { textOf } from "./json.js";

/** How many repairs one turn gets, by kind of failure. Transport retries are counted apart, by the client. */
const BUDGETS: Record<string, number> = {
  bad_generation: 2,
  context_overflow: 4,
  bad_request: 3,
  unreachable: 1,
  rate_limit: 1,
  quota: 1,
};
const TRIED_ONCE: Fault[] = [
  "forbidden_call",
  "unprocessable",
  "refused_reasoning",
  "missing_reasoning",
  "missing_signature",
];
/** What a server refuses in this way, it always will. */
const LASTING: Fault[] = ["missing_reasoning", "refused_tool_choice", "failed_stream"];

/** Each gives the request to send next, or nothing when it has nothing left to try. */
const REMEDIES: Record<Fault, (draft: Draft, failure: Failure, earlier: Failure[]) => Draft | undefined> = {
  rejected_generation: (draft) => nudge(draft, "Your last reply could not be read."),
  empty_reply: (draft) => nudge(draft, "Your last reply was empty."),
  call_as_text: (draft) => nudge(draft, "Your last reply had a tool call inside its text, so nothing was run."),
  cut_off: (draft) => nudge(doubleCap(draft), "Your last reply was too long and was cut off. Be brief."),
  unfinished: (draft) => nudge(draft, "Your last reply broke off."),
  forbidden_call: (draft) =>
    draft.tools.length === 0
      ? nudge(draft, "Function calling is off. Keep to the format that you were asked for.")
      : nudge({ ...draft, hideTools: true, messages: asPlainText(draft.messages) }, "There are no tools."),
  too_large: fit,
  refused_parameter: (draft, failure, earlier) => {
    // A second change to the same setting would lead back to what was refused first.
    const change = earlier.some(({ setting }) => setting === failure.setting) ? undefined : adjustment(draft, failure);
    return (
      change && { ...draft, settings: change(draft.settings), adjustments: [...(draft.adjustments ?? []), change] }
    );
  },
  refused_reasoning: (draft) => ({ ...draft, messages: draft.messages.map(withoutReasoning) }),
  missing_reasoning: (draft) => ({
    ...draft,
    needsReasoning: true,
    messages: draft.withOldReasoning?.() ?? draft.messages,
  }),
  refused_tool_choice: (draft) =>
    draft.toolChoice === "required"
      ? { ...draft, toolChoice: "auto", nudges: [...draft.nudges, "Reply by calling a tool."] }
      : undefined,
  missing_signature: (draft) => ({ ...draft, messages: draft.messages.map(withSignatures) }),
  failed_stream: (draft) => (draft.stream ? { ...draft, stream: false } : undefined),
  unprocessable: (draft) => ({ ...draft, stream: false }),
};

/** The request to send after a failure, given the earlier failures of this turn; or nothing, when it is time to stop. */
export function repair(draft: Draft, failure: Failure, earlier: Failure[]): Draft | undefined {
  const { kind, fault } = failure;
  if (!fault || earlier.filter((other) => other.kind === kind).length >= (BUDGETS[kind] ?? 0)) return undefined;
  if (TRIED_ONCE.includes(fault) && earlier.some((other) => other.fault === fault)) return undefined;
  return REMEDIES[fault](draft, failure, earlier);
}

/** Whether later requests should get this failure's repair before they are sent. */
export function isLasting({ kind, fault }: Failure): boolean {
  return kind === "bad_request" && LASTING.some((lasting) => lasting === fault);
}

/** Leaves out the setting that the server refused, or gives what it takes in its place. */
function adjustment({ settings }: Draft, { setting = "", error }: Failure): Adjustment | undefined {
  const affordable = textOf(error.message).match(AFFORDABLE)?.[1];
  if (affordable) {
    // Half, so that the cap is still covered after this reply has been paid for.
    const cap = Math.floor(Number(affordable) / 2);
    const name = "max_completion_tokens" in settings ? "max_completion_tokens" : "max_tokens";
    return cap >= SMALLEST_CAP ? (asked) => ({ ...asked, [name]: cap }) : undefined;
  }
  const isSent = Object.hasOwn(settings, setting);
  // Some models reason unless told not to, and refuse to do so with tools.
  if (
    setting === "reasoning_effort" &&
    settings[setting] !== "none" &&
    (!isSent || /tools/i.test(textOf(error.message)))
  ) {
    return (asked) => ({ ...asked, reasoning_effort: "none" });
  }
  if (!isSent) return undefined;
  return ({ [setting]: value, ...rest }) =>
    setting === "max_tokens" && value !== undefined ? { ...rest, max_completion_tokens: value } : rest;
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
