import type OpenAI from "openai";
import type { Message, Model, ModelRequest } from "../../../lib/types.js";
import { withReasoningField } from "./history.js";

export type Settings = Model["settings"];
export type Adjustment = (settings: Settings) => Settings;

/** A request as it stands between repairs. The caller's own messages are never changed. */
export interface Draft extends ModelRequest {
  settings: Settings;
  /** Corrections for the model, sent after the history and kept out of it. */
  nudges: string[];
  /** Leaves the tools out of the request. They are still known, so that a call written as text is recognised. */
  hideTools: boolean;
  stream: boolean;
  /** The history with the reasoning of earlier turns too. */
  withOldReasoning?(): Message[];
  needsReasoning?: boolean;
  /** The changes that repairs made to `settings`. The model keeps them once the server has accepted them. */
  adjustments?: Adjustment[];
}

export function requestBody(model: string, draft: Draft): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { settings, messages, nudges, tools, toolChoice, hideTools, grammar } = draft;
  const correction: Message[] = nudges.length > 0 ? [{ role: "user", content: nudges.join("\n") }] : [];
  return {
    model,
    ...settings,
    messages: [...(draft.needsReasoning ? messages.map(withReasoningField) : messages), ...correction],
    ...(tools.length > 0 && !hideTools && { tools, tool_choice: toolChoice }),
    ...(grammar && { grammar }),
  };
}

export function mayCall({ tools, toolChoice }: Draft): boolean {
  return tools.length > 0 && toolChoice !== "none";
}

export function outputCap({ settings }: Draft): number | undefined {
  return Number(settings.max_completion_tokens ?? settings.max_tokens) || undefined;
}

export function withOutputCap(draft: Draft, cap: number): Draft {
  const name = "max_tokens" in draft.settings ? "max_tokens" : "max_completion_tokens";
  return { ...draft, settings: { ...draft.settings, [name]: cap } };
}
