import type { A_Expr, FuncCall, Node } from "libpg-query";
import { nearest } from "../table/index.js";
import type { Cell } from "../table/types.js";
import { AGGREGATES } from "./aggregates.js";
import { convert, finite } from "./convert.js";
import { addToDate, daysBetween, shiftDate } from "./dates.js";
import { FUNCTIONS } from "./functions.js";
import { NO_CLOCK } from "./grammar.js";
import { COST } from "./limits.js";
import { clip, mistake, unsupported } from "./mistakes.js";
import { bindAll, combined, type Expr, mapped, type Scope } from "./plan.js";
import { matchSignature } from "./signature.js";
import { functionName, lastName, unwrap } from "./tree.js";
import { bindWindow, WINDOW_FUNCTIONS } from "./windows.js";

const DATES_REMEMBERED = 20_000;

const HINTS: [RegExp, string][] = [
  [/^(now|today|getdate|curdate)$/, NO_CLOCK],
  [/^regex|~/, "Use LIKE, REPLACE or SPLIT_PART."],
  [/^rand/, "Results must repeat. Use ORDER BY rowid."],
  [/^(printf|format)$/, "Use ROUND, or || to join text."],
  [/^(array_agg|list)$/, "Use STRING_AGG."],
  [/^(date_?add|date_?sub|age)$/, "Use a date + INTERVAL '1 month', or DATE_DIFF('day', a, b)."],
  [/^(to_date|strptime|str_to_date)$/, "Date columns are read already. Write other dates as '2024-03-31'."],
  [/^\/\/$/, "Use FLOOR(a / b)."],
];

export function hasAggregateParts(call: FuncCall): boolean {
  return Boolean(call.over ?? call.agg_filter ?? call.agg_order ?? call.agg_distinct ?? call.agg_star);
}

/** With two arguments, MIN and MAX are SQLite's LEAST and GREATEST. */
export function isAggregate(call: FuncCall): boolean {
  const name = functionName(call);
  return AGGREGATES.has(name) && !(FUNCTIONS.has(name) && (call.args?.length ?? 0) > 1);
}

export function bindCall(call: FuncCall, scope: Scope): Expr {
  const name = functionName(call);
  if (WINDOW_FUNCTIONS.has(name) || (isAggregate(call) && call.over)) return bindWindow(call, scope);
  if (isAggregate(call)) return scope.grouping?.aggregate(call, scope) ?? misplaced(call, scope);
  if (!FUNCTIONS.has(name)) unknown("function", name);
  if (hasAggregateParts(call))
    mistake(
      `${name.toUpperCase()} is no aggregate here, so it takes no *, DISTINCT, ORDER BY, FILTER or OVER. Leave that out.`,
    );
  const args = bindAll(call.args, scope);
  const isDifference = lastName(unwrap(call.args?.at(-1), "A_Expr")?.name) === "-" && args.at(-1)?.type === "number";
  if (isDifference && /^(extract|date_?part|epoch)$/.test(name))
    unsupported(`${name.toUpperCase()} of a difference`, "For b - a, use DATE_DIFF('second', a, b), or another unit.");
  // DuckDB puts the date first, SQLite the format.
  const formatIsSecond =
    name === "strftime" && args.length === 2 && args[1]?.literal && `${args[1].at(0)}`.includes("%");
  return apply(name, formatIsSecond ? args.reverse() : args, scope);
}

function misplaced(call: FuncCall, { clause, context }: Scope): never {
  const text = clip(context.parsed.text(call.location, "call"));
  if (clause === "WHERE")
    mistake(`${text} cannot stand in WHERE. Use (SELECT ${text} FROM data), or HAVING after GROUP BY.`);
  if (clause === "an aggregate")
    mistake(`${text} cannot stand inside an aggregate. Use SELECT … FROM (SELECT ${text} AS x FROM data GROUP BY …).`);
  return mistake(`${text} cannot stand in ${clause}. Move it to SELECT or HAVING.`);
}

function unknown(kind: "function" | "operator", name: string): never {
  const known = [...AGGREGATES.keys(), ...FUNCTIONS.keys(), ...WINDOW_FUNCTIONS.keys()];
  const closest = kind === "function" ? nearest(clip(name), known) : undefined;
  const hint = HINTS.find(([names]) => names.test(name))?.[1] ?? (closest && `Did you mean ${closest.toUpperCase()}?`);
  return unsupported(`The ${kind} ${clip(name).toUpperCase()}`, hint);
}

function apply(name: string, given: Expr[], { context: { budget, trace } }: Scope): Expr {
  const [signature, compute, takesNulls] = FUNCTIONS.get(name) ?? unknown("operator", name);
  const { args, type } = matchSignature(name, signature, given);
  const varying = args.filter((arg) => !arg.literal);
  const run =
    varying.length === 1 && varying[0]?.type === "date" ? oncePerDate(compute, args.indexOf(varying[0])) : compute;
  const values: Cell[] = [];
  const size = (value: Cell): number => (typeof value === "string" ? value.length * COST.character : 0);
  return {
    type,
    at(row) {
      let work = 0;
      for (let i = 0; i < args.length; i++) {
        const value = (args[i] as Expr).at(row);
        if (value === null && !takesNulls) return null;
        values[i] = value;
        work += size(value);
      }
      const result = finite(run(...values));
      budget.spend(work + size(result));
      if (name === "/" && values[1] === 0) trace.remarks.add("A division by zero gave NULL.");
      return result;
    },
  };
}

/** Date functions are slow, and a column of a million dates mostly holds a few hundred days. */
function oncePerDate(compute: (...values: Cell[]) => Cell, dateAt: number): (...values: Cell[]) => Cell {
  const known = new Map<Cell | undefined, Cell>();
  return (...values) => {
    const result = known.get(values[dateAt]) ?? compute(...values);
    if (known.size < DATES_REMEMBERED) known.set(values[dateAt], result);
    return result;
  };
}

function intervalOf(node: Node | undefined, scope: Scope): Expr | undefined {
  const cast = unwrap(node, "TypeCast");
  if (lastName(cast?.typeName?.names) !== "interval" || cast?.typeName?.typmods) return undefined;
  return convert(scope.bind(cast?.arg, scope), "text");
}

export function bindOperator({ name, lexpr, rexpr }: A_Expr, scope: Scope): Expr {
  const operator = lastName(name);
  const direction = { "+": 1, "-": -1 }[operator];
  if (!lexpr)
    return direction
      ? mapped(convert(scope.bind(rexpr, scope), "number"), "number", (value) => finite(direction * Number(value)))
      : unknown("operator", operator);
  const left = scope.bind(lexpr, scope);
  const interval = direction && intervalOf(rexpr, scope);
  if (interval)
    return combined(convert(left, "date"), interval, "date", (date, by) => shiftDate(`${date}`, `${by}`, direction));
  const right = scope.bind(rexpr, scope);
  if (direction && (left.type === "date" || right.type === "date")) return dateArithmetic(left, direction, right);
  return apply(operator, [left, right], scope);
}

/** A date plus or minus a number of days, or the days from one date to another. */
function dateArithmetic(left: Expr, direction: number, right: Expr): Expr {
  if (direction < 0 && right.type !== "number") {
    return combined(convert(left, "date"), convert(right, "date"), "number", (to, from) =>
      daysBetween(`${from}`, `${to}`),
    );
  }
  const [date, days] = left.type === "date" ? [left, right] : [right, left];
  return combined(date, convert(days, "number"), "date", (from, count) =>
    addToDate(`${from}`, direction * Number(count), "day"),
  );
}
