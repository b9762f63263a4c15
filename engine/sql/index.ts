import type { QueryResult, Table } from "../table/types.js";
import { mistake } from "./mistakes.js";

export { quoteName, quoteValue } from "./quote.js";

export type { QueryResult };

/** What a model needs to know about the SQL that `query` runs. */
export const DIALECT =
  "Write one SELECT in DuckDB's SQL; JOIN, WITH, subqueries, FILTER, window functions, MEDIAN, STRFTIME, DATE_TRUNC and DATE_DIFF work. " +
  "Only the listed tables can be read, 7 / 2 is 3.5, and division by zero gives NULL.";

/**
 * Runs one SELECT on a table, which the query calls `data`. A mistake throws an `InputError` that says how to correct it.
 *
 * @example (await query(table, "SELECT region, SUM(net_sales) FROM data GROUP BY region")).rows
 */
export async function query(table: Table, sql: string, signal?: AbortSignal): Promise<QueryResult> {
  signal?.throwIfAborted();
  if (table.isSample && !table.database)
    mistake("This table holds only its first rows. Query it by name, through the table data.");
  const { runQuery } = await import("./query.js");
  return runQuery(table, sql, signal);
}
