import { values } from "../../table/index.js";
import { clip, mistake } from "../mistakes.js";
import type { CallSyntax, SortKey, Syntax, Window } from "../parse/syntax.js";
import { quoteName } from "../quote.js";
import { allOf, type Expr, isPresent, literalValue, positionIn, storedIn } from "../tree.js";
import { readNumber } from "../values.js";
import { convert } from "./convert.js";
import { AGGREGATES, applyFunction, OTHER_AGGREGATES, WINDOW_FUNCTIONS } from "./functions.js";
import type { Scope } from "./scope.js";
import { wrongType } from "./wrong-type.js";

const TAKES_AGGREGATES = /^(SELECT|HAVING|QUALIFY|ORDER BY|DISTINCT ON|a window)$/;
const TAKES_WINDOWS = /^(SELECT|QUALIFY|ORDER BY|DISTINCT ON)$/;
/** The functions whose result depends on the order of rows that tie. */
const AGGREGATES_IN_ORDER = /^(string_agg|any_value|last|mode|arg_m..|list|array_agg)$/;
const WINDOWS_IN_ORDER = /^(row_number|ntile|lag|lead|first_value)$/;

/** Binds a call to a function, an aggregate or a window function. */
export function bindCall(syntax: CallSyntax, scope: Scope): Expr {
  const { name, args, over } = syntax;
  const [shown, { bind }] = [name.toUpperCase(), scope.context];
  const hasModifiers = Boolean(over ?? syntax.filter ?? syntax.orderBy ?? syntax.distinct);
  // With two arguments, MIN and MAX are SQLite's LEAST and GREATEST.
  if (/^(min|max)$/.test(name) && args.length > 1)
    return bindCall({ ...syntax, name: name === "min" ? "least" : "greatest" }, scope);
  const isAggregate = AGGREGATES.has(name) || OTHER_AGGREGATES.test(name);
  if (!isAggregate && !WINDOW_FUNCTIONS.has(name)) {
    if (hasModifiers)
      mistake(`${shown} is no aggregate here, so it takes no *, DISTINCT, ORDER BY, FILTER or OVER. Leave that out.`);
    const given = args.map((arg) => bind(arg, scope));
    // DuckDB puts the date first, SQLite the format.
    const isFormatSecond = name === "strftime" && given.length === 2 && `${literalValue(given[1])}`.includes("%");
    return applyFunction(name, isFormatSecond ? given.reverse() : given);
  }

  if (!over && !isAggregate) mistake(`${shown} needs a window, as in ${shown}(…) OVER (ORDER BY …).`);
  if (over && !TAKES_WINDOWS.test(scope.clause))
    mistake(`A window function cannot stand in ${scope.clause}. Compute it in a subquery, then use its alias.`);
  if (!TAKES_AGGREGATES.test(scope.clause)) misplaced(clip(syntax.text ?? shown), scope.clause);
  const inside = over ? { ...scope, clause: "a window" } : { ...scope, clause: "an aggregate", isHidden: undefined };
  const given = args.map((arg) => bind(arg, inside));
  if (isAggregate) checkArguments(name, given, scope);
  const bound = applyFunction(name, given);
  if (bound.kind !== "call") return bound;

  const orderBy = bindOrder(syntax.orderBy, inside);
  // With DISTINCT, DuckDB can sort only by the values themselves.
  const ties = syntax.distinct ? bound.args.slice(0, 1).map((value) => ({ value })) : fileOrder(scope);
  if (!over && AGGREGATES_IN_ORDER.test(bound.name)) orderBy.push(...ties);
  // LAST skips missing values, as FIRST does.
  const skipped = name === "last" ? bound.args.map(isPresent) : [];
  const filter = allOf(syntax.filter && convert(bind(syntax.filter, inside), "boolean"), ...skipped);
  const { distinct, ignoreNulls } = syntax;
  const window = over && bindWindow(over, name, inside);
  return { ...bound, isAggregate, distinct, ignoreNulls, orderBy, filter, over: window };
}

function misplaced(text: string, clause: string): never {
  if (clause === "WHERE")
    mistake(`${text} cannot stand in WHERE. Use (SELECT ${text} FROM data), or HAVING after GROUP BY.`);
  if (clause === "an aggregate")
    mistake(`${text} cannot stand inside an aggregate. Use SELECT … FROM (SELECT ${text} AS x FROM data GROUP BY …).`);
  return mistake(`${text} cannot stand in ${clause}. Move it to SELECT or HAVING.`);
}

function checkArguments(name: string, given: Expr[], { columns }: Scope): void {
  // `SUM(2024)` and `MAX('price')` are valid SQL, but where a column has that name they mean the column.
  const written = given[0]?.type === "boolean" ? undefined : literalValue(given[0])?.toString();
  if (written !== "1" && columns.some((column) => column.name === written))
    mistake(`For the column, write ${name.toUpperCase()}(${quoteName(written ?? "")}).`);
  const fraction = /quantile|percentile/.test(name) ? Number(literalValue(given[1])) : 0;
  if (fraction < 0 || fraction > 1) mistake(`A quantile is between 0 and 1, not ${fraction}. Write one such as 0.9.`);

  // A text column is never added up, even where the rows at hand would read as numbers.
  if (!String(AGGREGATES.get(name)?.definition).startsWith("number")) return;
  for (const arg of given.filter(({ type }) => type === "text")) {
    const stored = storedIn(arg);
    const texts = stored ? values(stored.table, stored.column).filter((value) => value !== null) : [];
    const example = texts.find((text) => readNumber(String(text)) === null) ?? texts[0];
    if (example !== undefined) mistake(wrongType(arg, "number", example));
  }
}

function bindOrder(keys: SortKey<Syntax>[] | undefined, scope: Scope): SortKey<Expr>[] {
  return (keys ?? []).map((key) => ({ ...key, value: scope.context.bind(key.value, scope) }));
}

function fileOrder({ from }: Scope): SortKey<Expr>[] {
  return from.map((source) => ({ value: positionIn(source) }));
}

function bindWindow(own: Window<Syntax>, name: string, scope: Scope): Window<Expr> {
  const base = own.base === undefined ? own : scope.windows?.get(own.base.toLowerCase());
  if (!base || (base !== own && base.base)) mistake(`No window is named ${own.base}. Write it out in OVER (…).`);
  const frame = own.frame || base.frame;
  const orderBy = bindOrder(own.orderBy.length > 0 ? own.orderBy : base.orderBy, scope);
  if (frame ? frame.startsWith("rows") : WINDOWS_IN_ORDER.test(name)) orderBy.push(...fileOrder(scope));
  return { partitionBy: base.partitionBy.map((key) => scope.context.bind(key, scope)), orderBy, frame };
}
