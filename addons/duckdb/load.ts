// The two ways into the database: a copy of what our reader cleaned, or a view on a file that DuckDB reads directly.
import type { DuckDBInstance } from "@duckdb/node-api";
import { InputError } from "../../engine/errors.js";
import { quoteValue } from "../../engine/sql/index.js";
import { withFrame } from "../../engine/table/frame.js";
import { findColumn, values } from "../../engine/table/index.js";
import type { Cell, Column, ColumnType, LoadOptions, Note, Table } from "../../engine/table/types.js";
import { identifier, run } from "./connection.js";
import type { Source } from "./select.js";

export type Format = "parquet" | "json" | "csv";
type DirectFile = LoadOptions & { path: string; format: Format };

const BATCH_ROWS = 50_000;
const SAMPLE_ROWS = 1000;
const SQL_TYPES = { number: "DOUBLE", text: "VARCHAR", date: "TIMESTAMP", boolean: "BOOLEAN" };

const note = (text: string, ...columns: string[]): Note => ({ kind: "layout", text, columns });

export async function copyTable(db: DuckDBInstance, name: string, table: Table): Promise<Source> {
  const cells = table.columns.map((column) => values(table, column));
  const types = table.columns.map((column, i) => sqlType(column, cells[i]));
  const columns = table.columns.map((column, i) => `${identifier(column.name)} ${types[i]}`);
  await run(db, `CREATE TABLE ${identifier(name)} (${columns})`);
  // A column at a time, as JSON, is much faster than DuckDB's appender, which takes a call for each cell.
  const lists = types.map((_, i) => `unnest($${i + 1}::VARCHAR::JSON::VARCHAR[])`);
  for (let row = 0; row < table.rows; row += BATCH_ROWS) {
    const batch = cells.map((column) => JSON.stringify(column.slice(row, row + BATCH_ROWS)));
    await run(db, `INSERT INTO ${identifier(name)} SELECT ${lists}`, undefined, batch);
  }
  return { name, columns: table.columns, notes: table.notes, cleaned: table };
}

/** Amounts become DECIMAL, so that their sums are exact, as they are in our own SQL layer. */
function sqlType({ type }: Column, cells: Cell[] = []): string {
  if (type === "text" || type === "boolean") return type;
  const any = (pattern: RegExp): boolean => cells.some((cell) => pattern.test(String(cell)));
  if (type === "date") return any(/T.*[-+Z]/) ? "TIMESTAMPTZ" : any(/T/) ? "TIMESTAMP" : "DATE";
  const fits = (cell: number, scale: number): boolean =>
    Math.abs(cell * scale) < 1e15 && Math.round(cell * scale) / scale === cell;
  const decimals = [0, 1, 2, 3, 4, 5, 6].find((count) => cells.every((cell) => fits(Number(cell), 10 ** count)));
  return decimals === undefined ? "DOUBLE" : decimals === 0 ? "BIGINT" : `DECIMAL(38, ${decimals})`;
}

