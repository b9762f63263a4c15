// The coach: help that only a weak model needs. It changes what the loop is given, and never the loop.
import { aboutTheData, type Briefing, type TableAgent, valuesText } from "../../lib/analyst.js";
import { exampleTurns } from "../../lib/examples.js";
import type { Hooks, Message, Model } from "../../lib/types.js";
import type { Check } from "./checked-query.js";
import { examplesFor } from "./examples/index.js";
import { insisting } from "./insist.js";
import { findMentions, type Mentions } from "./mentions.js";
import { withChecks } from "./with-checks.js";

/** Which kinds of help an analyst gets, beside its checks. */
export interface Coach {
  /** Few-shot examples, chosen by the question's wording, in place of longer instructions. */
  examples: boolean;
  /** Makes the model write a query when it opens with a needless call, or would give up after one mistake. */
  insist: boolean;
  /** Copies names and figures into an answer that the question wants as `@name[value]`. */
  templates: boolean;
}

export const FULL_COACH: Coach = { examples: true, insist: true, templates: true };

const INSTRUCTIONS = `You answer questions about a table. Get every figure from a tool, then answer briefly. If the table does not record what is asked, say "I can't answer" and why.`;

/** A small model is distracted by a long list of columns. */
const COLUMNS_SHOWN = 12;

/** The one place where the default is chosen: a model that runs in this process is small, so it is coached. */
export function coachFor(model: Model): Coach | false {
  return model.provider === "embedded" && FULL_COACH;
}

/** The briefing with an analyst's checks and coach applied. */
export function coached(
  briefing: Briefing,
  analyst: TableAgent & { checks: Check[] },
  coach?: Coach,
): Briefing & Pick<Hooks, "onEvent"> {
  if (!coach && analyst.checks.length === 0) return briefing;
  const mentions = findMentions(briefing);
  const checked = withChecks(briefing, analyst.checks, mentions);
  const shown = coach?.examples ? withExamples(checked, analyst, mentions) : checked;
  return coach?.insist ? insisting(shown) : shown;
}

function withExamples(briefing: Briefing, analyst: TableAgent, mentions: Mentions): Briefing {
  const { table, question, agent } = briefing;
  const values = [...mentions.values, ...mentions.partValues];
  // The table follows the examples, so that the start of the prompt is the same for every table and is evaluated once.
  const summary: Message = { role: "user", content: aboutTheData(analyst, { ...briefing, values }, COLUMNS_SHOWN) };
  const examples = [...exampleTurns(examplesFor({ table, question, mentions }, agent.tools)), summary];
  return {
    ...briefing,
    agent: { ...agent, instructions: INSTRUCTIONS, examples },
    // Without the word "none", the model makes a filter up.
    prompt: `${question}\nValues: ${valuesText(table, values) || "none"}`,
  };
}
