// The analysts of the course's stages.

import type { Table } from "../../engine/table/index.js";
import { type Analyst, type Briefing, briefing } from "../../lib/analyst.js";
import { DEFAULT_LIMITS } from "../../lib/budget.js";
import { basicTools, qualityTools } from "../../lib/table-tools.js";
import type { Limits, Model } from "../../lib/types.js";

export type { Analyst };

/** The agent of stages 2 and 3, with five tools. Give it a table read with `asIs`. */
export function stage3Analyst(model: Model, table: Table): Analyst {
  return { model, table, tools: basicTools(table) };
}

/** The agent of stage 4 and of `ask`, with nine tools. */
export function stage4Analyst(model: Model, table: Table): Analyst {
  return { model, table, tools: [...basicTools(table), ...qualityTools(table)] };
}

/** An analyst's own limits over those for its kind of model. */
export function limitsFor({ model, limits }: Analyst): Limits {
  const { maxSteps, deadlineMs } = { ...DEFAULT_LIMITS, ...model.limits };
  return { ...limits, maxSteps: limits?.maxSteps ?? maxSteps, deadlineMs: limits?.deadlineMs ?? deadlineMs };
}

/** What the loop needs for one question: an agent, and the question as the model will read it. */
export function brief(analyst: Analyst, question: string, earlier = ""): Briefing {
  return (analyst.brief ?? briefing)({ ...analyst, limits: limitsFor(analyst) }, question, earlier);
}
