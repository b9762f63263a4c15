import { hasSqlDetails, type Node, type ParseResult, parse as parsePostgres, type SelectStmt } from "libpg-query";
import type { Table } from "../table/types.js";
import { checkGrammar } from "./grammar.js";
import { checkNesting, checkQueryLength } from "./limits.js";
import { clip, mistake } from "./mistakes.js";
import { quoteName } from "./quote.js";
import { nameOf, type Token, tokenize } from "./tokens.js";
import { selectOf, unwrap } from "./tree.js";

const SYNTAX_HINTS: [RegExp, string][] = [
  [/\bselect\s+(distinct\s+)?top\b/i, "TOP is not supported. Put LIMIT at the end."],
  [/\bqualify\b/i, "QUALIFY is not supported. Filter a subquery with WHERE."],
  [/\bby\s+all\b/i, "BY ALL is not supported. List the columns."],
  [/\*\s*(exclude|except|replace)\b/i, "* EXCLUDE is not supported. List the columns."],
  [/\b(regexp|rlike|glob)\b/i, "REGEXP and GLOB are not supported. Use LIKE."],
  [/\b(ignore|respect)\s+nulls\b/i, "IGNORE NULLS is not supported. Filter out the missing values first."],
  [/\b(un)?pivot\b/i, "PIVOT is not supported. Use GROUP BY, and SUM(CASE WHEN …) for each column."],
];
const USUAL_FORM = "The form is SELECT … FROM data WHERE … GROUP BY … ORDER BY … LIMIT …";
const ENDS_EXPRESSION = new Set(
  ", ) ; from where group having window order limit offset fetch union intersect except".split(" "),
);

type Extent = "expression" | "call";

/** A query's tree, with a way back from its nodes to the words as they were written. */
export class Parsed {
  select: SelectStmt = {};
  /** The token at each byte offset of the text that the parser was given. */
  private readonly indexAt = new Map<number, number>();

  constructor(
    private readonly sql: string,
    private readonly tokens: Token[],
  ) {
    let offset = 0;
    for (const [i, token] of tokens.entries()) {
      this.indexAt.set(offset, i);
      offset += Buffer.byteLength(token.sql) + 1;
    }
  }

  token(location = 0, ahead = 0): Token | undefined {
    return this.tokens[(this.indexAt.get(location) ?? Number.NaN) + ahead];
  }

  /** The text of the expression that starts at `location`, or with `"call"`, of the function call alone. */
  text(location = 0, extent: Extent = "expression"): string {
    const [first, last] = [this.token(location), this.lastToken(location, extent)];
    return first && last ? this.sql.slice(first.start, last.start + last.text.length).replace(/\s+/g, " ") : "";
  }

  private lastToken(location: number | undefined, extent: Extent): Token | undefined {
    let last = this.token(location);
    for (let [ahead, depth, token] = [0, 0, last]; token; token = this.token(location, ++ahead)) {
      const continues = /^(distinct from|within group|as \w+)$/.test(`${last?.sql} ${token.sql}`);
      if (depth === 0 && ENDS_EXPRESSION.has(token.sql) && !continues) break;
      last = token;
      if (token.sql === "(") depth++;
      if (token.sql === ")" && --depth === 0 && extent === "call") break;
    }
    return last;
  }

  /** Puts back the names that were hidden from the parser, and the case that it folded. */
  restoreNames(node: object): void {
    for (const [key, value] of Object.entries(node)) {
      if (typeof value === "object" && key !== "A_Const") this.restoreNames(value);
      const hidden =
        typeof value === "string" && value.startsWith("#") && this.tokens[Number(value.slice(1) || Number.NaN)];
      if (hidden) Object.assign(node, { [key]: nameOf(hidden) });
    }
    const reference = unwrap(node as Node, "ColumnRef");
    for (const [i, field] of reference?.fields?.entries() ?? []) {
      const token = this.token(reference?.location, 2 * i);
      if (token && "String" in field) field.String.sval = nameOf(token);
    }
    const target = unwrap(node as Node, "ResTarget");
    const alias = target?.name && this.lastToken(target.location, "expression");
    if (alias && alias.sql === target.name) target.name = alias.text;
  }
}

export async function parse(sql: string, table: Table): Promise<Parsed> {
  checkQueryLength(sql.length);
  if (sql.includes("\0")) mistake("The query holds a NUL character. Remove it.");
  const columns = table.columns.map((column) => column.name);
  const tokens = tokenize(sql, columns);
  const { stmts = [] }: ParseResult = await parsePostgres(`${tokens.map((token) => token.sql).join(" ")} ;`).catch(
    (error) => explain(error, sql, tokens, columns),
  );
  if (stmts.length !== 1) mistake(stmts.length ? "Send one SELECT at a time." : `The query is empty. ${USUAL_FORM}`);
  const statement = stmts[0]?.stmt;
  checkGrammar(statement);
  const parsed = new Parsed(sql, tokens);
  parsed.select = selectOf(statement);
  parsed.restoreNames(parsed.select);
  return parsed;
}

function explain(error: unknown, sql: string, tokens: Token[], columns: string[]): never {
  if (!hasSqlDetails(error)) throw error;
  if (/stack depth|memory exhausted/.test(error.message)) checkNesting(Number.POSITIVE_INFINITY);
  let remaining = error.sqlDetails?.cursorPosition ?? 0;
  const culprit = tokens.find((token) => {
    remaining -= [...token.sql].length + 1;
    return remaining < 0;
  });
  const unquoted = tokens.map(({ kind, text, start }) => ({ text: /string|quoted/.test(kind) ? "''" : text, start }));
  const bare = unquoted.map(({ text }) => text).join(" ");
  const header = columns.find(
    (name) =>
      quoteName(name) !== name &&
      /\W/.test(name) &&
      unquoted.some(({ text, start }) => text !== "''" && sql.startsWith(name, start)),
  );
  const hint = header
    ? `Write ${quoteName(header)} in double quotes.`
    : SYNTAX_HINTS.find(([sign]) => sign.test(bare))?.[1];
  const cause = error.message.startsWith("syntax error")
    ? "Syntax error"
    : error.message.replace(/ at or near .*/s, "");
  return mistake(
    `${cause} at ${culprit ? `"${clip(sql.slice(culprit.start), 30)}"` : "the end"}. ${hint ?? USUAL_FORM}`,
  );
}
