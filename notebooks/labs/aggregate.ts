// A copy of stage 1's tool, so that its lab runs on its own, whatever a reader has done to the notebook's.
import * as aq from "arquero";

export type Call = { column: string; operation: string; filter?: Record<string, unknown> };

export function oneOf<T>(what: string, given: unknown, choices: readonly T[]): T {
  if (choices.includes(given as T)) return given as T;
  const advice = `Use one of: ${choices.join(", ")}.`;
  throw new Error(`${JSON.stringify(given)} is not a valid ${what}. ${advice}`);
}

export function aggregate(table: aq.ColumnTable, call: Call): number {
  const column = oneOf("column", call.column, table.columnNames());
  const operation = oneOf("operation", call.operation, ["sum", "mean", "min", "max"] as const);
  let rows = table;
  for (const [name, given] of Object.entries(call.filter ?? {})) {
    const choices = [...new Set(table.array(oneOf("column", name, table.columnNames())))];
    const value = oneOf(name, given, choices);
    rows = rows.filter(aq.escape((row: Record<string, unknown>) => row[name] === value));
  }
  if (rows.numRows() === 0) throw new Error("No rows match that filter.");
  const figures = rows.rollup({ result: aq.op[operation](column) as number });
  return Number(figures.get("result").toFixed(2));
}
