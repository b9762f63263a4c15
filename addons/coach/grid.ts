import { type Column, distinctValues, spellingKey, type Table, values } from "../../engine/table/index.js";

const COLUMNS_TRIED = 20;
const LONGEST_AXIS = 10_000;

/** The share of a grid's cells that may be absent or repeated. */
const SLACK = 0.15;

/** The two columns, such as shop and month, for whose every pairing a report has one row. Undefined for a list of things. */
export function gridAxes(table: Table): [string, string] | undefined {
  const axes = table.columns
    .filter(({ type, distinct }) => (type === "text" || type === "date") && distinct > 1 && distinct <= LONGEST_AXIS)
    .slice(0, COLUMNS_TRIED)
    .map((column) => ({ column, length: labelCount(table, column) }));
  for (const [index, a] of axes.entries()) {
    for (const b of axes.slice(index + 1)) {
      if (Math.abs(a.length * b.length - table.rows) > SLACK * table.rows) continue;
      const others = values(table, b.column);
      const pairs = new Set(values(table, a.column).map((value, row) => `${value}\0${others[row]}`));
      if (pairs.size >= (1 - SLACK) * table.rows) return [a.column.name, b.column.name];
    }
  }
  return undefined;
}

/** In a table that was read as it is, one label may have several spellings. */
function labelCount(table: Table, column: Column): number {
  return new Set(distinctValues(table, column).map(({ value }) => spellingKey(String(value)))).size;
}
