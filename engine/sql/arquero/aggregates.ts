import { addAggregateFunction, op } from "arquero";
import type { Cell } from "../../table/types.js";
import type { Call } from "../tree.js";
import { average, median, sum } from "./numbers.js";

/** Arquero types most operations as the value that they will have. */
type Operation = (column: string) => number | string | object;

/** Teaches Arquero an aggregate, as a function of a group's values that are not missing. */
function added(name: string, compute: (values: number[]) => Cell): Operation {
  const value = ({ list }: { list: { values(): number[] } }): Cell => compute(list.values());
  const create = (): never => ({ init() {}, add() {}, value }) as never;
  addAggregateFunction(name, { create, param: [1], req: ["array_agg"] }, { override: true });
  return Reflect.get(op, name);
}

/** Arquero's own sum loses cents over a million rows, and its `distinct` counts a missing value as one more. */
const OPERATIONS: Record<string, Operation> = {
  count: op.valid,
  "count distinct": added("sql_distinct", (values) => new Set(values).size),
  sum: added("sql_sum", sum),
  avg: added("sql_avg", average),
  median: added("sql_median", median),
  min: op.min,
  max: op.max,
  stddev: op.stdev,
  variance: op.variance,
};

const nameOf = ({ name, distinct }: Call): string => (distinct ? `${name} distinct` : name);

export function hasOperation(call: Call): boolean {
  return Object.hasOwn(OPERATIONS, nameOf(call)) && !call.over && !call.ignoreNulls;
}

/** The operation for `rollup`. Only COUNT(*) has no column. */
export function operation(call: Call, column: string | undefined): ReturnType<Operation> {
  return column === undefined ? op.count() : (OPERATIONS[nameOf(call)] as Operation)(column);
}
