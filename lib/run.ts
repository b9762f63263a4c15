// The record of a run: how it starts, what each step adds to it, and how it ends.

import { InputError } from "../engine/errors.js";
import { counted } from "../engine/text.js";
import { costOf, limitsOf, spentBudget } from "./budget.js";
import { isPending, readCall, resultMessage } from "./dispatch.js";
import { fail, RETRYABLE } from "./tool.js";
import type { Agent, Call, Message, Reply, Run, Step, Stop, Usage, WorkedExample } from "./types.js";
import { ModelError } from "./types.js";

/** A run has these values until it stops. If its process dies, the saved run then shows that it did not finish. */
export const UNFINISHED = { stop: "aborted", reason: "The run did not finish.", answer: "" } as const;

const REASONS: Record<Stop, (run: Run) => string> = {
  answered: () => "The model answered.",
  max_steps: ({ limits, steps }) =>
    isStuck(steps.slice(0, -1))
      ? "The model kept repeating a call, so it was stopped before the work was done."
      : `The limit of ${counted(limits.maxSteps, "step")} was reached before the work was done.`,
  deadline: ({ limits }) => `There was no answer within ${counted(limits.deadlineMs / 1000, "second")}.`,
  budget: (run) => `The budget of ${spentBudget(run)} ran out before there was an answer.`,
  needs_approval: () => "An action is waiting for approval.",
  aborted: () => "The run was cancelled.",
  model_error: () => "The model could not reply.",
};

/** Fits an agent to a question, and opens the run that will answer it. */
export function prepare(given: Agent, question: string, history: Message[] = []): { agent: Agent; run: Run } {
  const { question: worded, ...parts } = given.prompt?.(given, question, history) ?? { question };
  const agent = { ...given, ...parts };
  return { agent, run: { ...newRun(agent, worded, history), question } };
}

export function newRun(agent: Agent, question: string, history: Message[] = []): Run {
  const twice = agent.tools.find(({ name }, index) => agent.tools.findIndex((tool) => tool.name === name) < index);
  if (twice) throw new InputError("bad_tool", `Two tools are named "${twice.name}".`);
  const usage = { inputTokens: 0, outputTokens: 0 };
  return {
    version: 1,
    ...(agent.name && { agent: agent.name }),
    question,
    ...UNFINISHED,
    steps: [],
    usage,
    cost: costOf(usage, agent),
    model: agent.model.name,
    settings: agent.model.settings,
    limits: limitsOf(agent),
    instructions: agent.instructions,
    messages: [...history, { role: "user", content: question }],
  };
}

/** All that the model reads next. It remembers nothing, so each request carries the whole conversation. */
export function messagesFor({ examples = [] }: Agent, run: Run): Message[] {
  return [{ role: "system", content: run.instructions }, ...exampleTurns(examples), ...run.messages];
}

/** Writes few-shot examples out as earlier turns of the chat. A small model follows them far better than instructions. */
export function exampleTurns(examples: (Message | WorkedExample)[]): Message[] {
  return examples.flatMap((example, number): Message[] => {
    if ("role" in example) return [example];
    const { question, calls = [], answer } = example;
    const turns: Message[] = [{ role: "user", content: question }];
    for (const [index, { tool, args, result }] of calls.entries()) {
      const id = `example_${number + 1}_${index + 1}`;
      const request = { id, type: "function" as const, function: { name: tool, arguments: JSON.stringify(args) } };
      turns.push({ role: "assistant", content: null, tool_calls: [request] });
      turns.push({ role: "tool", tool_call_id: id, content: result });
    }
    return answer === undefined ? turns : [...turns, { role: "assistant", content: answer }];
  });
}

/** Adds a reply to the run as a step. Its calls are read here, once, and are pending until they have run. */
export function addReply(run: Run, { message, ...measured }: Reply, agent: Agent): Step {
  const startMs = elapsedMs(run);
  const calls = (message.tool_calls ?? []).map((request) => ({
    ...readCall(request, agent.tools),
    startMs: startMs + measured.ms,
  }));
  const step: Step = { text: message.content ?? "", calls, startMs, ...measured };
  run.messages.push(message);
  run.steps.push(step);
  addUsage(run, step.usage, agent);
  return step;
}

/** Writes the result messages of the last step from its calls, in place of any that were written while they waited. */
export function addResults(run: Run): void {
  while (run.messages.at(-1)?.role === "tool") run.messages.pop();
  run.messages.push(...(run.steps.at(-1)?.calls ?? []).map(resultMessage));
}

/** Writes down why the run stopped. Returns the calls that will now never run, which get a result that says so. */
export function endRun(run: Run, cause: Stop | ModelError, agent: Agent): Call[] {
  run.stop = cause instanceof ModelError ? "model_error" : cause;
  run.reason = REASONS[run.stop](run);
  if (cause instanceof ModelError) {
    run.reason = cause.message || run.reason;
    run.failure = { kind: cause.kind, retryAfterMs: cause.retryAfterMs };
    if (cause.usage) addUsage(run, cause.usage, agent);
  }
  const step = run.steps.at(-1);
  if (run.stop === "answered" || run.stop === "max_steps") run.answer = step?.text ?? "";
  if (run.stop === "needs_approval" || !step?.calls.some(isPending)) return [];

  const open = step.calls;
  step.calls = open.map((call) =>
    isPending(call) ? fail(call, "cancelled", "Not run: the run stopped. Call again if you need it.", RETRYABLE) : call,
  );
  addResults(run);
  return step.calls.filter((call) => !open.includes(call));
}

/** Twice in a row, the model repeated a call and got nothing done. More steps would only cost more. */
export function isStuck(steps: Step[]): boolean {
  const isWasted = ({ calls }: Step): boolean =>
    calls.every(({ error }) => error) && calls.some(({ error }) => error?.kind === "repeat_call");
  return steps.slice(-2).filter(isWasted).length === 2;
}

export function callsOf({ steps }: Pick<Run, "steps">): Call[] {
  return steps.flatMap(({ calls }) => calls);
}

/** The time that the model and the tools have taken so far. */
export function elapsedMs(run: Run): number {
  const step = run.steps.at(-1);
  return step ? Math.max(...[step, ...step.calls].map(({ startMs, ms }) => startMs + ms)) : 0;
}

function addUsage(run: Run, { inputTokens, outputTokens }: Usage, agent: Agent): void {
  run.usage.inputTokens += inputTokens;
  run.usage.outputTokens += outputTokens;
  run.cost = costOf(run.usage, agent);
}
