import { ModelError } from "./model-error.js";
import type { Agent, Limits, Message, Reply, Run, Step, Stop } from "./types.js";

export const DEFAULT_LIMITS: Limits = { maxSteps: 8, deadlineMs: 45_000 };

export function newRun(agent: Agent, question: string, history: Message[] = []): Run {
  return {
    version: 1,
    question,
    answer: "",
    stop: "aborted",
    reason: "The run did not finish.",
    steps: [],
    usage: { inputTokens: 0, outputTokens: 0 },
    cost: null,
    model: agent.model.name,
    settings: agent.model.settings,
    limits: { ...DEFAULT_LIMITS, ...agent.limits },
    instructions: agent.instructions,
    messages: [...history, { role: "user", content: question }],
  };
}

export function addStep(run: Run, { message, ...measured }: Reply): Step {
  const step: Step = { text: message.content ?? "", calls: [], ...measured };
  run.messages.push(message);
  run.steps.push(step);
  run.usage.inputTokens += step.usage.inputTokens;
  run.usage.outputTokens += step.usage.outputTokens;
  return step;
}

export interface Ending {
  stop: Stop;
  reason: string;
  answer?: string;
  failure?: Run["failure"];
}

/** Names the stop behind an exception. Any other exception is a bug of ours, and stays one. */
export function endingOf(error: unknown, run: Run, signal: AbortSignal): Ending {
  if (signal.reason?.name === "TimeoutError") {
    return { stop: "deadline", reason: `There was no answer within ${run.limits.deadlineMs / 1000} seconds.` };
  }
  if (signal.aborted) return { stop: "aborted", reason: "The run was cancelled." };
  if (!(error instanceof ModelError)) throw error;
  return {
    stop: "model_error",
    reason: error.message,
    failure: { kind: error.kind, retryAfterMs: error.retryAfterMs },
  };
}
