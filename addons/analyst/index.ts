// lib's `ask`, with storage, tracing and the reading of prose plugged in.
import type { Answer } from "../../lib/answer.js";
import * as core from "../../lib/ask.js";
import type { Agent, Run } from "../../lib/types.js";
import { recall } from "../production/memory.js";
import { type RunOptions, withHooks } from "../production/run-agent.js";
import { inferReading } from "../prose/infer.js";
import { warningsOn } from "./warnings.js";
import { answerText, orRetyped } from "./wording.js";

export interface AskOptions extends RunOptions {
  /** Makes the question the next turn of this stored conversation. */
  conversation?: string;
}

const READING: core.AskHooks = {
  infer: ({ question, answer }, line, result) => orRetyped(inferReading(answer, line, { question, result }), result),
  warn: warningsOn,
  word: answerText,
};

/**
 * Answers a question about a table.
 *
 * @example
 * const analyst = stage4Analyst(await chooseModel(), await loadTable("sales.csv"));
 * const { answer, value, notes } = await ask(analyst, "Which branch sold most?");
 */
export async function ask(analyst: Agent, question: string, options: AskOptions = {}): Promise<Answer> {
  const { conversation, history, save } = options;
  return core.ask(analyst, question, {
    ...READING,
    save,
    history: conversation === undefined ? history : await recall(conversation, options),
    aroundLoop(agent, run, loop) {
      if (conversation !== undefined) run.conversation = conversation;
      return withHooks(agent, run, options, loop);
    },
  });
}

/** The answer that a run of the loop comes to, for a run that `ask` did not finish. */
export function answerOf(run: Run): Answer {
  return core.answerOf(run, READING);
}
