import { InputError } from "../errors.js";
import { costOf, limitsOf } from "./budget.js";
import { resultMessage } from "./call.js";
import type { Agent, Call, Message, Reply, Run, Step, Usage } from "./types.js";

/** How a run reads until it stops, and so how one saved by a process that then died reads for good. */
export const UNFINISHED = { stop: "aborted", reason: "The run did not finish.", answer: "" } as const;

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

/** Adds a reply to the run: its message, its step, its tokens and their cost. */
export function addReply(run: Run, { message, ...measured }: Reply, agent: Agent): Step {
  const step: Step = { text: message.content ?? "", calls: [], startMs: elapsedMs(run), ...measured };
  run.messages.push(message);
  run.steps.push(step);
  addUsage(run, step.usage, agent);
  return step;
}

export function addUsage(run: Run, { inputTokens, outputTokens }: Usage, agent: Agent): void {
  run.usage.inputTokens += inputTokens;
  run.usage.outputTokens += outputTokens;
  run.cost = costOf(run.usage, agent);
}

/** Sets the last step's calls, and gives each exactly one result message in place of any it had. */
export function setResults(run: Run, calls: Call[]): void {
  const step = run.steps.at(-1);
  if (step) step.calls = calls;
  while (run.messages.at(-1)?.role === "tool") run.messages.pop();
  run.messages.push(...calls.map(resultMessage));
}

export function callsOf(run: Run): Call[] {
  return run.steps.flatMap(({ calls }) => calls);
}

/** The time that the model and the tools have taken so far. */
export function elapsedMs(run: Run): number {
  const step = run.steps.at(-1);
  return step ? Math.max(...[step, ...step.calls].map(({ startMs, ms }) => startMs + ms)) : 0;
}
