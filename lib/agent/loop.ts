import { spentBudget } from "./budget.js";
import { isPending } from "./call.js";
import { addReply, newRun, setResults } from "./run.js";
import { type Harness, supervise } from "./supervise.js";
import { toolSchema } from "./tool.js";
import type { Agent, Message, Run, RunOptions, Stop } from "./types.js";

const LAST_CHANCE: Message = {
  role: "user",
  content: "No more tool calls. Answer now from what you have, or say that you can't.",
};

/** Ask the model, run its calls, hand back the results, repeat. Returns why it stopped. */
export async function loop(agent: Agent, run: Run, harness: Harness): Promise<Stop> {
  const preamble: Message[] = [{ role: "system", content: run.instructions }, ...(agent.examples ?? [])];
  const tools = agent.tools.map(toolSchema);

  while (true) {
    // Every request costs something, so the budgets come first.
    if (spentBudget(run)) return "budget";
    const outOfSteps = run.steps.length >= run.limits.maxSteps;

    // The model remembers nothing: each request carries the whole conversation.
    const messages = [...preamble, ...run.messages];
    if (outOfSteps) messages.push(LAST_CHANCE);
    const reply = await harness.complete({ messages, tools, toolChoice: outOfSteps ? "none" : "auto" });
    const step = addReply(run, reply, agent);
    harness.emit({ type: "model_call", step });

    // A reply that calls no tool is the answer.
    const requests = reply.message.tool_calls ?? [];
    if (outOfSteps) return "max_steps";
    if (requests.length === 0) return "answered";

    // The calls run together, and each gets one result. A mistake is a result too, which the model can correct.
    const calls = await harness.dispatchAll(requests);
    setResults(run, calls);
    harness.signal.throwIfAborted();

    // A tool with side effects has not run: a person decides, and the loop is entered again.
    if (calls.some(isPending)) return "needs_approval";
    await harness.save();
  }
}

/**
 * Answers one question. A limit, a cancellation or an outage is no exception: the run comes back, with `stop` and `reason`.
 *
 * @example
 * const { answer, stop } = await runAgent({ model, instructions: "Be brief.", tools: [add] }, "What is 2 + 3?");
 */
export async function runAgent(agent: Agent, question: string, options: RunOptions = {}): Promise<Run> {
  return supervise(loop, agent, newRun(agent, question, options.history), options);
}
