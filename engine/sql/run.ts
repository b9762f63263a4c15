import type { Cell, Table } from "../table/types.js";
import { isOrdinary, runOnArquero } from "./arquero/verbs.js";
import { runOnDuckDb } from "./duckdb/run.js";
import { sessionOf } from "./duckdb/session.js";
import { interruptible } from "./interrupt.js";
import type { RunOptions, Select } from "./tree.js";

/** Runs a SELECT on Arquero if it is ordinary, and otherwise on DuckDB. `cells` holds the result column by column. */
export async function runSelect(
  select: Select,
  data: Table,
  options: RunOptions,
): Promise<{ cells: Cell[][]; verbs?: string[] }> {
  if (data.database?.engine === "duckdb" || !isOrdinary(select))
    return { cells: transposed(await runOnDuckDb(select, sessionOf(data), options)) };
  const work = (): { cells: Cell[][] } => runOnArquero(select, options);
  return options.signal ? interruptible(work, options.signal) : work();
}

/** Columns from rows, or rows from columns. */
export function transposed(lists: Cell[][]): Cell[][] {
  return (lists[0] ?? []).map((_, i) => lists.map((list) => list[i] as Cell));
}
