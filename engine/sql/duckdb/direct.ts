// A file that DuckDB reads directly, afresh for each query, so that it need not fit in memory.
import { InputError } from "../../errors.js";
import { tableOf } from "../../table/frame.js";
import { findColumn } from "../../table/index.js";
import type { Column, ColumnType, LoadOptions, Note, Table } from "../../table/types.js";
import { layoutNote as note } from "../../table/wording.js";
import { declareType } from "../columns.js";
import { quoteValue } from "../quote.js";
import type { Type } from "../tree.js";
import { identifier, SQL_TYPES } from "./print.js";
import type { Session } from "./session.js";

export type Format = "parquet" | "json" | "csv";
export type DirectFile = LoadOptions & { path: string; format: Format };

/** A file's columns, each with DuckDB's type. `cell` reads it if its name alone does not, and `utc` reads a time with an offset. */
interface Layout {
  from: string;
  listed: { name: string; type: string; cell?: string; utc?: string }[];
}

const SAMPLE_ROWS = 1000;

/** DuckDB's types: each with ours, and with what makes a cell of it mean what it would in a table that we read. */
const TYPES: [names: RegExp, Type, ColumnType, read?: (cell: string) => string][] = [
  [/^U?[A-Z]*INT(EGER)?$/, "integer", "number"],
  [/^DECIMAL\([^)]*\)$/, "number", "number"],
  [/^DOUBLE$/, "number", "number", (cell) => `CASE WHEN isfinite(${cell}) THEN ${cell} END`],
  // As text, a FLOAT has the digits that were meant: 19.99, not 19.989999771118164.
  [/^FLOAT$/, "number", "number", (cell) => `CASE WHEN isfinite(${cell}) THEN ${cell}::VARCHAR::DOUBLE END`],
  [/^DATE$/, "date", "date"],
  [/^TIMESTAMP[\w ]*$/, "timestamp", "date", (cell) => `${cell}::TIMESTAMP`],
  [/^BOOLEAN$/, "boolean", "boolean"],
  [/^(VARCHAR|UUID|ENUM\(.*\))$/, "text", "text", (cell) => `${cell}::VARCHAR`],
];

