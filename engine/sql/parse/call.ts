// The parts of a function call, from its name to its window.
import { mistake } from "../mistakes.js";
import { RESERVED } from "../quote.js";
import { type CallSyntax, callOf, literalOf, type SortKey, type Syntax, type Window } from "./syntax.js";
import { type Tokens, unquoted } from "./tokens.js";

/** Reads an expression, as far as the first operator that is looser than the one given. */
type Read = (loosest?: string) => Syntax;

export function readCall(tokens: Tokens, read: Read): Syntax {
  const { word: name } = tokens.peek();
  if (name === "columns" || (RESERVED.has(name) && !/^(cast|left|right|isnull)$/.test(name))) tokens.fail();
  tokens.next();
  const call = tokens.bracketed(() => readArguments(name, tokens, read));
  const within = tokens.after("within group", () => tokens.bracketed(() => readOrder(tokens, read)));
  // `PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY x)` is `PERCENTILE_CONT(x, 0.9)`.
  if (/^(percentile_|mode$)/.test(name) && within?.[0]) {
    if (within.length > 1 || within[0].descending) mistake("WITHIN GROUP takes one column, in ascending order.");
    call.args.unshift(within[0].value);
  } else call.orderBy ??= within;
  if (tokens.peek(1).word === "(" && tokens.take("filter"))
    call.filter = tokens.bracketed(() => tokens.after("where", () => read()) ?? read());
  call.over = tokens.after("over", () => readWindow(tokens, read));
  return call;
}

function readArguments(name: string, tokens: Tokens, read: Read): CallSyntax {
  if (name === "cast" || name === "try_cast")
    return callOf(name, read(), ...(tokens.after("as", readType) ?? tokens.fail()));
  if (name === "extract" && tokens.peek(1).word === "from")
    return callOf(name, literalOf(unquoted(tokens.next())), tokens.after("from", () => read()) ?? tokens.fail());
  const side = name === "trim" && tokens.take("both", "leading", "trailing");
  if (side) {
    const unwanted = tokens.peek().word === "from" ? [] : [read()];
    const text = tokens.after("from", () => read()) ?? tokens.fail();
    return callOf(side === "both" ? name : side === "leading" ? "ltrim" : "rtrim", text, ...unwanted);
  }
  if (name === "position") {
    const part = read("||");
    return callOf("instr", tokens.after("in", () => read()) ?? tokens.fail(), part);
  }
  if (tokens.take("*") && name !== "count") mistake(`${name.toUpperCase()}(*) needs a column in place of *.`);
  if (tokens.peek().word === ")") return callOf(name);
  const distinct = tokens.take("distinct") !== undefined;
  const args = [read()];
  while (name === "substring" ? tokens.take(",", "from", "for") : tokens.take(",")) args.push(read());
  const orderBy = readOrder(tokens, read);
  const ignoreNulls = tokens.take("ignore nulls", "respect nulls") === "ignore nulls";
  return { ...callOf(name, ...args), distinct, orderBy, ignoreNulls };
}

/** A type's name, and any numbers after it, as in DECIMAL(18, 2). */
export function readType(tokens: Tokens): Syntax[] {
  const name = tokens.peek().kind === "word" ? tokens.next().word : tokens.fail();
  tokens.take("precision", "varying");
  const size = (): Syntax => (tokens.peek().kind === "number" ? literalOf(Number(tokens.next().text)) : tokens.fail());
  const sizes = tokens.peek().word === "(" ? tokens.bracketed(() => tokens.list(size)) : [];
  return [literalOf(name), ...sizes];
}

export function readOrder(tokens: Tokens, read: Read): SortKey<Syntax>[] | undefined {
  const key = (): SortKey<Syntax> => ({
    value: tokens.take("all") ? callOf("all") : read(),
    descending: tokens.take("asc", "desc") === "desc",
    nullsFirst: tokens.take("nulls first", "nulls last") === "nulls first",
  });
  return tokens.after("order by", () => tokens.list(key));
}

export function readWindow(tokens: Tokens, read: Read): Window<Syntax> {
  if (tokens.peek().word !== "(") return { base: tokens.name(), partitionBy: [], orderBy: [], frame: "" };
  return tokens.bracketed(() => {
    const base = /^(partition|order|rows|range|groups|\))$/.test(tokens.peek().word) ? undefined : tokens.name();
    const partitionBy = tokens.after("partition by", () => tokens.list(() => read())) ?? [];
    const orderBy = readOrder(tokens, read) ?? [];
    // A frame is keywords and literals, which DuckDB reads.
    const frame = [tokens.take("rows", "range", "groups") ?? ""];
    while (frame[0] && /word|number|string/.test(tokens.peek().kind)) frame.push(tokens.next().word);
    return { base, partitionBy, orderBy, frame: frame.join(" ") };
  });
}
