import { allOf, type Expr, type Field, test } from "./tree.js";

export interface Cause {
  field: Field & Required<Pick<Field, "gaps">>;
  /** Holds in the rows where this field's missing value reaches the expression. */
  condition: Expr;
}

/** The columns whose missing values can make an expression NULL. A NULL that the query itself makes has no cause. */
export function causesOfNull(expr: Expr): Cause[] {
  if (expr.kind === "field" && expr.gaps)
    return [{ field: { ...expr, gaps: expr.gaps }, condition: test("is null", expr) }];
  if (expr.kind !== "call" || expr.isAggregate || expr.over || /^(is |exists)/.test(expr.name)) return [];
  return expr.args.flatMap((arg, i) => {
    // The result of a CASE's branch counts only where its test holds.
    const guard = expr.name === "case" && i % 2 === 1 ? expr.args[i - 1] : undefined;
    return causesOfNull(arg).map(({ field, condition }) => ({
      field,
      condition: allOf(condition, guard) ?? condition,
    }));
  });
}
