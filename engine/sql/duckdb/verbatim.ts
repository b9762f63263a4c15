// Runs a SELECT whose syntax only DuckDB knows, such as PIVOT or WITH RECURSIVE, much as it is written.
import { InputError } from "../../errors.js";
import { plainName } from "../../table/index.js";
import type { Column, Note } from "../../table/types.js";
import { sameName, unknownTable } from "../dialect/names.js";
import { storedSpelling } from "../dialect/spellings.js";
import { mistake, unsupported } from "../mistakes.js";
import { type Token, type Tokens, unquoted } from "../parse/tokens.js";
import { quoteName, quoteValue } from "../quote.js";
import type { NamedTable, Stored } from "../tree.js";
import type { Rows } from "./connection.js";
import { identifier } from "./print.js";
import type { Session } from "./session.js";

/** The parts of DuckDB's parse tree that we read. A `key` is a name from WITH. */
type Node = Partial<Record<"type" | "key" | "table_name", string>> & { function?: { function_name: string } };

/** The functions in FROM that only compute. The others read files or change settings. */
const TABLE_FUNCTIONS = ["range", "generate_series", "unnest", "json_each", "json_tree"];

export interface Verbatim extends Rows {
  /** The tables that the query names, with the columns that it may read. */
  read: (NamedTable & { columns: Column[] })[];
  remarks: Note[];
}

/** Undefined if DuckDB cannot parse the query either. */
export async function runVerbatim(
  tokens: Tokens,
  tables: NamedTable[],
  session: Session,
  signal?: AbortSignal,
): Promise<Verbatim | undefined> {
  const remarks: Note[] = [];
  const { sql, named } = rewritten(tokens, tables, remarks);
  const nodes = await parse(session, sql);
  if (!nodes) return undefined;
  checkSources(nodes, tables);
  const hasStar = nodes.some(({ type }) => type === "STAR");
  const read = tables
    .filter(({ name }) => nodes.some(({ table_name = "" }) => sameName(name, table_name)))
    .map((each) => ({ ...each, columns: each.table.columns.filter((column) => hasStar || named.has(column)) }));
  for (const column of read.flatMap(({ columns }) => columns))
    if (column.ambiguity && named.has(column)) throw new InputError("ambiguous_column", column.ambiguity);

  const views: string[] = [];
  for (const { name, table } of read) {
    await session.copy(table, table.columns, signal);
    const columns = table.columns.map((column, i) => `c${i} AS ${identifier(column.name)}`);
    views.push(`${identifier(name)} AS (SELECT ${columns} FROM ${session.rowsOf(table, table.duplicates.dropped)})`);
  }
  return { ...(await session.run(views.length > 0 ? `WITH ${views} FROM (${sql}\n)` : sql, signal)), read, remarks };
}

/** The kindnesses that need no tree: plain names such as Length_m, other spellings of a value, and 64 bits for REAL. */
function rewritten({ all, sql }: Tokens, tables: NamedTable[], remarks: Note[]): { sql: string; named: Set<Column> } {
  const columns = tables.flatMap((each) => each.table.columns.map((column) => ({ ...each, column })));
  const named = new Set<Column>();
  let subject: { stored: Stored | undefined; at: number } | undefined;
  const rewrite = (token: Token, at: number): string => {
    const { kind, word, text } = token;
    if (/^(as|::) (real|float4?)$/.test(`${all[at - 1]?.word} ${word}`)) return "DOUBLE";
    const since = all.slice((subject?.at ?? at) + 1, at).map((each) => (each.kind === "string" ? "" : each.word));
    if (kind === "string" && /^(==?|<>|!=|(not)?in\(,*)$/.test(since.join("")))
      return quoteValue(storedSpelling(unquoted(token), subject?.stored, remarks));
    if (!/word|quoted/.test(kind) || all[at + 1]?.word === "(") return text;
    const exact = columns.filter(({ column }) => sameName(column.name, unquoted(token)));
    const plain = columns.filter(({ column }) => quoteName(word) === word && sameName(plainName(column.name), word));
    const [stored, ...namesakes] = exact.length > 0 ? exact : plain;
    if (!stored) return text;
    subject = { stored: namesakes.length === 0 ? stored : undefined, at };
    for (const { column } of [stored, ...namesakes]) named.add(column);
    return exact.length > 0 && kind === "word" ? text : identifier(stored.column.name);
  };
  const gapAfter = ({ start, text }: Token, at: number): string =>
    sql.slice(start + text.length, all[at + 1]?.start ?? 0);
  return { sql: all.map((token, at) => rewrite(token, at) + gapAfter(token, at)).join(""), named };
}

/** Every node of the query's tree. Refuses all but one SELECT. */
async function parse(session: Session, sql: string): Promise<Node[] | undefined> {
  const { rows } = await session.run(`SELECT json_serialize_sql(${quoteValue(sql)}, skip_empty := true)`);
  const nodes: Node[] = [];
  const tree = JSON.parse(String(rows[0]?.[0]), (_, value) => {
    if (typeof value === "object" && value !== null) nodes.push(value);
    return value;
  });
  if (tree.error_type === "parser") return undefined;
  // WITH may hold a statement that writes.
  const writes = nodes.some(({ type }) => /^(?!SELECT|SET_OPERATION|RECURSIVE_CTE|CTE).*_NODE$/.test(String(type)));
  if (tree.statements?.length !== 1 || writes) mistake("Send one SELECT only. A PIVOT must list its values with IN.");
  return nodes;
}

function checkSources(nodes: Node[], listed: NamedTable[]): void {
  const tables = listed.map(({ name }) => name);
  const known = [...tables, ...nodes.flatMap(({ key }) => key ?? [])];
  for (const { table_name: table, function: call } of nodes) {
    if (table && !known.some((name) => sameName(table, name))) unknownTable(table, tables);
    if (call && !TABLE_FUNCTIONS.includes(call.function_name))
      unsupported(`${call.function_name} in FROM`, "The user can add a file with --table NAME=FILE.");
  }
}
