import { InputError } from "../../../engine/errors.js";
import { query } from "../../../engine/sql/index.js";
import type { Table } from "../../../engine/table/index.js";
import { onDuckDb } from "../helpers.js";
import { randomQuery } from "./grammar.js";
import { Random } from "./random.js";
import { randomTable } from "./tables.js";

export const QUERIES_PER_TABLE = 50;

export interface Tally {
  agreed: number;
  /** Of those agreed, the ones whose result came from Arquero on one side and has a value that is not NULL. */
  onArquero: number;
  disagreed: { seed: number; sql: string; usual: unknown; duckdb: unknown }[];
}

/** Runs random queries on one random table for each seed, as usual and on DuckDB. Rows, order, notes and errors must agree. */
export async function compareEngines(seeds: number[]): Promise<Tally> {
  const tally: Tally = { agreed: 0, onArquero: 0, disagreed: [] };
  for (const seed of seeds) {
    const random = new Random(seed);
    const table = await randomTable(random);
    const forced = onDuckDb(table);
    for (let i = 0; i < QUERIES_PER_TABLE; i++) {
      const sql = randomQuery(random, random.chance(85) ? "ordinary" : "query");
      const [[usual, isFromArquero], [duckdb]] = [await outcome(table, sql), await outcome(forced, sql)];
      if (!isSame(usual, duckdb)) tally.disagreed.push({ seed, sql, usual, duckdb });
      else {
        tally.agreed++;
        if (isFromArquero) tally.onArquero++;
      }
    }
  }
  return tally;
}

async function outcome(table: Table, sql: string): Promise<[seen: unknown, isFromArquero: boolean]> {
  try {
    const { verbs, ...seen } = await query(table, sql);
    return [seen, verbs !== undefined && seen.rows.flat().some((cell) => cell !== null)];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ kind: error.kind, message: error.message }, false];
  }
}

/** Numbers may differ from the 13th digit, as the engines add up a column in different steps. */
function isSame(a: unknown, b: unknown): boolean {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) <= 1e-12 * Math.abs(a);
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSame(Reflect.get(a, key), Reflect.get(b, key)));
}
