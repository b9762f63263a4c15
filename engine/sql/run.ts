import type { Cell, Table } from "../table/types.js";
import { isOrdinary, runOnArquero } from "./arquero/verbs.js";
import { runOnDuckDb } from "./duckdb/run.js";
import { sessionOf } from "./duckdb/session.js";
import { interruptible } from "./interrupt.js";
import type { RunOptions, Select } from "./tree.js";

/** Runs a SELECT on Arquero if it is ordinary, and otherwise on DuckDB. */
export async function runSelect(
  select: Select,
  data: Table,
  options: RunOptions,
): Promise<{ rows: Cell[][]; verbs?: string[] }> {
  if (data.database?.engine === "duckdb" || !isOrdinary(select))
    return { rows: await runOnDuckDb(select, sessionOf(data), options) };
  const work = (): { rows: Cell[][]; verbs: string[] } => runOnArquero(select, options);
  return options.signal ? interruptible(work, options.signal) : work();
}
