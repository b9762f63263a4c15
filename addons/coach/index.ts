// The coach: help that only a weak model needs. It changes what the loop is given, and never the loop.
import { type Briefing, INSTRUCTIONS, summaryFor, valuesText } from "../../lib/analyst.js";
import type { Message, Model } from "../../lib/types.js";
import { examplesFor } from "./examples/index.js";
import { insisting } from "./insist.js";

/** Which kinds of help an analyst gets. */
export interface Coach {
  /** Few-shot examples, chosen by the question's wording, in place of longer instructions. */
  examples: boolean;
  /** Makes the model write a query when it opens with a needless call, or would give up after one mistake. */
  insist: boolean;
  /** Copies names and figures into an answer that the question wants as `@name[value]`. */
  templates: boolean;
}

export const FULL_COACH: Coach = { examples: true, insist: true, templates: true };

/** A small model is distracted by a long list of columns. */
const COLUMNS_SHOWN = 12;

/** The one place where the default is chosen: a model that runs in this process is small, so it is coached. */
export function coachFor(model: Model): Coach | false {
  return model.provider === "embedded" && FULL_COACH;
}

export function coached(briefing: Briefing, coach: Coach): Briefing {
  const shown = coach.examples ? withExamples(briefing) : briefing;
  return coach.insist ? insisting(shown) : shown;
}

function withExamples(briefing: Briefing): Briefing {
  const { table, question, agent } = briefing;
  // The table follows the examples, so that the start of the prompt is the same for every table and is evaluated once.
  const summary: Message = { role: "user", content: summaryFor(briefing, COLUMNS_SHOWN) };
  return {
    ...briefing,
    agent: { ...agent, instructions: INSTRUCTIONS, examples: [...examplesFor(question, table, agent.tools), summary] },
    // Without the word "none", the model makes a filter up.
    prompt: `${question}\nValues: ${valuesText(briefing) || "none"}`,
  };
}
