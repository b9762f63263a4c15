// Turns an expression into a function of one row, for Arquero's `filter` and `derive`.
import type { Cell } from "../../table/types.js";
import { readColumn } from "../columns.js";
import { checkLimit } from "../limits.js";
import { lookUp, mistake } from "../mistakes.js";
import { type Call, type Expr, fingerprint, literalValue, type RunOptions } from "../tree.js";
import { asTimestamp, likeTest, readBoolean, readNumber, readTimestamp } from "../values.js";
import { DATE_PARTS, daysBetween, isCommonFormat, startOf, strftime } from "./dates.js";
import { divide, round, tidy } from "./numbers.js";

/** `row` is its number in the stored table. The rest are the columns that verbs have added. */
export type Row = { row: number } & Record<string, Cell | undefined>;
type Closure = (row: Row) => Cell;

// biome-ignore lint/suspicious/noExplicitAny: the dialect has already given each argument the type that its function takes
type Compute = (...values: any[]) => Cell;

const LONG_TEXT = 200;
const DATES_REMEMBERED = 20_000;
const finite = (value: number): Cell => (Number.isFinite(value) ? value + 0 : null);

/** The functions that give NULL if any argument is NULL. To add one, add a line. */
const FUNCTIONS: Record<string, Compute> = {
  "=": (a, b) => a === b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  not: (a) => !a,
  "+": (a, b) => tidy(a + b, Math.abs(a) + Math.abs(b)),
  "-": (a, b) => tidy(a - b, Math.abs(a) + Math.abs(b)),
  "*": (a, b) => tidy(a * b),
  "/": divide,
  "%": (a, b) => finite(a % b),
  abs: Math.abs,
  round,
  trunc: (a) => finite(Math.trunc(a)),
  floor: Math.floor,
  ceil: (a) => finite(Math.ceil(a)),
  sqrt: (a) => finite(Math.sqrt(a)),
  power: (a, b) => finite(a ** b),

  // SQL counts characters from 1, and an emoji is one of them.
  length: (text) => [...text].length,
  substr: (text, start, length = Infinity) => [...text].slice(start - 1, start - 1 + length).join(""),
  "||": (a, b) => a + b,
  lower: (text) => inCase(text, (letters) => letters.toLowerCase()),
  upper: (text) => inCase(text, (letters) => (letters === "ß" ? "ẞ" : letters.toUpperCase())),
  trim: (text) => text.replace(/^\p{Zs}+|(?<!\p{Zs})\p{Zs}+$/gu, ""),
  replace(text, part, replacement) {
    const pieces = part === "" ? [text] : text.split(part);
    checkLimit("text", text.length + pieces.length * replacement.length);
    return pieces.join(replacement);
  },

  ...DATE_PARTS,
  strftime,
  start_of: startOf,
  days_between: daysBetween,

  as_text: String,
  as_integer: (value) => round(Number(value)),
  as_date: (date) => date.slice(0, 10),
  as_timestamp: asTimestamp,
  read_boolean: readBoolean,
  read_number: readNumber,
  read_timestamp: readTimestamp,
};

/** The forms that look at NULL, or that compute only some of their arguments. */
const FORMS: Record<string, (args: [Closure, Closure, ...Closure[]], call: Call) => Closure> = {
  and: (parts) => connect(parts, false),
  or: (parts) => connect(parts, true),
  "is null":
    ([value]) =>
    (row) =>
      value(row) === null,
  "is distinct from":
    ([a, b]) =>
    (row) =>
      a(row) !== b(row),
  coalesce: (options) => options.reduce((first, second) => (row) => first(row) ?? second(row)),
  case: (parts) => (row) => {
    let test = 0;
    while (test < parts.length - 1 && !parts[test]?.(row)) test += 2;
    return (parts[test + 1] ?? (parts[test] as Closure))(row);
  },
  like: ([text], { args }) => strict(likeTest(String(literalValue(args[1])), false), [text]),
  ilike: ([text], { args }) => strict(likeTest(String(literalValue(args[1])), true), [text]),
  fail: ([value], { explain = String }) => strict((found) => mistake(explain(String(found))), [value]),
};

