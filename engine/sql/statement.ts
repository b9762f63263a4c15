import type { Node, SelectStmt } from "libpg-query";
import type { Plan, QueryContext, Result, Surroundings } from "./plan.js";
import { planSelect } from "./select.js";
import { planSetOperation } from "./sets.js";
import { bindSource, planSource, renamed } from "./sources.js";
import { selectOf, unwrapAll } from "./tree.js";

const STAR: Node = { ResTarget: { val: { ColumnRef: { fields: [{ A_Star: {} }] } } } };

export function planQuery(context: QueryContext): Plan {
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