/** DuckDB takes a path for a pattern, in which `sales[1].csv` would mean `sales1.csv`. */
export function asPattern(path: string): string {
  return path.replace(/[[*?]/g, "[$&]");
}

/** A table that holds the file's first rows, and whose queries read the whole file. Its counts are not yet set. */
export async function openDirect(session: Session, name: string, file: DirectFile): Promise<Table> {
  const { path, format, sheet, headerRow, encoding, locale, types, dropDuplicates, skipRows, columns: only } = file;
  if ((sheet ?? headerRow ?? encoding ?? skipRows ?? only ?? (format === "csv" ? locale : types)) !== undefined)
    throw new InputError("bad_option", "DuckDB reads this file, so give only --drop-duplicates or, for CSV, --type.");
  const kind = format === "parquet" ? "Parquet" : "large";
  const notes = [
    note(`DuckDB read this ${kind} file with no cleaning: totals, duplicates and spellings are unchecked.`),
  ];
  if (dropDuplicates) notes.push(note("Any duplicate rows are left out."));
  const pattern = quoteValue(asPattern(path));
  const reader = format === "json" ? `read_json(${pattern}, sample_size = -1)` : `read_parquet(${pattern})`;
  const { from, listed } = await (format === "csv"
    ? csvLayout(session, file, notes)
    : layoutOf(session, reader, notes));

  const found = listed.map(({ name: header, type: sqlType, cell = identifier(header), utc }, i) => {
    const [, exactType = "unknown", type = "text", read = String] = TYPES.find(([names]) => names.test(sqlType)) ?? [];
    const column: Column = { name: header, type, key: `c${i}`, missing: 0, distinct: 0 };
    declareType(column, exactType, utc ? { ...column, key: `c${i}_utc` } : undefined);
    return { column, exactType, sql: `${read(cell)} AS c${i}`, unlisted: utc ? `${utc} AS c${i}_utc` : [] };
  });
  const selected = [...found.map(({ sql }) => sql), ...found.flatMap(({ unlisted }) => unlisted)];
  const [view, cells] = [identifier(`file ${name}`), `SELECT ${selected} FROM ${from}`];
  const numbered = `SELECT *, row_number() OVER () AS position FROM (${cells})`;
  const unique = `SELECT * EXCLUDE (position), min(position) AS position FROM (${numbered}) GROUP BY ALL ORDER BY position`;
  await session.run(`CREATE VIEW ${view} AS ${dropDuplicates ? unique : numbered}`);

  const { rows: sample } = await session.run(`${cells} LIMIT ${SAMPLE_ROWS}`);
  const firstCells = new Map(found.map(({ column }, i) => [column.key, sample.map((row) => row[i] ?? null)]));
  for (const [i, { column, exactType }] of found.entries()) {
    const figures = sample.filter((row) => /^\P{L}*\d\P{L}*$/u.test(`${row[i]}`));
    const text = `${column.name} looks like numbers or dates, but is text, which sorts A to Z. Convert it first.`;
    if (exactType === "text" && figures.length > sample.length / 2) notes.push(note(text, column.name));
  }
  const columns = found.map(({ column }) => column);
  const duplicates = { rows: [], dropped: false };
  const table = await tableOf(firstCells, { columns, rows: 0, duplicates, notes, isSample: true });
  session.addView(table, view);
  return table;
}

/** Sets the table's counts, which takes a pass over the whole file. */
export async function countValues(session: Session, table: Table): Promise<void> {
  const counts = table.columns.map(({ key }) => `count(${key}), count(DISTINCT ${key})`);
  const result = await session.run(`SELECT count(*), ${counts} FROM ${session.rowsOf(table, false)}`);
  const [rows = 0, ...pairs] = result.rows.flat().map(Number);
  table.rows = rows;
  for (const [i, column] of table.columns.entries())
    Object.assign(column, { missing: rows - (pairs[2 * i] ?? 0), distinct: pairs[2 * i + 1] });
}

async function layoutOf(session: Session, from: string, notes: Note[]): Promise<Layout> {
  const { rows } = await session.run(`DESCRIBE FROM ${from}`);
  const listed = rows.map(([name, type]) => ({ name: String(name), type: String(type) }));
  for (const { name, type } of listed)
    if (type.endsWith("TIME ZONE")) notes.push(note(`${name} is in UTC: the file keeps no local time.`, name));
  return { from, listed };
}

/** Guesses the file's layout once, for all queries. Adds a note for each guess that could mislead. */
async function csvLayout(session: Session, { path, types = {} }: DirectFile, notes: Note[]): Promise<Layout> {
  const fixed = `${quoteValue(asPattern(path))}, header = true, quote = '"', comment = ''`;
  const guesses = "Columns, Delimiter, Escape, SkipRows, DateFormat, TimestampFormat";
  const { rows } = await session.run(`SELECT ${guesses} FROM sniff_csv(${fixed})`);
  const [found, delim, escaped, skip, dateformat, timestampformat] = rows[0] ?? [];
  const columns: Layout["listed"] = JSON.parse(String(found));
  for (const column of columns)
    if (/^TIMESTAMP.*ZONE$/.test(column.type)) column.utc = `${identifier(column.name)}::TIMESTAMPTZ::TIMESTAMP`;
  for (const [name, type] of Object.entries(types))
    findColumn({ columns }, name).type = SQL_TYPES[type === "date" ? "timestamp" : type] ?? "";

  if (skip) notes.push(note(`The header was taken from line ${Number(skip) + 1}.`));
  for (const column of columns) {
    const { name, type } = column;
    const form = { DATE: dateformat, TIMESTAMP: timestampformat }[type];
    if (!form || String(form).startsWith("%Y-%m-%d")) column.cell = checkedCell(name, type);
    else notes.push(note(`${name} was guessed to be ${form}.`, name));
  }
  const layout = { delim, escape: escaped === "\\" ? escaped : '"', skip, dateformat, timestampformat };
  const settings = Object.entries(layout).flatMap(([key, value]) => (value ? `${key} = ${quoteValue(value)}` : []));
  const read = columns.map(({ name, type, cell }) => `${quoteValue(name)}: '${cell ? "VARCHAR" : type}'`);
  return { from: `read_csv(${fixed}, auto_detect = false, ${settings}, columns = {${read}})`, listed: columns };
}

/**
 * DuckDB guesses a type from the first rows, and would force later cells into it without a word: 1.5 into 2, 02134 into 2134,
 * and a time into its day or into UTC. For these types, the SQL that reads a cell from its text, or refuses it.
 */
function checkedCell(name: string, type: string): string | undefined {
  const cell = identifier(name);
  const orElse = (fits: string, value: string, what: string, otherType: string): string => {
    const advice = `${quoteValue(`. Give --type ${quoteValue(`${name}=`).slice(0, -1)}`)} || ${otherType} || '''.'`;
    const fault = `error(${quoteValue(`${name} has ${what} in its first rows, but later holds `)} || ${cell} || ${advice})`;
    return `CASE WHEN ${cell} IS NULL OR ${fits} THEN ${value} ELSE ${fault} END`;
  };
  if (type.startsWith("TIMESTAMP")) return `coalesce(read_timestamp(${cell}), ${cell}::TIMESTAMP)`;
  const textOrTime = `if(read_timestamp(${cell}) IS NULL, 'text', 'date')`;
  if (type === "DATE") return orElse(`length(trim(${cell})) <= 10`, `${cell}::DATE`, "days", textOrTime);
  if (type !== "BIGINT") return undefined;
  const isCode = `regexp_matches(${cell}, '^\\s*0\\d') OR TRY_CAST(${cell} AS DOUBLE) IS NULL`;
  const isWhole = `TRY_CAST(${cell} AS BIGINT) = TRY_CAST(${cell} AS DOUBLE) AND NOT (${isCode})`;
  return orElse(isWhole, `${cell}::BIGINT`, "whole numbers", `if(${isCode}, 'text', 'number')`);
}
