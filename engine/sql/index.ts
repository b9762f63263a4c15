import type { Table } from "../table/types.js";
import type { QueryResult } from "./query.js";

export type { Clause, Condition, QueryFacts } from "./facts.js";
export type { QueryResult } from "./query.js";
export { quoteName, quoteValue } from "./quote.js";

/**
 * Runs one SELECT on a table, which the query calls `data`. A mistake throws an `InputError` that says how to correct it.
 *
 * @example (await query(table, "SELECT region, SUM(net_sales) FROM data GROUP BY region")).rows
 */
export async function query(table: Table, sql: string): Promise<QueryResult> {
  const { runQuery } = await import("./query.js");
  return runQuery(table, sql);
}
