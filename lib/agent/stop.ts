import { spentBudget } from "./budget.js";
import { fail, isPending } from "./call.js";
import { readCall } from "./dispatch.js";
import { ModelError } from "./model-error.js";
import { addUsage, elapsedMs, setResults } from "./run.js";
import type { Agent, Call, Run, Stop, ToolCall } from "./types.js";

const REASONS: Record<Stop, (run: Run) => string> = {
  answered: () => "The model answered.",
  max_steps: ({ limits }) => `The limit of ${count(limits.maxSteps, "step")} was reached before the work was done.`,
  deadline: ({ limits }) => `There was no answer within ${count(limits.deadlineMs / 1000, "second")}.`,
  budget: (run) => `The budget of ${spentBudget(run)} ran out before there was an answer.`,
  needs_approval: () => "An action is waiting for approval.",
  aborted: () => "The run was cancelled.",
  model_error: () => "The model could not reply.",
};

/** Writes down why the run stopped. Returns the calls that will now never run, which get a result that says so. */
export function endRun(run: Run, cause: Stop | ModelError, agent: Agent): Call[] {
  run.stop = cause instanceof ModelError ? "model_error" : cause;
  run.reason = REASONS[run.stop](run);
  if (cause instanceof ModelError) {
    run.reason = cause.message || run.reason;
    run.failure = { kind: cause.kind, retryAfterMs: cause.retryAfterMs };
    if (cause.usage) addUsage(run, cause.usage, agent);
  }
  if (run.stop === "answered" || run.stop === "max_steps") run.answer = run.steps.at(-1)?.text ?? "";
  return run.stop === "needs_approval" ? [] : cancelOpenCalls(run, agent);
}

function cancelOpenCalls(run: Run, agent: Agent): Call[] {
  const last = run.messages.at(-1);
  const undispatched = (last?.role === "assistant" ? (last.tool_calls ?? []) : []) as ToolCall[];
  const calls = [
    ...(run.steps.at(-1)?.calls ?? []),
    ...undispatched.map((request) => ({ ...readCall(request, agent.tools), startMs: elapsedMs(run) })),
  ];
  if (!calls.some(isPending)) return [];
  const closed = calls.map((call) =>
    isPending(call) ? fail(call, "cancelled", "Not run: the run stopped.", true) : call,
  );
  setResults(run, closed);
  return closed.filter((call) => !calls.includes(call));
}

function count(amount: number, unit: string): string {
  return `${amount} ${unit}${amount === 1 ? "" : "s"}`;
}
