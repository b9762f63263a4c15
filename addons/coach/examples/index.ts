import type { Table } from "../../../engine/table/index.js";
import { exampleTurns, type WorkedExample } from "../../../lib/examples.js";
import type { Message, Tool } from "../../../lib/types.js";
import { gridAxes } from "../grid.js";
import { shapeOf } from "../shape.js";
import { ALWAYS } from "./always.js";
import { BY_SHAPE } from "./by-shape.js";
import { FOR_RECORDS } from "./for-records.js";

/** A small model's worked examples for a question, leaving out any that call a tool the agent lacks. */
export function examplesFor(question: string, table: Table, tools: Tool[]): Message[] {
  const isUsable = ({ calls = [] }: WorkedExample): boolean =>
    calls.every((call) => tools.some(({ name }) => name === call.tool));
  const byShape = gridAxes(table) ? BY_SHAPE : { ...BY_SHAPE, ...FOR_RECORDS };
  const shaped = byShape[shapeOf(question)].filter(isUsable);
  return exampleTurns([...ALWAYS.filter(isUsable), ...(shaped.length > 0 ? shaped : BY_SHAPE.other)]);
}
