import { mistake } from "../mistakes.js";
import { readCall, readType } from "./call.js";
import { callOf, literalOf, type SelectSyntax, type Syntax } from "./syntax.js";
import { type Tokens, unquoted } from "./tokens.js";

/** From the loosest to the tightest. `not` and the sign stand before their operand. */
const LEVELS = [
  ["or"],
  ["and"],
  ["not"],
  ["is not", "is", "isnull", "notnull"],
  ["=", "==", "<>", "!=", "<", "<=", ">", ">="],
  ["in", "between", "like", "ilike", "not in", "not between", "not like", "not ilike"],
  ["||", "~"],
  ["+", "-"],
  ["*", "/", "//", "%"],
  ["^", "**"],
  ["sign"],
  ["::", "["],
];
const levelOf = (operator: string): number => LEVELS.findIndex((operators) => operators.includes(operator));
const RESPELLED: Record<string, string> = { "==": "=", "!=": "<>", "**": "^" };
const KEYWORD_VALUES: Record<string, boolean | null> = { true: true, false: false, null: null };
const TIME_UNIT = /^(year|quarter|month|week|day|hour|minute|second)s?$/;

/** Reads expressions. It is given the reader of a SELECT, because each can hold the other. */
export class Expressions {
  constructor(
    private readonly tokens: Tokens,
    private readonly select: () => SelectSyntax,
  ) {}

  /** Reads an expression, as far as the first operator that is looser than the one given. */
  readonly read = (loosest = "or"): Syntax => {
    const { tokens } = this;
    const operators = LEVELS.slice(levelOf(loosest))
      .flat()
      .filter((each) => each !== "not" && each !== "sign");
    const start = tokens.at;
    let left = tokens.nested(() => this.operand());
    for (;;) {
      left = { ...left, text: tokens.textFrom(start) };
      const operator = tokens.take(...operators);
      if (!operator) return left;
      const isNegated = /\bnot\b|notnull/.test(operator);
      const name = RESPELLED[operator] ?? operator.replace(/^not | not$/, "");
      const result = this.infix(name, left, levelOf(operator));
      left = isNegated ? callOf("not", result) : result;
    }
  };

  list(): Syntax[] {
    return this.tokens.list(() => this.read());
  }

  private infix(name: string, left: Syntax, level: number): Syntax {
    const { tokens } = this;
    const right = (): Syntax => this.read(LEVELS[level + 1]?.[0]);
    if (name === "::") return callOf("cast", left, ...readType(tokens));
    if (name === "[") return this.before("]", callOf("array_extract", left, this.read()));
    if (name === "isnull" || name === "notnull") return callOf("is null", left);
    if (name === "is") {
      if (tokens.take("null", "unknown")) return callOf("is null", left);
      if (tokens.take("distinct from")) return callOf("is distinct from", left, right());
      return callOf("not", callOf("is distinct from", left, literalOf(tokens.expect("true", "false") === "true")));
    }
    if (name === "between")
      return callOf("and", callOf(">=", left, this.before("and", right())), callOf("<=", left, right()));
    if (name === "in" && this.isSubquery()) return callOf("= any", left, this.subquery());
    if (name === "in") return callOf("in", left, ...tokens.bracketed(() => this.list()));
    if (name.endsWith("like")) return callOf(name, left, right(), ...(tokens.take("escape") ? [right()] : []));
    if (level === levelOf("=")) {
      const quantifier = tokens.peek(1).word === "(" && tokens.take("any", "some", "all")?.replace("some", "any");
      const test = quantifier ? callOf(`${name} ${quantifier}`, left, this.subquery()) : callOf(name, left, right());
      return LEVELS[level]?.includes(tokens.peek().word) ? tokens.fail() : test;
    }
    // A long run of ANDs or ORs stays flat, so that it does not count as deep.
    const isRun = level <= levelOf("and") && left.kind === "call" && left.name === name;
    return callOf(name, ...(isRun ? left.args : [left]), right());
  }

  private operand(): Syntax {
    const { tokens } = this;
    const [token, following] = [tokens.peek(), tokens.peek(1)];
    if (tokens.take("not")) return callOf("not", this.read("not"));
    if (tokens.take("-", "+")) return signed(token.word, this.read("sign"));
    if (token.kind === "number") return numberOf(tokens.next().text);
    if (token.kind === "string") return literalOf(unquoted(tokens.next()));
    if (tokens.take("true", "false", "null")) return literalOf(KEYWORD_VALUES[token.word] ?? null);
    if (tokens.take("current_date")) return callOf("today");
    if (tokens.take("current_timestamp")) return callOf("now");
    if (tokens.take("case")) return this.before("end", this.branches());
    if (this.isSubquery()) return this.subquery();
    if (token.word === "(") return tokens.bracketed(() => this.bracketedValue());
    if (following.word === "(" && tokens.take("exists")) return callOf("exists", this.subquery());
    if ((/string|number/.test(following.kind) || following.word === "(") && tokens.take("interval")) {
      const amount = this.read("sign");
      const unit = TIME_UNIT.test(tokens.peek().word) ? [literalOf(tokens.next().word)] : [];
      return callOf("interval", amount, ...unit);
    }
    if (following.kind === "string" && tokens.take("date", "timestamp", "time"))
      return callOf("cast", this.operand(), literalOf(token.word));
    if (token.kind === "word" && following.word === "(") return readCall(tokens, this.read);
    if (!tokens.isName()) tokens.fail();
    const path = [tokens.name()];
    while (tokens.take(".")) path.push(tokens.name());
    return { kind: "name", path, inDoubleQuotes: token.text.startsWith('"') };
  }

  private bracketedValue(): Syntax {
    const [first, ...others] = this.list() as [Syntax, ...Syntax[]];
    if (others.some(({ text = "" }) => /^\d{3}\b/.test(text)) && first.kind === "literal")
      mistake("Write numbers without commas.");
    return others.length > 0 ? callOf("row", first, ...others) : first;
  }

  /** The arguments of `case` are each test and its result, and then the ELSE. */
  private branches(): Syntax {
    const subject = this.tokens.peek().word === "when" ? undefined : this.read();
    const args: Syntax[] = [];
    this.tokens.expect("when");
    do {
      const test = this.before("then", this.read());
      args.push(subject ? callOf("=", subject, test) : test, this.read());
    } while (this.tokens.take("when"));
    return callOf("case", ...args, this.tokens.take("else") ? this.read() : literalOf(null));
  }

  private isSubquery(): boolean {
    return this.tokens.peek().word === "(" && /^(select|with)$/.test(this.tokens.peek(1).word);
  }

  private subquery(): Syntax {
    return { kind: "subquery", select: this.tokens.bracketed(this.select) };
  }

  private before(word: string, value: Syntax): Syntax {
    this.tokens.expect(word);
    return value;
  }
}

function signed(sign: string, value: Syntax): Syntax {
  const isNumber = value.kind === "literal" && typeof value.value === "number";
  return isNumber ? literalOf(Number(`${sign}1`) * Number(value.value) + 0) : callOf(sign, literalOf(0), value);
}

/** A whole number that is too long for JavaScript, such as an id, keeps its digits. */
function numberOf(text: string): Syntax {
  const number = Number(text);
  if (/^\d{1,38}$/.test(text) && !Number.isSafeInteger(number))
    return callOf("cast", literalOf(text), literalOf("int128"));
  return literalOf(Number.isFinite(number) ? number : null);
}
