// The coach: help that only a weak model needs. It changes what the loop is given, and never the loop.
import { type Briefing, briefing, type TableAgent } from "../../lib/analyst.js";
import type { Hooks, Model } from "../../lib/types.js";
import type { Check } from "./checked-query.js";
import { examplesFor } from "./examples/index.js";
import { constrained } from "./grammar.js";
import { insisting } from "./insist.js";
import { findMentions } from "./mentions.js";
import { withChecks } from "./with-checks.js";

/** Which kinds of help an analyst gets, beside its checks. */
export interface Coach {
  /** Few-shot examples, chosen by the question's wording, in place of the fixed list. */
  examples: boolean;
  /** Limits the embedded model's first query to those that a plain question about groups can mean. */
  grammar: boolean;
  /** Makes the model write a query when it opens with a needless call, or would pass over a mistake or a hint. */
  insist: boolean;
  /** Answers with the last result when it has the groups asked for, whatever part of it the model retyped. */
  tables: boolean;
  /** Copies names and figures into an answer that the question wants as `@name[value]`. */
  templates: boolean;
}

export const FULL_COACH: Coach = { examples: true, grammar: true, insist: true, tables: true, templates: true };

/** A model that runs in this process is small. By default it gets examples and the coach, and no other model does. */
export function isSmall(model: Model): boolean {
  return model.provider === "embedded";
}

export function coachFor(model: Model): Coach | false {
  return isSmall(model) && FULL_COACH;
}

/** The briefing for a question, with an analyst's checks and coach applied. */
export function coached(
  analyst: TableAgent & { checks: Check[] },
  question: string,
  earlier: string,
  coach?: Coach,
): Briefing & Pick<Hooks, "onEvent"> {
  const { table, tools, checks } = analyst;
  if (!coach && checks.length === 0) return briefing(analyst, question, earlier);
  const mentions = findMentions(table, question);
  const examples = coach?.examples ? examplesFor({ table, question, mentions }, tools) : analyst.examples;
  const values = [...mentions.values, ...(coach?.examples ? mentions.partValues : [])];
  const checked = withChecks(briefing({ ...analyst, examples }, question, earlier, values), checks, mentions);
  const limited = coach?.grammar && isSmall(analyst.model) ? constrained(checked, mentions) : checked;
  return coach?.insist ? insisting(limited) : limited;
}