/** The functions that are translated only in their common form. */
const IS_COMMON: Record<string, (values: (Cell | undefined)[]) => boolean> = {
  like: ([, pattern]) => typeof pattern === "string",
  ilike: ([, pattern]) => typeof pattern === "string",
  trim: (values) => values.length === 1,
  substr: ([, ...numbers]) => numbers.every((number) => Number(number) > 0),
  strftime: ([, format]) => typeof format === "string" && isCommonFormat(format),
};

export function hasClosure({ name, args }: Call): boolean {
  const isKnown = Object.hasOwn(FUNCTIONS, name) || Object.hasOwn(FORMS, name);
  return isKnown && (lookUp(IS_COMMON, name)?.(args.map(literalValue)) ?? true);
}

/** `names` gives the column that holds an expression, by its fingerprint. */
export function compile(expr: Expr, names: Map<string, string>, options: RunOptions): Closure {
  if (expr.kind === "literal") return () => expr.value;
  if (expr.kind === "field") {
    const cells = expr.stored && readColumn(expr.stored.table, expr.stored.column).cells;
    return cells ? ({ row }) => cells.at(row) ?? null : ({ row }) => row + 1;
  }
  const column = names.get(fingerprint(expr)) ?? "";
  if (column || expr.kind !== "call") return (row) => row[column] ?? null;
  const args = expr.args.map((arg) => compile(arg, names, options));
  const form = lookUp(FORMS, expr.name);
  if (form) return form(args as [Closure, Closure], expr);
  const compute = FUNCTIONS[expr.name] as Compute;
  if (expr.name === "/")
    return strict((a, b) => {
      if (b === 0) options.onDivisionByZero?.();
      return compute(a, b);
    }, args);
  const constant = expr.args.length === 2 ? literalValue(expr.args[1]) : null;
  if (constant != null && /[<=>]/.test(expr.name)) return against(constant, compute, args[0] as Closure);
  if (expr.name === "||" || expr.name === "replace") return bounded(strict(compute, args));
  const varying = expr.args.filter(({ kind }) => kind !== "literal");
  const isOfOneDate = varying.length === 1 && varying[0]?.type === "date" && !/[<=>]/.test(expr.name);
  return isOfOneDate
    ? oncePerDate(args[expr.args.indexOf(varying[0] as Expr)] as Closure, strict(compute, args))
    : strict(compute, args);
}

/** Comparing with a literal is what a filter mostly does, so it has a short way. */
function against(constant: Cell, compare: Compute, subject: Closure): Closure {
  return (row) => {
    const value = subject(row);
    return value === null ? null : compare(value, constant);
  };
}

/** No function takes more than three arguments. */
function strict(compute: Compute, [first, second, third]: Closure[]): Closure {
  return (row) => {
    const a = first?.(row);
    const b = a === null ? null : second?.(row);
    const c = b === null ? null : third?.(row);
    return c === null ? null : compute(a, b, c);
  };
}

/** AND and OR in SQL's three values: one `decisive` part settles it, or else a NULL part leaves it unknown. */
function connect(parts: Closure[], decisive: boolean): Closure {
  return (row) => {
    let result: Cell = !decisive;
    for (const part of parts) {
      const value = part(row);
      if (value === decisive) return decisive;
      if (value === null) result = null;
    }
    return result;
  };
}

/** A long text for each row could fill the memory. */
function bounded(build: Closure): Closure {
  let characters = 0;
  return (row) => {
    const text = build(row);
    if (typeof text === "string" && text.length > LONG_TEXT) characters += text.length;
    checkLimit("characters", characters);
    return text;
  };
}

/** Date functions are slow, and a column of a million dates mostly holds a few hundred days. */
function oncePerDate(date: Closure, compute: Closure): Closure {
  const known = new Map<Cell, Cell>();
  return (row) => {
    const day = date(row);
    const result = known.get(day) ?? compute(row);
    if (known.size < DATES_REMEMBERED) known.set(day, result);
    return result;
  };
}

/** Outside ASCII, each letter changes case by itself and stays one letter, as in DuckDB. */
function inCase(text: string, change: (letters: string) => string): string {
  return /\P{ASCII}/u.test(text) ? [...text].map((letter) => [...change(letter)][0]).join("") : change(text);
}
