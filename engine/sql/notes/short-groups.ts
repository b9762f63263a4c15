import { spellingKey } from "../../table/index.js";
import type { Note, Table } from "../../table/types.js";
import { argumentsOf, type Expr, type Select, storedIn } from "../tree.js";
import { aggregatesIn, expressionsOf, fieldsIn, within } from "../walk.js";
import type { Reading } from "./reading.js";

/**
 * Whether it matters to a query that a group lacks some periods: it does if the query asks for one of those periods,
 * picks out the group, or aggregates by group. The note's first column holds the groups, and the others the periods.
 */
export function isShortGroupRelevant(note: Note, { table, columns, selected }: Reading, selects: Select[]): boolean {
  const { rows = [] } = note;
  const [group = "", ...periods] = note.columns ?? [];
  // A table may have several columns of dates, and one that the query never reads says nothing about its result.
  if (table.columns.some((each) => periods.includes(each.name) && each.type === "date" && !columns.includes(each)))
    return false;

  const asked = valuesAsked(selects.flatMap(expressionsOf), table);
  /** Those of `among` that hold one of the values asked of a column. */
  const holding = (among: number[], column: string): number[] => {
    const read = reader(table, column);
    return among.filter((row) => asked.get(column)?.has(spellingKey(read(row))) ?? true);
  };

  const isSelected = rows.some((row) => selected[row]);
  const inReach = [...asked.keys()].filter((column) => !periods.includes(column)).reduce(holding, rows).length > 0;
  if (!inReach && !isSelected) return false;

  const inAskedPeriods = periods.reduce(holding, rows);
  const lacks = (column: string): boolean =>
    new Set(inAskedPeriods.map(reader(table, column))).size < (asked.get(column)?.size ?? 0);
  if (periods.some(lacks)) return true;
  if (periods.every((column) => asked.has(column))) return false;
  if (asked.has(group) && inReach) return true;

  const shaping = fieldsIn(selects.flatMap(({ where, groupBy = [] }) => within(where, ...groupBy)));
  const shapes = (column: string): boolean => shaping.some(({ stored }) => stored?.column.name === column);
  if (!periods.some(shapes))
    return isSelected && shapes(group) && aggregatesIn(selects.flatMap(expressionsOf)).length > 0;
  const readers = periods.map((column) => reader(table, column));
  const periodOf = (row: number): string => readers.map((read) => read(row)).join();
  const present = new Set(rows.map(periodOf));
  return selected.some((flag, row) => flag === 1 && !present.has(periodOf(row)));
}

/** The spelling keys of the values that the query tests each column for. */
function valuesAsked(exprs: Expr[], table: Table): Map<string, Set<string>> {
  const negated = new Set(within(...exprs.flatMap((expr) => argumentsOf(expr, "not"))));
  const asked = new Map<string, Set<string>>();
  for (const sides of exprs.filter((expr) => !negated.has(expr)).map((expr) => argumentsOf(expr, "="))) {
    const [stored, value] = [sides.map(storedIn).find(Boolean), sides.find((side) => side.kind === "literal")];
    if (stored?.table !== table || !value) continue;
    const { name } = stored.column;
    asked.set(name, (asked.get(name) ?? new Set<string>()).add(spellingKey(String(value.value))));
  }
  return asked;
}

function reader(table: Table, name: string): (row: number) => string {
  const cells = table.data.column(table.columns.find((column) => column.name === name)?.key ?? "");
  return (row) => String(cells?.at(row));
}
