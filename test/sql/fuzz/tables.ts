import { type Cell, type ColumnType, type Table, tableFromRecords } from "../../../engine/table/index.js";
import type { Random } from "./random.js";

export const NAMES = ["Harbour", "Old Town", "airport", "O'Neil", "Zürich", "50% off", 'say "hi"', "a|b", "x😀y"];
export const TAGS = ["red", "green", "blue", "redder", "a_b"];
export const DAYS = ["2023-12-31", "2024-01-01", "2024-01-31", "2024-02-29", "2024-03-15", "2021-01-03", "2024-12-30"];
export const TIMES = ["00:00:00", "09:30:00", "23:59:59"];

interface RandomColumn {
  type: ColumnType;
  draw(random: Random, row: number): Cell;
}

const COLUMNS: Record<string, RandomColumn> = {
  id: { type: "number", draw: (_, row) => row + 1 },
  k: { type: "number", draw: (random) => random.integer(0, 3) },
  n: { type: "number", draw: (random) => random.integer(-20, 20) },
  price: { type: "number", draw: (random) => random.integer(-500, 5000) / 100 },
  name: { type: "text", draw: (random) => random.pick(NAMES) },
  tag: { type: "text", draw: (random) => random.pick(TAGS) },
  d: { type: "date", draw: (random) => random.pick(DAYS) },
  ts: { type: "date", draw: (random) => `${random.pick(DAYS)}T${random.pick(TIMES)}` },
  ok: { type: "boolean", draw: (random) => random.chance(50) },
};

/** From 1 to 30 records, and perhaps a duplicate. Each column but `id` has no gaps, a few, or mostly gaps. */
export function randomTable(random: Random): Promise<Table> {
  const columns = Object.entries(COLUMNS).map(([name, column]) => ({
    name,
    ...column,
    gaps: name === "id" ? 0 : random.pick([0, 10, 20, 70]),
  }));
  const records = Array.from({ length: random.pick([1, 2, 5, 12, 20, 30]) }, (_, row) =>
    Object.fromEntries(columns.map(({ name, draw, gaps }) => [name, random.chance(gaps) ? null : draw(random, row)])),
  );
  if (random.chance(30)) records.push(random.pick(records));
  const types = Object.fromEntries(columns.map(({ name, type }) => [name, type]));
  return tableFromRecords(records, { types, dropDuplicates: random.chance(50) });
}
