import type { Table } from "../../../engine/table/index.js";
import type { WorkedExample } from "../../../lib/examples.js";
import { gridAxes } from "../grid.js";
import { shapeOf } from "../shape.js";
import { BY_SHAPE } from "./by-shape.js";
import { FOR_RECORDS } from "./for-records.js";

/** Further examples, chosen by the question's wording. */
export function examplesFor(question: string, table: Table): WorkedExample[] {
  const shape = shapeOf(question);
  return shape === "other" ? [] : (gridAxes(table) ? BY_SHAPE : { ...BY_SHAPE, ...FOR_RECORDS })[shape];
}
