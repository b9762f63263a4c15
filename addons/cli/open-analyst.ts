import type { Table } from "../../engine/table/index.js";
import type { Model } from "../../lib/types.js";
import { type Analyst, stage4Analyst } from "../analyst/stages.js";
import type { ModelFlags } from "./flags.js";

/** A stage's analyst, with the instructions and limits that the flags ask for. */
export function analystFor(model: Model, table: Table, flags: ModelFlags, stage = stage4Analyst): Analyst {
  const { instructions, minConfidence, maxSteps, deadline, maxTokens, maxCost, price } = flags;
  return {
    ...stage(model, table),
    instructions,
    minConfidence,
    limits: { maxSteps, deadlineMs: deadline && deadline * 1000, maxTokens, maxCost },
    price,
  };
}
