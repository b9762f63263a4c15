import { InputError } from "../../errors.js";
import { checkLimit } from "../limits.js";
import { clip, mistake } from "../mistakes.js";
import { quoteName, RESERVED } from "../quote.js";

export interface Token {
  kind: "string" | "quoted" | "number" | "word" | "symbol" | "end";
  /** As written, and where. */
  text: string;
  start: number;
  /** In lower case, to match keywords by. */
  word: string;
}

const TOKEN = new RegExp(
  [
    /\s+|--.*|\/\*[\s\S]*?\*\//,
    /(?<string>'(?:[^']|'')*')/,
    // Square brackets hold a name, unless they index something or hold a list.
    /(?<quoted>"(?:[^"]|"")*"|`(?:[^`]|``)*`|(?<![\w)\]"'])\[(?!'|-?[\d.]+\s*,)[^\]]+\])/,
    /(?<number>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?![\p{L}\p{N}_]))/u,
    /(?<word>[\p{L}\p{N}_][\p{L}\p{M}\p{N}_$]*)/u,
    /(?<symbol><>|[<>!=]=|\|\||::|\*\*|\/\/|<<|>>|->|[\s\S])/,
  ]
    .map((part) => part.source)
    .join("|"),
  "giu",
);

export const USUAL_FORM = "The form is SELECT … FROM data WHERE … GROUP BY … ORDER BY … LIMIT …";

/** Our parser cannot read the query. DuckDB's may still know its syntax. */
export class Unparsed extends InputError {}

/** The text or the name that a token spells, without its quotes. */
export function unquoted({ kind, text }: Token): string {
  if (kind !== "quoted" && kind !== "string") return text;
  const quote = text.slice(-1);
  return text.slice(1, -1).replaceAll(quote + quote, quote);
}

/** A query's tokens, and how far the parser has read. */
export class Tokens {
  readonly all: Token[] = [];
  at = 0;
  private depth = 0;

  constructor(
    readonly sql: string,
    private readonly columns: string[],
  ) {
    checkLimit("length", sql.length);
    if (sql.includes("\0")) mistake("The query holds a NUL character. Remove it.");
    for (const { 0: text, index: start, groups = {} } of sql.matchAll(TOKEN)) {
      const kind = Object.keys(groups).find((name) => groups[name]) as Token["kind"] | undefined;
      if (kind === "symbol" && "'\"`".includes(text))
        mistake(`The ${text} at ${clip(sql.slice(start), 30)} is never closed. Close it.`);
      if (kind) this.all.push({ kind, text, start, word: text.toLowerCase() });
    }
    while (this.all.at(-1)?.word === ";") this.all.pop();
  }

  peek(ahead = 0): Token {
    return this.all[this.at + ahead] ?? { kind: "end", text: "", start: this.sql.length, word: "" };
  }

  next(): Token {
    return this.all[this.at++] ?? this.fail();
  }

  /** Reads the first of these phrases that comes next, such as `"group by"`, and returns it. */
  take(...phrases: string[]): string | undefined {
    const found = phrases.find((phrase) => phrase.split(" ").every((word, i) => this.peek(i).word === word));
    this.at += found?.split(" ").length ?? 0;
    return found;
  }

  /** Reads a part of the query that starts with these words, if it comes next. */
  after<T>(phrase: string, read: (tokens: Tokens) => T): T | undefined {
    const [first = "", ...rest] = phrase.split(" ");
    if (!this.take(first)) return undefined;
    for (const word of rest) this.expect(word);
    return read(this);
  }

  expect(...phrases: string[]): string {
    return this.take(...phrases) ?? this.fail();
  }

  name(): string {
    return /word|quoted/.test(this.peek().kind) ? unquoted(this.next()) : this.fail();
  }

  list<T>(read: (tokens: Tokens) => T): T[] {
    const items = [read(this)];
    while (this.take(",") && (this.peek().word !== "from" || this.isName())) items.push(read(this));
    return items;
  }

  bracketed<T>(read: (tokens: Tokens) => T): T {
    this.expect("(");
    const inside = this.nested(read);
    this.expect(")");
    return inside;
  }

  nested<T>(read: (tokens: Tokens) => T): T {
    checkLimit("nesting", ++this.depth);
    const inside = read(this);
    this.depth--;
    return inside;
  }

  /** Whether the next token is a name. A keyword such as `order` is one if a column or an alias is called that. */
  isName(): boolean {
    const { kind, word } = this.peek();
    if (kind !== "word" || !RESERVED.has(word)) return kind === "word" || kind === "quoted";
    const isAlias = this.all.some((token, i) => token.word === word && this.all[i - 1]?.word === "as");
    const isKnown = isAlias || this.columns.some((name) => name.toLowerCase() === word);
    return isKnown && !/^(select|distinct|case|when|not|null)$/.test(word) && !/^(by|\()$/.test(this.peek(1).word);
  }

  /** The query's own words, from the token at `from` to the last one read. */
  textFrom(from: number): string {
    const last = this.peek(-1);
    return this.sql.slice(this.all[from]?.start, last.start + last.text.length).replace(/\s+/g, " ");
  }

  fail(): never {
    const { kind, start } = this.peek();
    const isBare = (name: string): boolean =>
      this.all.some((token) => !/string|quoted/.test(token.kind) && this.sql.startsWith(name, token.start));
    const header = this.columns.find((name) => /\W/.test(name) && isBare(name));
    const hasTop = this.all.some(({ word }, i) => word === "top" && this.all[i + 1]?.kind === "number");
    const usual = hasTop ? "TOP is not supported. Put LIMIT at the end." : USUAL_FORM;
    const place = kind === "end" ? "the end" : `"${clip(this.sql.slice(start), 30)}"`;
    const hint = header ? `Write ${quoteName(header)} in double quotes.` : usual;
    // A query that was cut off can still be valid to DuckDB, which allows a last comma.
    throw new (kind === "end" ? InputError : Unparsed)("invalid_query", `Syntax error at ${place}. ${hint}`);
  }
}
