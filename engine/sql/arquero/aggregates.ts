import { addAggregateFunction, op } from "arquero";
import type { Cell } from "../../table/types.js";
import type { Call } from "../tree.js";
import { Total, tidy } from "./numbers.js";

type Operation = (column: string) => object;

/** Teaches Arquero an aggregate. Each group gets a collector, which is given the values that are not missing. */
function added<T>(
  name: string,
  start: () => T,
  add: (collector: T, value: number) => void,
  finish: (collector: T) => Cell,
): Operation {
  // Arquero keeps one object for each group and column, which all the aggregates of that column share.
  const operator = {
    init: (group: Record<string, T>) => Object.assign(group, { [name]: start() }),
    add: (group: Record<string, T>, value: number) => add(group[name] as T, value),
    value: (group: Record<string, T>) => finish(group[name] as T),
  };
  addAggregateFunction(name, { create: () => ({ ...operator }) as never, param: [1] }, { override: true });
  return (column) => Reflect.get(op, name)(column);
}

function fromTotal(name: string, finish: (sum: number, count: number) => Cell): Operation {
  return added(
    name,
    () => new Total(),
    (total, value) => total.add(value),
    ({ sum, count }) => (sum === null ? null : finish(sum, count)),
  );
}

function median(values: number[]): number | null {
  const middle = new Float64Array(values).sort().subarray((values.length - 1) >> 1, (values.length >> 1) + 1);
  return middle.length > 0 ? tidy(((middle.at(0) as number) + (middle.at(-1) as number)) / 2) : null;
}

/** Arquero's own sum loses cents over a million rows, and its `distinct` counts a missing value as one more. */
const OPERATIONS: Record<string, Operation> = {
  count: (column) => op.valid(column),
  "count distinct": added(
    "sql_distinct",
    () => new Set(),
    (seen, value) => seen.add(value),
    (seen) => seen.size,
  ),
  sum: fromTotal("sql_sum", (sum) => sum),
  avg: fromTotal("sql_avg", (sum, count) => tidy(sum / count)),
  median: added(
    "sql_median",
    (): number[] => [],
    (values, value) => values.push(value),
    median,
  ),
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
export function operation(call: Call, column: string | undefined): object {
  return column === undefined ? op.count() : (OPERATIONS[nameOf(call)] as Operation)(column);
}
