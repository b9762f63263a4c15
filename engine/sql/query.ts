// A query's way: parse it, apply the dialect, run it on one of the two engines, and find the notes that bear on it.
import { InputError } from "../errors.js";
import type { Note, QueryResult, Table } from "../table/types.js";
import { bindQuery } from "./dialect/select.js";
import { sessionOf } from "./duckdb/session.js";
import { runVerbatim } from "./duckdb/verbatim.js";
import { orderedColumns } from "./notes/doubt.js";
import { Evidence } from "./notes/evidence.js";
import { notesOn, notesOnVerbatim } from "./notes/index.js";
import { parse } from "./parse/select.js";
import { Tokens, Unparsed } from "./parse/tokens.js";
import { runSelect } from "./run.js";
import type { NamedTable, RunOptions } from "./tree.js";

export async function runQuery(data: Table, sql: string, signal?: AbortSignal): Promise<QueryResult> {
  const tables = [{ name: "data", table: data }, ...(data.database?.tables ?? [])];
  const headers = tables.flatMap(({ table }) => table.columns.map(({ name }) => name));
  const tokens = new Tokens(sql, headers);
  const result = await inDialect(data, tokens, tables, signal).catch(async (error) => {
    const found = error instanceof Unparsed && (await runVerbatim(tokens, tables, sessionOf(data), signal));
    if (!found) throw error;
    return { columns: found.columns, rows: found.rows, ...notesOnVerbatim(found, tables) };
  });
  return { ...result, sql, total: result.rows.length, notes: result.remarks.map(({ text }) => text) };
}

async function inDialect(
  data: Table,
  tokens: Tokens,
  tables: NamedTable[],
  signal?: AbortSignal,
): Promise<Omit<QueryResult, "sql" | "total" | "notes">> {
  const { select, names, remarks } = bindQuery(parse(tokens), tables);
  const options: RunOptions = { dropsDuplicates: (table) => table.duplicates.dropped, signal };
  const whileRunning = new Set<Note>();
  const onDivisionByZero = (): unknown => whileRunning.add(DIVISION_BY_ZERO);
  const result = await runSelect(select, data, { ...options, onDivisionByZero });
  const evidence = new Evidence(select, result.rows, tables, options);
  const refusal = evidence.selects.flatMap(orderedColumns).find(({ column }) => column.unsortable)?.column.unsortable;
  if (refusal) throw new InputError("ambiguous_column", refusal);
  const written = evidence.selects.filter(({ isImplied }) => !isImplied);
  const isGrouped = written.some(({ groupBy = [] }) => groupBy.length > 0);
  const isOrdered = written.some(({ orderBy }) => orderBy.length > 0);
  return {
    columns: names,
    ...result,
    isGrouped,
    isOrdered,
    ...(await notesOn(evidence, [...remarks, ...whileRunning])),
  };
}

const DIVISION_BY_ZERO: Note = { kind: "division_by_zero", text: "A division by zero gave NULL." };
