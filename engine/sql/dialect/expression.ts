import { checkLimit } from "../limits.js";
import { lookUp, mistake } from "../mistakes.js";
import { literalOf, type Syntax } from "../parse/syntax.js";
import {
  aggregate,
  call,
  countOf,
  type Expr,
  literal,
  literalValue,
  positionIn,
  type Subquery,
  test,
  when,
} from "../tree.js";
import { arithmetic, cast, interval } from "./arithmetic.js";
import { bindCall } from "./calls.js";
import { bindOperands, compare, like, quantified } from "./compare.js";
import { convert, failIf, unified } from "./convert.js";
import { findName, unknownName } from "./names.js";
import type { Scope } from "./scope.js";

type Form = (args: Syntax[], scope: Scope) => Expr;

/** The calls that are part of SQL's grammar, and have rules of their own. */
const FORMS: Record<string, Form> = {
  and: (args, scope) => test("and", ...args.map((arg) => bindCondition(arg, scope))),
  or: (args, scope) => test("or", ...args.map((arg) => bindCondition(arg, scope))),
  not: (args, scope) => test("not", ...args.map((arg) => bindCondition(arg, scope))),
  "is null": (args, scope) => test("is null", ...bindAll(args, scope)),
  in(args, scope) {
    const [subject, ...options] = bindOperands(args, scope);
    return test("or", ...options.map((option) => compare("=", subject, option, scope)));
  },
  like: (args, scope) => like("like", bindOperands(args, scope), scope),
  ilike: (args, scope) => like("ilike", bindOperands(args, scope), scope),
  case: bindCase,
  if: (args, scope) => bindCase(exactly(3, "IF", args), scope),
  iif: (args, scope) => bindCase(exactly(3, "IIF", args), scope),
  nullif(args, scope) {
    const [value, unwanted] = bindOperands(exactly(2, "NULLIF", args), scope);
    return call("case", value.type, compare("=", value, unwanted, scope), literal(null), value);
  },
  cast: (args, scope) => cast(false, ...bindAll(args, scope)),
  try_cast: (args, scope) => cast(true, ...bindAll(args, scope)),
  interval: (args, scope) => interval(...bindAll(args, scope)),
  exists: ([subquery], scope) => test("exists", bindSubquery(subquery, scope, "any")),
};

/** Looks up an expression's names, and gives it a type. */
export function bind(syntax: Syntax, scope: Scope): Expr {
  const { context } = scope;
  checkLimit("operations", ++context.operations);
  checkLimit("nesting", ++context.depth);
  const bound = bindForm(syntax, scope);
  context.depth--;
  return { ...bound, text: syntax.text };
}

function bindForm(syntax: Syntax, scope: Scope): Expr {
  if (syntax.kind === "literal") return literal(syntax.value);
  if (syntax.kind === "name") return findName(syntax.path, scope) ?? unknownName(syntax.path, scope);
  if (syntax.kind === "subquery") return onlyValue(bindSubquery(syntax, scope, 1), scope);
  const { name, args } = syntax;
  if (/^[-+*/%^]+$/.test(name)) return arithmetic(name, ...bindAll(args, scope));
  if (/^[<>=]+$|^is distinct from$/.test(name)) {
    const [left, right] = bindOperands(args, scope);
    return compare(name, left, right, scope);
  }
  if (/ (any|all)$/.test(name)) {
    const subject = bind(args[0] ?? literalOf(null), scope);
    const width = subject.kind === "call" && subject.name === "row" ? subject.args.length : 1;
    return quantified(name, subject, bindSubquery(args[1], scope, width), scope);
  }
  const hasModifiers = syntax.over ?? syntax.filter ?? syntax.orderBy ?? syntax.distinct;
  return (hasModifiers ? undefined : lookUp(FORMS, name))?.(args, scope) ?? bindCall(syntax, scope);
}

/** The parser has made sure of the number of operands. */
function bindAll(args: Syntax[], scope: Scope): [Expr, Expr] {
  return args.map((arg) => bind(arg, scope)) as [Expr, Expr];
}

function exactly(count: number, name: string, args: Syntax[]): Syntax[] {
  return args.length === count ? args : mistake(`${name} takes ${count} arguments. Give it those and nothing else.`);
}

export function bindCondition(syntax: Syntax, scope: Scope): Expr {
  const condition = bind(syntax, scope);
  const value = literalValue(condition);
  if (typeof value === "string") mistake("A text alone is no condition. Write column IN ('a', 'b') or column = 'a'.");
  // `units = 12 OR 30` would match every row.
  if (typeof value === "number" && value !== 0 && value !== 1)
    mistake("A number alone is no condition. Write column IN (1, 2) or column = 1.");
  return { ...convert(condition, "boolean"), text: syntax.text };
}

function bindCase(args: Syntax[], scope: Scope): Expr {
  const isTest = (i: number): boolean => i % 2 === 0 && i < args.length - 1;
  const bound = args.map((arg, i) => (isTest(i) ? bindCondition : bind)(arg, scope));
  const { values, type } = unified(bound.filter((_, i) => !isTest(i)));
  return call("case", type, ...bound.map((arg, i) => (isTest(i) ? arg : (values.shift() as Expr))));
}

function bindSubquery(syntax: Syntax | undefined, scope: Scope, width: number | "any"): Subquery {
  if (syntax?.kind !== "subquery") return mistake("Expected a SELECT.");
  const { select, names } = scope.context.bindSelect(syntax.select, { ...scope, outer: scope });
  if (width !== "any" && names.length !== width)
    mistake(
      `This subquery must select ${width > 1 ? `${width} columns` : "one column"}, not ${names.length}. Remove the others.`,
    );
  const keepsOrder = select.limit ?? select.offset ?? select.distinctOn;
  const type = select.targets[0]?.type ?? "null";
  return { kind: "subquery", type, select: keepsOrder ? select : { ...select, fileOrder: [] } };
}

/** A subquery that stands for one value. It fails, with the number of its rows, if it has several. */
function onlyValue(subquery: Subquery, { context }: Scope): Expr {
  const { select, type } = subquery;
  if (select.groupBy?.length === 0 || literalValue(select.limit) === 1) return subquery;
  const source = { id: ++context.operations, relation: { kind: "select", select } } as const;
  const count = countOf();
  const tooMany = (rows: string): string =>
    `A subquery gave ${rows} rows where one value is needed. Use IN, an aggregate or LIMIT 1.`;
  const value = aggregate("any_value", type, { ...positionIn(source), index: 0, type });
  const having = test("is null", failIf(when(test(">", count, literal(1)), count), tooMany));
  const checked = { from: [source], groupBy: [], having, targets: [value], orderBy: [], fileOrder: [] };
  return { ...subquery, select: { ...checked, isImplied: true, size: select.size } };
}
