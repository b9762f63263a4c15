import type { Table } from "../table/types.js";
import type { QueryFacts } from "./facts.js";
import type { QueryResult } from "./query.js";

export type { Clause, Comparison, QueryFacts } from "./facts.js";
export type { QueryResult } from "./query.js";
export { quoteName, quoteValue } from "./quote.js";

/**
 * Runs one SELECT on a table, which the query calls `data`. A mistake throws an `InputError` that says how to mend it.
 *
 * @example (await query(table, "SELECT region, SUM(net_sales) FROM data GROUP BY region")).rows
 */
export async function query(table: Table, sql: string): Promise<QueryResult> {
  const { runQuery } = await import("./query.js");
  return runQuery(table, sql);
}

/**
 * Says what a query reads, compares, aggregates and sorts by, without running it.
 *
 * @example (await describeQuery(table, "SELECT * FROM data WHERE region = 'North'")).comparisons[0].values // ["North"]
 */
export async function describeQuery(table: Table, sql: string): Promise<QueryFacts> {
  const [{ parse }, { factsOf }] = await Promise.all([import("./parse.js"), import("./facts.js")]);
  return factsOf(table, (await parse(sql, table)).select);
}
