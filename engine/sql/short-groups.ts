import { spellingKey } from "../table/index.js";
import type { Column, Note, Table } from "../table/types.js";
import type { QueryFacts } from "./facts.js";
import type { Trace } from "./trace.js";

/**
 * Whether it matters to a query that a group lacks some periods: it does if the query asks for one of those periods,
 * picks out the group, or aggregates by group. The note's first column holds the groups, and the others the periods.
 */
export function isShortGroupRelevant(
  { columns: [group = "", ...periods], rows = [] }: Note,
  table: Table,
  facts: QueryFacts,
  trace: Trace,
): boolean {
  // A table may have several columns of dates, and one that the query never reads says nothing about its result.
  const isUnreadDate = (column: Column): boolean => column.type === "date" && !trace.columns.has(column);
  if (table.columns.some((column) => periods.includes(column.name) && isUnreadDate(column))) return false;

  const asked = valuesAsked(facts);
  /** Those of `among` that hold one of the values asked of a column. */
  const holding = (among: number[], column: string): number[] => {
    const keys = asked.get(column);
    if (!keys) return among;
    const read = reader(table, column);
    const matching = new Set([...new Set(among.map(read))].filter((value) => keys.has(spellingKey(value))));
    return among.filter((row) => matching.has(read(row)));
  };

  const selected = rows.some((row) => trace.selected.has(row));
  const others = [...asked.keys()].filter((column) => !periods.includes(column));
  const inReach = others.reduce((among, column) => holding(among, column), rows).length > 0;
  if (!inReach && !selected) return false;

  const inAskedPeriods = periods.reduce((among, column) => holding(among, column), rows);
  const lacks = (column: string): boolean =>
    new Set(inAskedPeriods.map(reader(table, column))).size < (asked.get(column)?.size ?? 0);
  if (periods.some(lacks)) return true;
  if (periods.every((column) => asked.has(column))) return false;
  if (asked.has(group) && inReach) return true;

  const shapes = (column: string): boolean => facts.columns.where.includes(column) || facts.groupBy.includes(column);
  if (!periods.some(shapes)) return selected && facts.aggregates.length > 0 && shapes(group);
  const readers = periods.map((column) => reader(table, column));
  const periodOf = (row: number): string => readers.map((read) => read(row)).join();
  const present = new Set(rows.map(periodOf));
  return trace.selected.some((row) => !present.has(periodOf(row)));
}

/** The spelling keys of the values that the query tests each column for. */
function valuesAsked({ comparisons }: QueryFacts): Map<string, Set<string>> {
  const asked = new Map<string, Set<string>>();
  for (const { column, operator, values, negated } of comparisons) {
    if (negated || (operator !== "=" && operator !== "IN")) continue;
    for (const value of values)
      asked.set(column, (asked.get(column) ?? new Set<string>()).add(spellingKey(String(value))));
  }
  return asked;
}

function reader(table: Table, name: string): (row: number) => string {
  const cells = table.data.column(table.columns.find((column) => column.name === name)?.key ?? "");
  return (row) => String(cells?.at(row));
}
