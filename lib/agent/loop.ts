import { untilAborted } from "./abort.js";
import { dispatch, isPending, resultMessage } from "./dispatch.js";
import { addStep, type Ending, endingOf, newRun } from "./run.js";
import { toolSchema } from "./tool.js";
import type { Agent, Message, Run, RunOptions } from "./types.js";

const LAST_CHANCE: Message = {
  role: "user",
  content: "No more tool calls. Answer now from what you have, or say that you can't.",
};

/** Answers one question: ask the model, run its calls, hand back the results, repeat. */
export async function runAgent(agent: Agent, question: string, options: RunOptions = {}): Promise<Run> {
  const run = newRun(agent, question, options.history);
  const emit = options.onEvent ?? (() => {});
  const signal = AbortSignal.any([
    AbortSignal.timeout(run.limits.deadlineMs),
    ...(options.signal ? [options.signal] : []),
  ]);
  const preamble: Message[] = [{ role: "system", content: agent.instructions }, ...(agent.examples ?? [])];
  const tools = agent.tools.map(toolSchema);

  const finish = (ending: Ending): Run => {
    emit({ type: "stop", run: Object.assign(run, ending) });
    return run;
  };

  try {
    while (true) {
      signal.throwIfAborted();
      const outOfSteps = run.steps.length >= run.limits.maxSteps;
      const messages = [...preamble, ...run.messages, ...(outOfSteps ? [LAST_CHANCE] : [])];
      const toolChoice = outOfSteps ? "none" : "auto";
      const reply = await untilAborted(agent.model.complete({ messages, tools, toolChoice }, signal), signal);
      const step = addStep(run, reply);
      emit({ type: "model_call", step });

      const requests = reply.message.tool_calls ?? [];
      if (outOfSteps)
        return finish({
          stop: "max_steps",
          reason: `It took more than ${run.limits.maxSteps} steps.`,
          answer: step.text,
        });
      if (requests.length === 0) return finish({ stop: "answered", reason: "The model answered.", answer: step.text });

      const earlier = run.steps.flatMap(({ calls }) => calls);
      step.calls = await Promise.all(requests.map((request) => dispatch(request, agent.tools, earlier, signal)));
      if (step.calls.some(isPending))
        return finish({ stop: "needs_approval", reason: "An action is waiting for approval." });
      for (const call of step.calls) {
        const message = resultMessage(call);
        run.messages.push(message);
        emit({ type: "tool_call", call, size: message.content.length });
      }
    }
  } catch (error) {
    return finish(endingOf(error, run, signal));
  }
}