/** DuckDB takes a path for a pattern, in which `sales[1].csv` would mean `sales1.csv`. */
export function asPattern(path: string): string {
  return path.replace(/[[*?]/g, "[$&]");
}

/** Every query reads the file afresh, so it need not fit in memory. */
export async function createView(db: DuckDBInstance, name: string, options: DirectFile): Promise<Source> {
  const { path, format, sheet, headerRow, encoding, locale, types, dropDuplicates, skipRows } = options;
  if ((sheet ?? headerRow ?? encoding ?? skipRows ?? (format === "csv" ? locale : types)) !== undefined)
    throw new InputError("bad_option", "DuckDB reads this file, so give only --drop-duplicates or, for CSV, --type.");
  const file = quoteValue(asPattern(path));
  const kind = format === "parquet" ? "Parquet" : "large";
  const notes = [
    note(`DuckDB read this ${kind} file with no cleaning: totals, duplicates and spellings are unchecked.`),
  ];
  if (dropDuplicates) notes.push(note("Any duplicate rows are left out."));
  const reader = format === "json" ? `read_json(${file}, sample_size = -1)` : `read_parquet(${file})`;
  const from = format === "csv" ? await csvReader(db, options, notes) : reader;
  await run(db, `CREATE VIEW ${identifier(name)} AS SELECT ${dropDuplicates ? "DISTINCT" : ""} * FROM ${from}`);

  const { rows: described } = await run(db, `DESCRIBE ${identifier(name)}`);
  const { rows: sample } = await run(db, `FROM ${identifier(name)} LIMIT ${SAMPLE_ROWS}`);
  const columns = described.map(([header, sqlType], i): Column => {
    const [name, type] = [String(header), columnType(String(sqlType))];
    if (type === "text" && sample.filter((row) => /^\P{L}*\d\P{L}*$/u.test(`${row[i]}`)).length > sample.length / 2)
      notes.push(note(`${name} looks like numbers or dates, but is text, which sorts A to Z. Convert it first.`, name));
    return { name, type, key: `c${i}`, missing: 0, distinct: 0 };
  });
  return { name, columns, notes, sample };
}

/** Guesses the file's layout once, and returns SQL that reads it so. Adds a note for each guess that could mislead. */
async function csvReader(db: DuckDBInstance, { path, types = {} }: DirectFile, notes: Note[]): Promise<string> {
  const fixed = `${quoteValue(asPattern(path))}, header = true, quote = '"', comment = ''`;
  const guesses = "Columns, Delimiter, Escape, SkipRows, DateFormat, TimestampFormat";
  const { rows } = await run(db, `SELECT ${guesses} FROM sniff_csv(${fixed})`);
  const [found, delim, escaped, skip, dateformat, timestampformat] = rows[0] ?? [];
  const columns: { name: string; type: string }[] = JSON.parse(String(found));
  for (const [name, type] of Object.entries(types)) findColumn({ columns }, name).type = SQL_TYPES[type];

  if (skip) notes.push(note(`The header was taken from line ${Number(skip) + 1}.`));
  for (const { name, type } of columns) {
    const form = { DATE: dateformat, TIMESTAMP: timestampformat }[type];
    if (form && !String(form).startsWith("%Y-%m-%d")) notes.push(note(`${name} was guessed to be ${form}.`, name));
  }
  const layout = { delim, escape: escaped === "\\" ? escaped : '"', skip, dateformat, timestampformat };
  const settings = Object.entries(layout).flatMap(([key, value]) => (value ? `${key} = ${quoteValue(value)}` : []));
  const read = columns.map(({ name, type }) => `${quoteValue(name)}: '${type === "BIGINT" ? "VARCHAR" : type}'`);
  const selected = columns.map(({ name, type }) => (type === "BIGINT" ? wholeNumber(name) : identifier(name)));
  return `(SELECT ${selected} FROM read_csv(${fixed}, auto_detect = false, ${settings}, columns = {${read}}))`;
}

/** DuckDB guesses types from the first rows, and would round a later 1.5 without a word. */
function wholeNumber(name: string): string {
  const cell = identifier(name);
  const fault = `error(${quoteValue(`${name} has whole numbers in its first rows, but later holds `)} || ${cell} || '.')`;
  const isWhole = `TRY_CAST(${cell} AS BIGINT) = TRY_CAST(${cell} AS DOUBLE)`;
  return `CASE WHEN ${cell} IS NULL OR ${isWhole} THEN ${cell}::BIGINT ELSE ${fault} END AS ${cell}`;
}

function columnType(sqlType: string): ColumnType {
  if (/^(U?[A-Z]*INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(.*\))$/.test(sqlType)) return "number";
  if (/^(DATE|TIMESTAMP[\w ]*)$/.test(sqlType)) return "date";
  return sqlType === "BOOLEAN" ? "boolean" : "text";
}

/** A table that holds the view's first rows. Its counts are exact, which takes a pass over the whole file. */
export async function sampledTable(db: DuckDBInstance, source: Source): Promise<Table> {
  const { name, columns, notes, sample = [] } = source;
  const counts = columns.map(({ name }) => `count(${identifier(name)}), count(DISTINCT ${identifier(name)})`);
  const result = await run(db, `SELECT count(*), ${counts} FROM ${identifier(name)}`);
  const [rows = 0, ...pairs] = result.rows.flat().map(Number);
  for (const [i, column] of columns.entries())
    Object.assign(column, { missing: rows - (pairs[2 * i] ?? 0), distinct: pairs[2 * i + 1] });
  const { table } = await import("arquero");
  const data = table(new Map(columns.map(({ key }, i) => [key, sample.map((row) => row[i])])));
  return withFrame({ data, columns, rows, duplicates: { rows: [], dropped: false }, notes, isSample: true });
}
