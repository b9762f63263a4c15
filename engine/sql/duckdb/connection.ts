import type { DuckDBInstance, DuckDBValueConverter, Json } from "@duckdb/node-api";
import { InputError, messageOf } from "../../errors.js";
import type { Cell } from "../../table/types.js";
import { startOf } from "../../text.js";
import { checkLimit, checkResultSize } from "../limits.js";

export interface Rows {
  columns: string[];
  rows: Cell[][];
}

/** Below this, a JavaScript number holds an amount to the cent. */
const SAFE_AMOUNT = 1e13;

/** DuckDB reports faults as text only. These are the ones that have a kind or a remedy of their own. */
const FAULTS: [pattern: RegExp, kind: string, advice: string][] = [
  [/^Out of Memory/, "query_limit", "Filter or aggregate first, or raise --memory-limit."],
  [/^Binder Error: .*(column .* not found|not have a column|Column .* does not exist)/, "unknown_column", ""],
  [/^Binder Error: Ambiguous reference/, "ambiguous_column", ""],
  [/^IO Error|^Invalid Input Error.* file ["']/i, "bad_file", "Export the file again."],
  [/in its first rows/, "bad_file", ""],
  [/CSV Error|sniffing/, "bad_file", "Give --type COLUMN=text, or add --clean."],
];

/** An error of DuckDB's, with its message in full. */
export class DuckDbError extends InputError {
  constructor(readonly original: string) {
    const [, kind = "invalid_query", advice = ""] = FAULTS.find(([pattern]) => pattern.test(original)) ?? [];
    // The rest repeats the query, or suggests settings that the user cannot change.
    const [cause = ""] = original.split(
      /\n\s*(?:LINE \d|Possible|The search space|Column \S+ is being|file =|Database is|Candidate func)/,
    );
    const shown = cause.replace(/^Original Line.*/m, "").replace(/\s+/g, " ");
    super(kind, `${startOf(shown, 400).trim()} ${advice}`.trim());
  }
}

/** DuckDB is large, so it is loaded only when a query needs it. */
export function importDuckDb(): Promise<typeof import("@duckdb/node-api")> {
  return import("@duckdb/node-api").catch(() => {
    throw new InputError("no_engine", "This needs DuckDB, which did not load. Run `npm install @duckdb/node-api`.");
  });
}

/** Runs one statement on a connection of its own, so that a signal interrupts no other query. */
export async function run(db: DuckDBInstance, sql: string, signal?: AbortSignal, values?: string[]): Promise<Rows> {
  const toCell = await cellConverter();
  const connection = await db.connect();
  // DuckDB forgets an interruption that arrives before the statement starts, so it is repeated.
  const watch = signal && setInterval(() => signal.aborted && connection.interrupt(), 20);
  try {
    const result = await connection.stream(sql, values);
    const rows: Cell[][] = [];
    for await (const chunk of result.yieldConvertedRows(toCell)) {
      for (const row of chunk) rows.push(row.map(flattened));
      checkResultSize(rows.length, result.columnCount);
    }
    signal?.throwIfAborted();
    return { columns: result.columnNames(), rows };
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof InputError ? error : new DuckDbError(messageOf(error));
  } finally {
    clearInterval(watch);
    connection.closeSync();
  }
}

function flattened(value: Json): Cell {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}

/** Numbers stay numbers unless that would change their digits. Dates become ISO text. */
async function cellConverter(): Promise<DuckDBValueConverter<Json>> {
  const duckdb = await importDuckDb();
  let characters = 0;
  return (value, type, converter) => {
    if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
    if (typeof value === "string") {
      characters += value.length;
      checkLimit("characters", characters);
      return value;
    }
    if (typeof value === "bigint" || value instanceof duckdb.DuckDBDecimalValue) {
      const digits = String(value).replace(/\.0*$|(?<=\.\d*[1-9])0+$/, "");
      const number = Number(digits);
      return Math.abs(number) < SAFE_AMOUNT || String(number) === digits ? number : digits;
    }
    if (value instanceof duckdb.DuckDBIntervalValue) return String(value);
    if (value instanceof duckdb.DuckDBTimestampTZValue)
      return String(duckdb.timestampValue(value.micros)).replace(/ (.*)/, "T$1Z");
    const json = duckdb.JsonDuckDBValueConverter(value, type, converter);
    return typeof json === "string" && /^TIMESTAMP/.test(String(type)) ? json.replace(" ", "T") : json;
  };
}
