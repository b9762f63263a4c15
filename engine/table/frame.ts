import type { ColumnTable } from "arquero";
import type { Table } from "./types.js";
import { values } from "./values.js";

/** A table from its cells, by the columns' keys. `frame` copies every value, so it is built only when someone reads it. */
export async function tableOf(cells: Map<string, object>, facts: Omit<Table, "data" | "frame">): Promise<Table> {
  const arquero = await import("arquero");
  const table = { ...facts, data: arquero.table(cells) };
  let frame: ColumnTable | undefined;
  return {
    ...table,
    get frame() {
      // Arquero keeps columns in a plain object, where the name `__proto__` would be lost.
      const safe = (name: string): string => (name === "__proto__" ? `${name}_` : name);
      frame ??= arquero.table(new Map(table.columns.map((column) => [safe(column.name), values(table, column)])));
      return frame;
    },
  };
}
