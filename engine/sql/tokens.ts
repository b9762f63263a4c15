import { clip, mistake } from "./mistakes.js";
import { quoteValue, RESERVED } from "./quote.js";

export interface Token {
  kind: "string" | "quoted" | "number" | "word" | "symbol";
  /** As written, and where. */
  text: string;
  start: number;
  /** What the parser is given for it. */
  sql: string;
}

const TOKEN = new RegExp(
  [
    /\s+|--.*|\/\*[\s\S]*?\*\//,
    /(?<string>'(?:[^']|'')*')/,
    /(?<quoted>"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^\]]+\])/,
    /(?<number>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?![\p{L}\p{N}_]))/u,
    /(?<word>[\p{L}\p{N}_][\p{L}\p{M}\p{N}_$]*)/u,
    /(?<symbol><>|[<>!=]=|\|\||::|\*\*|\/\/|<<|>>|[\s\S])/,
  ]
    .map((part) => part.source)
    .join("|"),
  "giu",
);

const RESPELLED = new Map(Object.entries({ "==": "=", "**": "^", try_cast: "cast" }));
const BEFORE_OPERAND = new Set("select distinct where and or not by having case when then else between as".split(" "));
const NEVER_A_NAME = new Set("select distinct case when not null true false".split(" "));
const TIME_UNIT = /^(year|quarter|month|week|day|hour|minute|second)s?$/;

/** Splits a query, and respells what other dialects write so that PostgreSQL's parser takes it. */
export function tokenize(sql: string, columns: string[]): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, index: start, groups = {} } of sql.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]) as Token["kind"] | undefined;
    if (kind === "symbol" && "'\"`[".includes(text))
      mistake(`The ${text} at ${clip(sql.slice(start), 30)} is never closed. Close it.`);
    if (kind) tokens.push({ kind, text, start, sql: kind === "string" ? text : text.toLowerCase() });
  }
  hideNames(tokens, columns);
  for (const [i, token] of tokens.entries()) respell(token, tokens.slice(i + 1, i + 4));
  return tokens;
}

/** The name that a token spells, without its quotes. */
export function nameOf({ kind, text }: Token): string {
  if (kind !== "quoted") return text;
  const quote = text.charAt(0);
  return quote === "[" ? text.slice(1, -1) : text.slice(1, -1).replaceAll(quote + quote, quote);
}

/** The parser cuts names at 63 bytes and reserves words such as `order`, so it gets `"#7"` for the name at token 7. */
function hideNames(tokens: Token[], columns: string[]): void {
  const aliases = tokens.filter((_, i) => tokens[i - 1]?.sql === "as").map((token) => token.sql);
  const names = new Set([...columns.map((name) => name.toLowerCase()), ...aliases]);
  let wantsOperand = false;
  for (const [i, token] of tokens.entries()) {
    const { kind, sql } = token;
    const keywordAsName = wantsOperand && RESERVED.has(sql) && names.has(sql) && !isSyntax(tokens, i);
    const oddWord = kind === "word" && !/^[a-z_]\w{0,62}$/.test(sql);
    if (kind === "quoted" || oddWord || keywordAsName) token.sql = `"#${i}"`;
    if (sql === "*") wantsOperand = !wantsOperand;
    else wantsOperand = kind === "symbol" ? sql !== ")" : BEFORE_OPERAND.has(token.sql);
  }
}

/** Whether a keyword in a position where a name is allowed is still being used as a keyword. */
function isSyntax(tokens: Token[], i: number): boolean {
  const [before, word = "", after] = [tokens[i - 1]?.sql, tokens[i]?.sql, tokens[i + 1]?.sql];
  const pair = `${before} ${word}`;
  return NEVER_A_NAME.has(word) || after === "by" || after === "(" || /^(not i?like|distinct from)$/.test(pair);
}

function respell(token: Token, [first, second, third]: Token[]): void {
  token.sql = RESPELLED.get(token.sql) ?? token.sql;
  if (token.sql === "limit" && first && second?.sql === "," && third) {
    [first.sql, second.sql, third.sql] = [third.sql, "offset", first.sql];
  }
  if (token.sql === "interval" && first && /^'?-?\d+'?$/.test(first.sql) && second && TIME_UNIT.test(second.sql)) {
    [first.sql, second.sql] = [quoteValue(`${first.sql.replaceAll("'", "")} ${second.sql}`), ""];
  }
}
