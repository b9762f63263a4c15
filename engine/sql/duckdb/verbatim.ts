// Runs a SELECT whose syntax only DuckDB knows, such as PIVOT or WITH RECURSIVE, much as it is written.
import { InputError } from "../../errors.js";
import { plainName } from "../../table/index.js";
import type { Column } from "../../table/types.js";
import { sameName, unknownTable } from "../dialect/names.js";
import { mistake, unsupported } from "../mistakes.js";
import { type Tokens, unquoted } from "../parse/tokens.js";
import { quoteName, quoteValue } from "../quote.js";
import type { NamedTable } from "../tree.js";
import type { Rows } from "./connection.js";
import { identifier } from "./print.js";
import type { Session } from "./session.js";

/** The parts of DuckDB's parse tree that we read. A `key` is a name from WITH. */
type Node = Partial<Record<"type" | "key" | "table_name", string>> & { function?: { function_name: string } };

/** The functions in FROM that only compute. The others read files or change settings. */
const TABLE_FUNCTIONS = ["range", "generate_series", "unnest", "json_each", "json_tree"];

/** Undefined if DuckDB cannot parse the query either. `read` is the tables that it names, with the columns that it may read. */
export async function runVerbatim(
  tokens: Tokens,
  tables: NamedTable[],
  session: Session,
  signal?: AbortSignal,
): Promise<(Rows & { read: (NamedTable & { columns: Column[] })[] }) | undefined> {
  const { sql, named } = respelled(
    tokens,
    tables.flatMap(({ table }) => table.columns),
  );
  const nodes = await parse(session, sql);
  if (!nodes) return undefined;
  checkSources(
    nodes,
    tables.map(({ name }) => name),
  );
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
  return { ...(await session.run(views.length > 0 ? `WITH ${views} FROM (${sql}\n)` : sql, signal)), read };
}

/** The query with the real name for a plain one such as Length_m, and with 64 bits for REAL, so that it loses no cents. */
function respelled({ all, sql }: Tokens, columns: Column[]): { sql: string; named: Set<Column> } {
  const named = new Set<Column>();
  const words = all.map((token, i) => {
    const [before, after] = [all[i - 1], all[i + 1]];
    const space = sql.slice(token.start + token.text.length, after?.start ?? 0) && " ";
    if (/^(as|::) (real|float4?)$/.test(`${before?.word} ${token.word}`)) return `DOUBLE${space}`;
    const isName = /word|quoted/.test(token.kind) && after?.word !== "(";
    const exact = columns.filter(({ name }) => isName && sameName(name, unquoted(token)));
    const plain = columns.filter(
      ({ name }) => isName && quoteName(token.word) === token.word && sameName(plainName(name), token.word),
    );
    for (const column of exact.length > 0 ? exact : plain) named.add(column);
    const meant = exact.length > 0 ? token.kind === "quoted" && exact[0] : plain[0];
    return (meant ? identifier(meant.name) : token.text) + space;
  });
  return { sql: words.join(""), named };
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
  const writes = nodes.some(({ type }) =>
    /^(?!SELECT|SET_OPERATION|RECURSIVE_CTE|CTE).*_NODE$|^SHOW_REF$/.test(String(type)),
  );
  if (tree.statements?.length !== 1 || writes) mistake("Send one SELECT only. A PIVOT must list its values with IN.");
  return nodes;
}

function checkSources(nodes: Node[], tables: string[]): void {
  const known = [...tables, ...nodes.flatMap(({ key }) => key ?? [])];
  for (const { table_name: table, function: call } of nodes) {
    if (table && !known.some((name) => sameName(table, name))) unknownTable(table, tables);
    if (call && !TABLE_FUNCTIONS.includes(call.function_name))
      unsupported(`${call.function_name} in FROM`, "The user can add a file with --table NAME=FILE.");
  }
}
