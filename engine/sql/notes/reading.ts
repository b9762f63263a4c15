import type { Column } from "../../table/types.js";
import { type NamedTable, positionIn } from "../tree.js";
import type { Evidence } from "./evidence.js";

/** What a query read of one table. */
export interface Reading extends NamedTable {
  columns: Column[];
  /** For each record, 1 if it passed a filter on the table. Dropped duplicates are tested too, to learn if they would count. */
  selected: Uint8Array;
  /** How many of those the query saw. */
  count: number;
}

export async function readingsOf(evidence: Evidence): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const { name, table } of evidence.tables) {
    const uses = evidence.selects.flatMap((select) =>
      select.from
        .filter(({ relation }) => relation.kind === "table" && relation.name === name)
        .map((source) => ({ select, source })),
    );
    if (uses.length === 0) continue;
    const selected = new Uint8Array(table.data.totalRows());
    const takesAll = uses.some(
      ({ select }) => !evidence.separable.includes(select) || (!select.where && select.from.length === 1),
    );
    if (takesAll || table.isSample) selected.fill(1);
    for (const { select, source } of takesAll || table.isSample ? [] : uses)
      for (const row of await evidence.records(select, positionIn(source), [select.where], true)) selected[row] = 1;
    const dropped = table.duplicates.dropped ? table.duplicates.rows.filter((row) => selected[row]) : [];
    const read = new Set(evidence.fields.map(({ stored }) => stored?.table === table && stored.column.name));
    let count = -dropped.length;
    for (let row = 0; row < selected.length; row++) count += selected[row] as number;
    readings.push({ name, table, columns: table.columns.filter((column) => read.has(column.name)), selected, count });
  }
  return readings;
}
