import type { QueryResult, Table } from "../table/types.js";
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
): Promise<Pick<QueryResult, "rows" | "verbs">> {
  if (data.database?.engine === "duckdb" || !isOrdinary(select))
    return { rows: await runOnDuckDb(select, sessionOf(data), options) };
  return options.signal
    ? interruptible(() => runOnArquero(select, options), options.signal)
    : runOnArquero(select, options);
}
