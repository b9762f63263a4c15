// The array code behind golds that are tables: one label and one figure in each row.
import { groups, mean, sum } from "../arithmetic.js";
import type { TableGold } from "../questions.js";

function byGroup<Row>(rows: Row[], key: keyof Row, name: string, figure: (group: Row[]) => number): TableGold {
  return { columns: [String(key), name], rows: groups(rows, key).map((group) => [group.name, figure(group.rows)]) };
}

export function totals<Row>(rows: Row[], key: keyof Row, column: keyof Row): TableGold {
  return byGroup(rows, key, "total", (group) => sum(group, column));
}

export function averages<Row>(rows: Row[], key: keyof Row, column: keyof Row): TableGold {
  return byGroup(rows, key, "average", (group) => mean(group, column));
}

export function counts<Row>(rows: Row[], key: keyof Row): TableGold {
  return byGroup(rows, key, "count", (group) => group.length);
}

/** Each figure as a percentage of the sum of all the figures. */
export function shares({ columns, rows }: TableGold): TableGold {
  const whole = rows.reduce((total, [, figure]) => total + figure, 0);
  return { columns: [columns[0], "percent"], rows: rows.map(([label, figure]) => [label, (100 * figure) / whole]) };
}

/** The first rows by figure. A tie would allow two right answers, so it throws. */
export function top(size: number, { columns, rows }: TableGold, first: "highest" | "lowest" = "highest"): TableGold {
  const ranked = rows.toSorted(([, a], [, b]) => (first === "highest" ? b - a : a - b));
  const deciding = ranked.slice(0, size + 1).map(([, figure]) => figure);
  if (new Set(deciding).size <= size) throw new Error(`The top ${size} by ${columns[0]} has a tie or too few rows.`);
  return { columns, rows: ranked.slice(0, size), ordered: true };
}
