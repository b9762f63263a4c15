import { z } from "zod";
import { spentBudget } from "../../lib/budget.js";
import type { ActiveRun } from "../../lib/loop.js";
import { askModel, begin, finish, runCalls } from "../../lib/loop.js";
import { callsOf, newRun } from "../../lib/run.js";
import { defineTool, type ToolDefinition } from "../../lib/tool.js";
import type { Agent, Run, Stop } from "../../lib/types.js";
import type { RunOptions } from "./run-agent.js";
import { runAgent, withHooks } from "./run-agent.js";

/** The value is undefined when the run stopped without a valid one; `run.reason` says why. */
export interface Extracted<T> {
  value: T | undefined;
  run: Run;
}

/**
 * Structured output: the model must call one tool, whose arguments are the result. An invalid call goes back with
 * its errors, for three tries in all unless `limits.maxSteps` says otherwise.
 *
 * @example
 * const form = { name: "file_ticket", description: "Files a ticket.", parameters: z.object({ urgent: z.boolean() }) };
 * const { value } = await extract({ model, instructions: "File the message." }, form, "The site is down!");
 */
export async function extract<T>(
  asker: Omit<Agent, "tools">,
  form: Pick<ToolDefinition<T, T>, "name" | "description" | "parameters">,
  text: string,
  options: RunOptions = {},
): Promise<Extracted<T>> {
  const tool = defineTool({ ...form, run: (value: T) => value, toText: () => "Accepted.", readOnly: true });
  const agent = { ...asker, tools: [tool], limits: { ...asker.limits, maxSteps: asker.limits?.maxSteps ?? 3 } };
  const run = newRun(agent, text, options.history);
  await withHooks(agent, run, options, async (hooks) => {
    const active = await begin(agent, run, hooks);
    return finish(active, untilValid(active));
  });
  return { value: callsOf(run).find(({ error }) => !error)?.value as T | undefined, run };
}

async function untilValid(active: ActiveRun): Promise<Stop> {
  const { agent, run, hooks } = active;
  while (run.steps.length < run.limits.maxSteps) {
    if (spentBudget(run)) return "budget";
    const step = await askModel(active, "required");
    await runCalls(active, step);
    if (step.calls.some(({ error }) => !error)) return "answered";
    // Some servers ignore "required".
    if (step.calls.length === 0)
      run.messages.push({ role: "user", content: `Reply by calling ${agent.tools[0]?.name}.` });
    await hooks.save?.(run);
  }
  return "max_steps";
}

/**
 * Asks the model which of some named routes fits a message, through a tool `route({ to })`. The rest is an `if`.
 *
 * @example
 * const { value } = await route({ model }, { billing: "invoices and refunds", other: "anything else" }, message);
 * if (value === "billing") await runAgent(billing, message);
 */
export function route<Name extends string>(
  asker: Omit<Agent, "tools" | "instructions">,
  routes: Record<Name, string>,
  message: string,
  options: RunOptions = {},
): Promise<Extracted<Name>> {
  const menu = Object.entries(routes).map(([name, purpose]) => `${name}: ${purpose}`);
  const instructions = ["Choose where the message goes. Do not answer it.", ...menu].join("\n");
  const parameters = z.object({ to: z.enum(Object.keys(routes) as Name[]) }).transform(({ to }) => to as Name);
  const form = { name: "route", description: "Sends the message on.", parameters };
  return extract({ ...asker, instructions }, form, message, options);
}

/**
 * A workflow of two loops in a row: `handOver` words the second agent's task from the first one's run.
 * Unless the first answers, the second does not start. The last run in the list is the outcome.
 */
export async function workflow(
  first: Agent,
  second: Agent,
  question: string,
  handOver: (run: Run) => string,
  options: RunOptions = {},
): Promise<Run[]> {
  const opening = await runAgent(first, question, options);
  if (opening.stop !== "answered") return [opening];
  return [opening, await runAgent(second, handOver(opening), options)];
}
