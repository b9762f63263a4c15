import {
  type DuckDBConnection,
  DuckDBDateValue,
  DuckDBDecimalValue,
  DuckDBInstance,
  DuckDBTimestampValue,
  type DuckDBValue,
} from "@duckdb/node-api";
import { query, quoteValue } from "../../../engine/sql/index.js";
import { type Cell, type Table, tableFromRecords } from "../../../engine/table/index.js";
import { randomQuery } from "./grammar.js";
import { Random } from "./random.js";
import { COLUMNS, randomRecords } from "./tables.js";

export const QUERIES_PER_TABLE = 50;

export interface Tally {
  agreed: number;
  /** Of those agreed, the ones whose result has a value that is not NULL. */
  withValues: number;
  /** DuckDB gave an error, so there was nothing to compare. */
  refusedByDuckDb: { sql: string; error: string }[];
  disagreed: { seed: number; sql: string; ours: Cell[][] | string; theirs: Cell[][] }[];
}

/** Runs random queries on one random table for each seed, here and in DuckDB. */
export async function compareWithDuckDb(seeds: number[]): Promise<Tally> {
  const instance = await DuckDBInstance.create(":memory:", { threads: "1", autoinstall_known_extensions: "false" });
  const duckdb = await instance.connect();
  await duckdb.run("SET error_on_division_by_zero = false; SET order_by_non_integer_literal = true");
  const tally: Tally = { agreed: 0, withValues: 0, refusedByDuckDb: [], disagreed: [] };
  for (const seed of seeds) {
    const random = new Random(seed);
    const table = await loadBoth(randomRecords(random), duckdb);
    for (let i = 0; i < QUERIES_PER_TABLE; i++) {
      const { sql, ordered } = randomQuery(random);
      const theirs = await duckdb
        .runAndReadAll(sql)
        .then((result) => result.getRows().map((row) => row.map(toCell)), String);
      const ours = await query(table, sql).then((result) => result.rows, String);
      if (typeof theirs === "string") tally.refusedByDuckDb.push({ sql, error: theirs });
      else if (typeof ours === "string" || !sameRows(ours, theirs, ordered))
        tally.disagreed.push({ seed, sql, ours, theirs });
      else {
        tally.agreed++;
        if (ours.flat().some((cell) => cell !== null)) tally.withValues++;
      }
    }
  }
  duckdb.closeSync();
  instance.closeSync();
  return tally;
}

async function loadBoth(records: Record<string, Cell>[], duckdb: DuckDBConnection): Promise<Table> {
  const columns = Object.entries(COLUMNS);
  const rows = records.map((record) => `(${Object.values(record).map(quoteValue).join()})`);
  await duckdb.run(
    `CREATE OR REPLACE TABLE data (${columns.map(([name, column]) => `${name} ${column.duckdb}`).join()})`,
  );
  await duckdb.run(`INSERT INTO data VALUES ${rows.join()}`);
  return tableFromRecords(records, { types: Object.fromEntries(columns.map(([name, { type }]) => [name, type])) });
}

function toCell(value: DuckDBValue): Cell {
  if (value instanceof DuckDBDateValue || value instanceof DuckDBTimestampValue) return String(value).replace(" ", "T");
  if (typeof value === "bigint" || value instanceof DuckDBDecimalValue) return Number(String(value));
  // Where DuckDB gives NaN or an infinity, we give NULL.
  return typeof value === "number" && !Number.isFinite(value) ? null : (value as Cell);
}

/** A date equals its midnight, and numbers may differ from the ninth digit. */
function sameCell(a: Cell, b: Cell | undefined): boolean {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(a));
  return a === b || `${a}T00:00:00` === b || a === `${b}T00:00:00`;
}

function sameRows(ours: Cell[][], theirs: Cell[][], ordered: boolean): boolean {
  const unmatched = [...theirs];
  const allMatch = ours.every((row) => {
    const index = unmatched.findIndex(
      (other) => row.length === other.length && row.every((cell, i) => sameCell(cell, other[i])),
    );
    return (ordered ? index === 0 : index >= 0) && unmatched.splice(index, 1);
  });
  return allMatch && unmatched.length === 0;
}
