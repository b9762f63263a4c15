import type { Node, SelectStmt } from "libpg-query";
import type { Cell } from "../table/types.js";
import { comparisonType, convert } from "./convert.js";
import { COST } from "./limits.js";
import { mistake } from "./mistakes.js";
import type { Context, Plan, Result, Surroundings } from "./plan.js";
import { planSelect } from "./select.js";
import { bindSource, planSource, renamed } from "./sources.js";
import { selectOf, unwrapAll } from "./tree.js";

const STAR: Node = { ResTarget: { val: { ColumnRef: { fields: [{ A_Star: {} }] } } } };

export function planQuery(context: Context): Plan {
  const plan = (node: Node | undefined, around: Surroundings): Plan => planStatement(selectOf(node), around);
  return planStatement(context.parsed.select, { context, named: new Map(), plan });
}

function planStatement(select: SelectStmt, outside: Surroundings): Plan {
  const around = withNamed(select, outside);
  const { larg, rarg } = select;
  if (!larg || !rarg) return planSelect(select, bindSource(select.fromClause, around), around);
  const combined = planSetOperation(select, planStatement(larg, around), planStatement(rarg, around), around.context);
  return planSelect({ ...select, targetList: [STAR] }, planSource("", combined), around);
}

/** Adds the queries of a WITH. Each sees those before it and no outer row, so it runs at most once. */
function withNamed(select: SelectStmt, around: Surroundings): Surroundings {
  let { named } = around;
  for (const { ctename = "", ctequery, aliascolnames } of unwrapAll(select.withClause?.ctes, "CommonTableExpr")) {
    const plan = around.plan(ctequery, { ...around, named, outer: undefined });
    let result: Result | undefined;
    const run = (): Result => {
      result ??= plan.run();
      return result;
    };
    named = new Map(named).set(ctename.toLowerCase(), { fields: renamed(plan.fields, aliascolnames), run });
  }
  return { ...around, named };
}

function planSetOperation({ op = "SETOP_UNION", all }: SelectStmt, left: Plan, right: Plan, { budget }: Context): Plan {
  const name = op.replace("SETOP_", "");
  if (left.fields.length !== right.fields.length) {
    mistake(
      `Both sides of ${name} must select as many columns: here ${left.fields.length} and ${right.fields.length}.`,
    );
  }
  const fields = left.fields.map((field, i) => {
    const other = right.fields[i] ?? field;
    const types = new Set([field.type, other.type, "null"]);
    const type = types.size > 2 && (types.has("text") || types.has("date")) ? "text" : comparisonType([field, other]);
    return { name: field.name, type, column: field.column === other.column ? field.column : undefined };
  });
  const [readLeft, readRight] = [left, right].map((side) => {
    const source = planSource("", side);
    const values = source.fields.map((field, i) => convert(field, fields[i]?.type ?? "null"));
    return () =>
      Array.from({ length: source.open() }, (_, row) => ({
        cells: values.map(({ at }) => at(row)),
        record: source.record(row),
      }));
  });
  return {
    fields,
    run() {
      const [first, second] = [readLeft?.() ?? [], readRight?.() ?? []];
      budget.spend((first.length + second.length) * fields.length * COST.cell);
      const rows = combine(name, Boolean(all), first, second);
      return { rows: rows.map((row) => row.cells), records: rows.map((row) => row.record) };
    },
  };
}

function combine<Row extends { cells: Cell[] }>(name: string, all: boolean, first: Row[], second: Row[]): Row[] {
  const keyOf = (row: Row): string => JSON.stringify(row.cells);
  const distinct = (rows: Row[]): Row[] => (all ? rows : [...new Map(rows.map((row) => [keyOf(row), row])).values()]);
  if (name === "UNION") return distinct(first.concat(second));
  // Each row on the right can pair with one on the left. INTERSECT keeps the paired rows, and EXCEPT the others.
  const unpaired = new Map<string, number>();
  for (const key of second.map(keyOf)) unpaired.set(key, (unpaired.get(key) ?? 0) + 1);
  return distinct(first).filter((row) => {
    const left = unpaired.get(keyOf(row)) ?? 0;
    unpaired.set(keyOf(row), left - 1);
    return left > 0 === (name === "INTERSECT");
  });
}
