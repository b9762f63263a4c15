// The analysts of the course's stages, with the coach wired in.

import type { Table } from "../../engine/table/index.js";
import { type Briefing, briefing, type TableAgent } from "../../lib/analyst.js";
import { DEFAULT_LIMITS } from "../../lib/budget.js";
import { basicTools, qualityTools } from "../../lib/table-tools.js";
import type { Hooks, Model } from "../../lib/types.js";
import type { Check } from "../coach/checked-query.js";
import { CHECKS } from "../coach/checks.js";
import { type Coach, coached, coachFor } from "../coach/index.js";

/** An agent for one table. It is plain data: spread it to change a part. */
export interface Analyst extends TableAgent {
  /** Each may add a hint to a query's result. */
  checks: Check[];
  /** Help for a weak model, or false for none. By default only the embedded model gets it. */
  coach?: Coach | false;
}

/** On two slow cores, reading the first prompt takes the embedded model about a minute. */
const EMBEDDED_DEADLINE_MS = 600_000;

/** The agent of stages 2 and 3: five tools and no checks. Give it a table read with `asIs`. */
export function stage3Analyst(model: Model, table: Table, coach = coachFor(model)): Analyst {
  return { model, table, tools: basicTools(table), checks: [], coach: coach && { ...coach, insist: false } };
}

/** The agent of stage 4 and of `plainloop ask`: nine tools and, with a coach, checks on what it queries. */
export function stage4Analyst(model: Model, table: Table, coach = coachFor(model)): Analyst {
  return { model, table, tools: [...basicTools(table), ...qualityTools(table)], checks: coach ? CHECKS : [], coach };
}

export function coachOf(analyst: Analyst): Coach | false {
  return analyst.coach ?? coachFor(analyst.model);
}

export function deadlineOf({ model, limits }: Analyst): number {
  return limits?.deadlineMs ?? (model.provider === "embedded" ? EMBEDDED_DEADLINE_MS : DEFAULT_LIMITS.deadlineMs);
}

/** What the loop needs for one question: an agent, and the question as the model will read it. */
export function brief(analyst: Analyst, question: string, earlier = ""): Briefing & Pick<Hooks, "onEvent"> {
  const limits = { ...analyst.limits, deadlineMs: deadlineOf(analyst) };
  return coached(briefing({ ...analyst, limits }, question, earlier), analyst, coachOf(analyst) || undefined);
}
