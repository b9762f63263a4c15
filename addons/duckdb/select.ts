// Checks a query against DuckDB's own parse tree, runs it, and chooses the notes that bear on it.
import type { DuckDBInstance } from "@duckdb/node-api";
import { InputError } from "../../engine/errors.js";
import { quoteName, quoteValue } from "../../engine/sql/index.js";
import { mistake, unsupported } from "../../engine/sql/mistakes.js";
import { distinctValues, plainName, spellingKey } from "../../engine/table/index.js";
import type { Cell, Column, SqlResult, Table } from "../../engine/table/types.js";
import { identifier, run } from "./connection.js";

/** A table in the database. It has either a `cleaned` table from our reader, or a `sample` of its first rows. */
export type Source = Pick<Table, "columns" | "notes"> & { name: string; cleaned?: Table; sample?: Cell[][] };
export type Opened = { db: DuckDBInstance; sources: Source[] };

/** The parts of DuckDB's parse tree that we read. A `key` is a name from WITH, and a `text` is a constant. */
type Node = Partial<Record<"type" | "alias" | "key" | "table_name" | "text", string>> &
  Partial<Record<"column_names" | "using_columns", string[]>> & { function?: { function_name: string } };

/** The functions in FROM that only compute. The others read files or change settings. */
const TABLE_FUNCTIONS = ["range", "generate_series", "unnest", "json_each", "json_tree"];

export const same = (a: string, b: string | undefined): boolean => a.toLowerCase() === b?.toLowerCase();

export async function select({ db, sources }: Opened, written: string, signal?: AbortSignal): Promise<SqlResult> {
  const sql = withRealNames(written, sources);
  const nodes = await parse(db, sql, sources);
  const read = sources.filter(({ name }) => nodes.some((node) => same(name, node.table_name)));
  const references = nodes.flatMap((node) => node.using_columns?.map((name) => [name]) ?? [node.column_names ?? []]);
  const named = references.flatMap((path) => {
    const table = nodes.find((node) => same(node.alias ?? node.table_name ?? "", path.at(-2)))?.table_name;
    const source = read.find(({ name }) => same(name, table));
    return (source ? [source] : read).flatMap(({ columns }) => columns.filter(({ name }) => same(name, path.at(-1))));
  });
  for (const { ambiguity } of named) if (ambiguity) throw new InputError("ambiguous_column", ambiguity);

  const { columns, rows } = await run(db, sql, signal);
  const hasStar = nodes.some(({ type }) => type === "STAR");
  const used = (source: Source): string[] =>
    source.columns.filter((column) => hasStar || named.includes(column)).map(({ name }) => name);
  const notes = read.flatMap((source) => {
    // DuckDB does not say which rows it selected, so notes are chosen by column alone.
    const isUsed = (name: string): boolean => used(source).includes(name);
    const bearing = source.notes.filter(
      ({ kind, columns }) => columns.every(isUsed) || (kind !== "short_group" && columns.some(isUsed)),
    );
    const texts = [...respellings(source, named, nodes), ...bearing.map(({ text }) => text)];
    return texts.map((text) => (sources.length > 1 ? `In ${source.name}: ${text}` : text));
  });
  if (rows.length === 0) notes.unshift("no rows matched");
  const usedColumns = [...new Set(read.flatMap(used))];
  return { columns, rows, notes, used: { columns: usedColumns, rows: 0, skipped: 0, uncounted: true } };
}

/** A model is shown "Length (m)" as Length_m, a name that DuckDB does not know. */
function withRealNames(sql: string, sources: Source[]): string {
  const names = sources.flatMap(({ columns }) => columns.map(({ name }) => name));
  return sql.replace(/'[^']*'|"[^"]*"|--.*|\w+\(?/g, (word) => {
    const meant = names.find((name) => same(name, word)) ?? names.find((name) => same(plainName(name), word));
    return meant && !same(meant, word) && quoteName(word) === word ? identifier(meant) : word;
  });
}

/** Every node of the query's tree. Refuses all but one SELECT on the given tables. */
async function parse(db: DuckDBInstance, sql: string, sources: Source[]): Promise<Node[]> {
  const { rows } = await run(db, `SELECT json_serialize_sql(${quoteValue(sql)}, skip_empty := true)`);
  const nodes: Node[] = [];
  const tree = JSON.parse(String(rows[0]?.[0]), (_, value) => {
    if (typeof value === "object" && value !== null) nodes.push(value);
    return value;
  });
  if (tree.error_type === "parser") mistake(`${tree.error_message}. Write one SELECT in DuckDB's SQL.`);
  // WITH may hold a statement that writes.
  const writes = nodes.some(({ type }) => /^(?!SELECT|SET_OPERATION|RECURSIVE_CTE|CTE).*_NODE$/.test(String(type)));
  if (tree.statements?.length !== 1 || writes) mistake("Send one SELECT only. A PIVOT must list its values with IN.");
  const tables = sources.map(({ name }) => name);
  for (const { table_name: table, function: call } of nodes) {
    if (table && ![...tables, ...nodes.map(({ key }) => key)].some((name) => same(table, name)))
      throw new InputError("unknown_table", `No table ${quoteName(table)}. Use ${tables.join(" or ")}.`);
    if (call && !TABLE_FUNCTIONS.includes(call.function_name))
      unsupported(`${call.function_name} in FROM`, "The user can add a file with --table NAME=FILE.");
  }
  return nodes;
}

/** Our reader merges a value's spellings into one, and DuckDB matches only that one. */
function respellings({ cleaned }: Source, named: Column[], nodes: Node[]): string[] {
  const texts = new Set(nodes.flatMap(({ text }) => text ?? []));
  if (!cleaned || texts.size === 0) return [];
  const columns = cleaned.columns.filter((column) => column.type === "text" && named.includes(column));
  return columns.flatMap((column) => {
    const values = distinctValues(cleaned, column).map(({ value }) => String(value));
    return [...texts].flatMap((text) => {
      const stored = !values.includes(text) && values.find((value) => spellingKey(value) === spellingKey(text));
      return stored ? `${quoteName(column.name)} has no value ${quoteValue(text)}. Write ${quoteValue(stored)}.` : [];
    });
  });
}
