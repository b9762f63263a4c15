import { mistake, unsupported } from "../mistakes.js";
import { RESERVED } from "../quote.js";
import { readOrder, readWindow } from "./call.js";
import { Expressions } from "./expression.js";
import type { JoinSyntax, SelectSyntax, SourceSyntax, Syntax, TargetSyntax, Window } from "./syntax.js";
import { type Tokens, USUAL_FORM, unquoted } from "./tokens.js";

const WRITES = /^(insert|update|delete|drop|create|alter|truncate|copy|set|attach|install|load|pragma|call)$/;
/** Words that may follow a table or a column, and so are no alias without AS. */
const NOT_AN_ALIAS = /^(qualify|semi|anti|asof|positional|pivot|unpivot|glob|regexp)$/;
const JOINS = ["", "inner", "cross", "left", "right", "full", "left outer", "right outer", "full outer"].map((kind) =>
  `${kind} join`.trim(),
);
const STAR: TargetSyntax = { star: { exclude: [] } };

/** Reads one SELECT. It throws `Unparsed` at the first token that it cannot place. */
export function parse(tokens: Tokens): SelectSyntax {
  const { kind, word } = tokens.peek();
  if (kind === "end") mistake(`The query is empty. ${USUAL_FORM}`);
  if (WRITES.test(word)) unsupported(word.toUpperCase(), "Only SELECT can run.");
  const select = new Selects(tokens).query();
  if (tokens.take(";") && tokens.peek().word === "select") mistake("Send one SELECT at a time.");
  return tokens.peek().kind === "end" ? select : tokens.fail();
}

function selectAll(source: SourceSyntax): SelectSyntax {
  return { targets: [STAR], from: [{ source }] };
}

class Selects {
  private readonly values: Expressions;

  constructor(private readonly tokens: Tokens) {
    this.values = new Expressions(tokens, this.query);
  }

  readonly query = (): SelectSyntax => {
    const { tokens } = this;
    const named = tokens.after("with", () => tokens.list(() => this.named()));
    const intersection = (): SelectSyntax => this.combined(["intersect"], () => this.block());
    const select = { ...this.combined(["union", "except"], intersection), with: named };
    select.orderBy = readOrder(tokens, this.values.read);
    if (tokens.take("offset")) select.offset = this.values.read();
    if (tokens.take("limit")) select.limit = this.values.read();
    if (select.limit && tokens.take(",")) [select.offset, select.limit] = [select.limit, this.values.read()];
    if (!select.offset && tokens.take("offset")) select.offset = this.values.read();
    if (!select.limit && tokens.take("fetch first", "fetch next")) {
      select.limit = this.values.read();
      tokens.expect("rows only", "row only");
    }
    return select;
  };

  private named(): NonNullable<SelectSyntax["with"]>[number] {
    const [name, columns] = [this.tokens.name(), this.names()];
    this.tokens.expect("as materialized", "as not materialized", "as");
    return { name, columns, select: this.tokens.bracketed(this.query) };
  }

  /** `a UNION b` becomes `SELECT * FROM (a UNION b)`, so that every query is a SELECT. */
  private combined(operators: string[], read: () => SelectSyntax): SelectSyntax {
    let left = read();
    for (let word = this.tokens.take(...operators); word; word = this.tokens.take(...operators)) {
      const operator = this.tokens.take("all", "distinct") === "all" ? `${word} all` : word;
      left = selectAll({ kind: "set", operator, left, right: read() });
    }
    return left;
  }

  private block(): SelectSyntax {
    const { tokens, values } = this;
    if (tokens.peek().word === "(") return selectAll({ kind: "select", select: tokens.bracketed(this.query) });
    const select: SelectSyntax = { targets: [STAR], from: [] };
    if (tokens.peek().word !== "from") {
      tokens.expect("select all", "select");
      if (tokens.take("distinct")) select.distinct = tokens.take("on") ? tokens.bracketed(() => values.list()) : "all";
      select.targets = tokens.list(() => this.target());
    }
    if (tokens.take("from")) select.from = this.joins();
    if (tokens.take("where")) select.where = values.read();
    select.groupBy = tokens.after("group by", () => (tokens.take("all") ? "all" : values.list()));
    if (tokens.take("having")) select.having = values.read();
    if (tokens.take("window")) select.windows = new Map(tokens.list(() => this.window()));
    if (tokens.take("qualify")) select.qualify = values.read();
    return select;
  }

  private window(): [string, Window<Syntax>] {
    const name = this.tokens.name().toLowerCase();
    this.tokens.expect("as");
    return [name, readWindow(this.tokens, this.values.read)];
  }

  private target(): TargetSyntax {
    const { tokens } = this;
    const table = tokens.peek(1).word === "." && tokens.peek(2).word === "*" ? tokens.name() : undefined;
    if (!tokens.take("*", ". *")) return { value: this.values.read(), alias: this.alias() };
    return { star: { table, exclude: tokens.take("exclude") ? (this.names() ?? [tokens.name()]) : [] } };
  }

  private joins(): JoinSyntax[] {
    const { tokens } = this;
    const joins: JoinSyntax[] = [{ source: this.source() }];
    for (;;) {
      const isNatural = tokens.take("natural");
      const join = isNatural ? tokens.expect(...JOINS) : tokens.take(",", ...JOINS);
      if (!join) return joins;
      const joined: JoinSyntax = { join: join.replace(/inner |outer /, ""), source: this.source() };
      if (isNatural) joined.using = "shared";
      else if (join !== "," && join !== "cross join") {
        if (tokens.expect("on", "using") === "on") joined.on = this.values.read();
        else joined.using = this.names() ?? tokens.fail();
      }
      joins.push(joined);
    }
  }

  private source(): SourceSyntax {
    const source = this.unnamedSource();
    const alias = this.alias();
    return { ...source, alias, columns: alias === undefined ? undefined : this.names() };
  }

  private unnamedSource(): SourceSyntax {
    const { tokens } = this;
    tokens.take("lateral");
    if (tokens.peek().word === "(") return { kind: "select", select: tokens.bracketed(this.query) };
    const name = tokens.isName() ? tokens.name().toLowerCase() : tokens.fail();
    if (tokens.peek().word !== "(") return { kind: "table", name };
    if (!/^(range|generate_series|unnest)$/.test(name)) tokens.fail();
    return { kind: "function", name, args: tokens.bracketed(() => this.values.list()) };
  }

  private alias(): string | undefined {
    const { tokens } = this;
    if (tokens.take("as")) return tokens.peek().kind === "string" ? unquoted(tokens.next()) : tokens.name();
    const { kind, word } = tokens.peek();
    const isAlias = kind === "quoted" || (kind === "word" && !RESERVED.has(word) && !NOT_AN_ALIAS.test(word));
    return isAlias ? tokens.name() : undefined;
  }

  private names(): string[] | undefined {
    const { tokens } = this;
    return tokens.peek().word === "(" ? tokens.bracketed(() => tokens.list(() => tokens.name())) : undefined;
  }
}
