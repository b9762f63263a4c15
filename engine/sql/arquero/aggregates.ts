import { addAggregateFunction, op } from "arquero";
import { lookUp } from "../mistakes.js";
import type { Call } from "../tree.js";
import { sum, tidy } from "./numbers.js";

type Operation = (column: string) => unknown;

/** Teaches Arquero an aggregate over a group's values, of which none is missing. */
function added(name: string, finish: (values: number[]) => number | null): Operation {
  const value = (group: object): number | null => finish((group as { list: { values(): number[] } }).list.values());
  const definition = { create: () => ({ init() {}, add() {}, rem() {}, value }), param: [1], req: ["array_agg"] };
  addAggregateFunction(name, definition, { override: true });
  return (column) => (op as unknown as Record<string, Operation>)[name]?.(column);
}

function median(values: number[]): number | null {
  const middle = Float64Array.from(values)
    .sort()
    .subarray((values.length - 1) >> 1, (values.length >> 1) + 1);
  return middle.length > 0 ? tidy(((middle.at(0) as number) + (middle.at(-1) as number)) / 2) : null;
}

/** Arquero's own sum loses cents over a million rows, and its `distinct` counts a missing value as one more. */
const OPERATIONS: Record<string, Operation> = {
  count: (column) => op.valid(column),
  "count distinct": added("sql_distinct", (values) => new Set(values).size),
  sum: added("sql_sum", (values) => (values.length > 0 ? sum(values) : null)),
  avg: added("sql_avg", (values) => tidy((sum(values) ?? Number.NaN) / values.length)),
  median: added("sql_median", median),
  min: (column) => op.min(column),
  max: (column) => op.max(column),
  stddev: (column) => op.stdev(column),
  variance: (column) => op.variance(column),
};

const nameOf = ({ name, distinct }: Call): string => (distinct ? `${name} distinct` : name);

export function hasOperation(call: Call): boolean {
  return Object.hasOwn(OPERATIONS, nameOf(call)) && !call.over && !call.ignoreNulls;
}

/** The operation for `rollup`. Only COUNT(*) has no column. */
export function operation(call: Call, column: string | undefined): unknown {
  return column === undefined ? op.count() : lookUp(OPERATIONS, nameOf(call))?.(column);
}
