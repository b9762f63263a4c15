import type { Cell, ColumnType } from "../../../engine/table/types.js";
import type { Random } from "./random.js";

export const NAMES = ["Harbour", "Old Town", "airport", "O'Neil", "Zürich", "50% off", 'say "hi"', "a|b", "x😀y"];
export const TAGS = ["red", "green", "blue", "redder", "a_b"];
export const DAYS = ["2023-12-31", "2024-01-01", "2024-01-31", "2024-02-29", "2024-03-15", "2021-01-03", "2024-12-30"];
export const TIMES = ["00:00:00", "09:30:00", "23:59:59"];

interface RandomColumn {
  type: ColumnType;
  duckdb: string;
  draw(random: Random, row: number): Cell;
}

/** Prices are DECIMAL in DuckDB, so that both sides do exact arithmetic and a comparison cannot turn on noise. */
export const COLUMNS: Record<string, RandomColumn> = {
  id: { type: "number", duckdb: "INTEGER", draw: (_, row) => row + 1 },
  k: { type: "number", duckdb: "INTEGER", draw: (random) => random.integer(0, 3) },
  n: { type: "number", duckdb: "INTEGER", draw: (random) => random.integer(-20, 20) },
  price: { type: "number", duckdb: "DECIMAL(20,2)", draw: (random) => random.integer(-500, 5000) / 100 },
  name: { type: "text", duckdb: "VARCHAR", draw: (random) => random.pick(NAMES) },
  tag: { type: "text", duckdb: "VARCHAR", draw: (random) => random.pick(TAGS) },
  d: { type: "date", duckdb: "DATE", draw: (random) => random.pick(DAYS) },
  ts: { type: "date", duckdb: "TIMESTAMP", draw: (random) => `${random.pick(DAYS)}T${random.pick(TIMES)}` },
  ok: { type: "boolean", duckdb: "BOOLEAN", draw: (random) => random.chance(50) },
};

/** From 1 to 30 records. Each column but `id` has no gaps, a few, or mostly gaps. */
export function randomRecords(random: Random): Record<string, Cell>[] {
  const columns = Object.entries(COLUMNS).map(([name, { draw }]) => ({
    name,
    draw,
    gaps: name === "id" ? 0 : random.pick([0, 10, 20, 70]),
  }));
  return Array.from({ length: random.pick([1, 2, 5, 12, 20, 30]) }, (_, row) =>
    Object.fromEntries(columns.map(({ name, draw, gaps }) => [name, random.chance(gaps) ? null : draw(random, row)])),
  );
}
