import { addAggregateFunction, op } from "arquero";
import type { Cell } from "../../table/types.js";
import type { Call } from "../tree.js";
import { divide, Total, tidy } from "./numbers.js";

/** Arquero types most operations as the value that they will have. */
type Result = number | string | object;
type Operation = (column: string) => Result;

/** What Arquero keeps for each group and column. All the aggregates of that column share it. */
interface State {
  total: Total;
  seen: Set<Cell>;
  numbers: number[];
}

interface Operator {
  init(state: State): unknown;
  add(state: State, value: number): unknown;
  value(state: State): Cell;
}

/** Teaches Arquero an aggregate, which is given the values that are not missing. `needs` are those whose state it reads. */
function added(name: string, operator: Partial<Operator>, ...needs: string[]): Operation {
  const create = (): never => ({ init() {}, add() {}, ...operator }) as never;
  addAggregateFunction(name, { create, param: [1], req: needs }, { override: true });
  return (column) => Reflect.get(op, name)(column);
}

function median(values: number[]): number | null {
  const middle = new Float64Array(values).sort().subarray((values.length - 1) >> 1, (values.length >> 1) + 1);
  return middle.length > 0 ? tidy(((middle.at(0) as number) + (middle.at(-1) as number)) / 2) : null;
}

/** Arquero's own sum loses cents over a million rows, and its `distinct` counts a missing value as one more. */
const OPERATIONS: Record<string, Operation> = {
  count: (column) => op.valid(column),
  "count distinct": added("sql_distinct", {
    init: (state) => Object.assign(state, { seen: new Set() }),
    add: ({ seen }, value) => seen.add(value),
    value: ({ seen }) => seen.size,
  }),
  sum: added("sql_sum", {
    init: (state) => Object.assign(state, { total: new Total() }),
    add: ({ total }, value) => total.add(value),
    value: ({ total }) => total.sum,
  }),
  avg: added("sql_avg", { value: ({ total }) => total.sum && divide(total.sum, total.count) }, "sql_sum"),
  median: added("sql_median", {
    init: (state) => Object.assign(state, { numbers: [] }),
    add: ({ numbers }, value) => numbers.push(value),
    value: ({ numbers }) => median(numbers),
  }),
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
export function operation(call: Call, column: string | undefined): Result {
  return column === undefined ? op.count() : (OPERATIONS[nameOf(call)] as Operation)(column);
}
