import type { Table } from "../../engine/table/index.js";
import type { Model } from "../../lib/types.js";
import { type Analyst, stage4Analyst } from "../analyst/stages.js";
import { FULL_COACH } from "../coach/index.js";
import type { ModelFlags } from "./flags.js";

/** A stage's analyst, with the coach and the limits that the flags ask for. */
export function analystFor(model: Model, table: Table, flags: ModelFlags, stage = stage4Analyst): Analyst {
  const { coach, instructions, maxSteps, deadline, maxTokens, maxCost, price } = flags;
  return {
    ...stage(model, table, coach && FULL_COACH),
    instructions,
    limits: { maxSteps, deadlineMs: deadline && deadline * 1000, maxTokens, maxCost },
    price,
  };
}
