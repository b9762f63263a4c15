import type { Table } from "../table/types.js";
import { mistake } from "./mistakes.js";
import type { QueryResult } from "./query.js";

export type { Clause, Condition, QueryFacts } from "./facts.js";
export type { QueryResult } from "./query.js";
export { quoteName, quoteValue } from "./quote.js";

/** What a model needs to know about the SQL that `query` runs when a table has no `database`. */
export const DIALECT =
  "Write one PostgreSQL-style SELECT on the one table; WITH, subqueries, UNION, CASE, FILTER, window functions, MEDIAN, STDDEV, CORR, STRFTIME, DATE_TRUNC and DATE_DIFF work, and 7 / 2 is 3.5. " +
  "JOIN, QUALIFY, ROLLUP, RANGE with a distance, regular expressions and the current date are refused.";

/**
 * Runs one SELECT on a table, which the query calls `data`. A mistake throws an `InputError` that says how to correct it.
 *
 * @example (await query(table, "SELECT region, SUM(net_sales) FROM data GROUP BY region")).rows
 */
export async function query(table: Table, sql: string, signal?: AbortSignal): Promise<QueryResult> {
  signal?.throwIfAborted();
  if (table.database) return table.database.query(sql, signal);
  if (table.isSample) mistake("This table holds only its first rows. Query it by name, through the table data.");
  const { runQuery } = await import("./query.js");
  return runQuery(table, sql, signal);
}
