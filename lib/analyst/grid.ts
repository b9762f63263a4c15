import { type Table, values } from "../table/index.js";

const COLUMNS_TRIED = 20;

/** The share of a grid's cells that may be absent or repeated. */
const SLACK = 0.15;

/** The two columns, such as shop and month, for whose every pairing a report has one row. Undefined for a list of things. */
export function gridAxes(table: Table): [string, string] | undefined {
  const labels = table.columns
    .filter(({ type, distinct }) => (type === "text" || type === "date") && distinct > 1)
    .slice(0, COLUMNS_TRIED);
  for (const [index, a] of labels.entries()) {
    for (const b of labels.slice(index + 1)) {
      if (Math.abs(a.distinct * b.distinct - table.rows) > SLACK * table.rows) continue;
      const others = values(table, b);
      const pairs = new Set(values(table, a).map((value, row) => `${value}\0${others[row]}`));
      if (pairs.size >= (1 - SLACK) * table.rows) return [a.name, b.name];
    }
  }
  return undefined;
}
