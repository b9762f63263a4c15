import type { Node, SelectStmt } from "libpg-query";
import { bind, bindCondition } from "./expression.js";
import { Grouping } from "./grouping.js";
import { COST } from "./limits.js";

import { fieldOf } from "./names.js";
import { bindLimit, bindOrder } from "./order.js";
import type { Expr, Plan, RowList, RowSource, Scope, Surroundings } from "./plan.js";
import { bindTarget, pickTarget, targetsOf } from "./targets.js";
import { unwrap, unwrapAll } from "./tree.js";
import { allRows, filter, group, sort } from "./verbs.js";

/** Plans one SELECT over its source, in SQL's order: WHERE, GROUP BY, HAVING, windows, ORDER BY, DISTINCT, LIMIT. */
export function planSelect(select: SelectStmt, source: RowSource, around: Surroundings): Plan {
  const { budget, trace } = around.context;
  const operationsBefore = budget.operations;
  const targets = targetsOf(select, source, around.context);
  const aliases = targets.flatMap(({ name, node, aliased }, position) => (aliased ? [{ name, node, position }] : []));
  const { context, named, outer, plan } = around;
  const base: Scope = { context, named, outer, plan, source, bind, clause: "WHERE", aliases };
  const grouping = new Grouping(base, Boolean(select.havingClause));
  const windows: Scope["windows"] = { definitions: unwrapAll(select.windowClause, "WindowDef"), steps: [] };
  const late = (clause: string): Scope => ({ ...base, clause, grouping, windows });

  const where = select.whereClause && bindCondition(select.whereClause, base);
  for (const node of select.groupClause ?? []) {
    const isColumn = fieldOf(unwrap(node, "ColumnRef"), source);
    const target = isColumn ? undefined : pickTarget(node, targets, "GROUP BY");
    grouping.addKey(target?.node ?? node, { ...base, clause: "GROUP BY" });
  }
  const bound = targets.map((target, i) =>
    budget.measure(() =>
      bindTarget(target, { ...late("SELECT"), aliases: aliases.filter((alias) => alias.position < i) }),
    ),
  );
  const fields = bound.map(([field]) => field);
  const having = select.havingClause && bindCondition(select.havingClause, { ...late("HAVING"), windows: undefined });
  const bindKey = (node: Node | undefined, clause: string): Expr => {
    const target = pickTarget(node, targets, clause);
    const [field, operations = 0] = (target && bound[targets.indexOf(target)]) ?? [];
    budget.addOperations(operations);
    return field ?? bind(node, late(clause));
  };
  const order = bindOrder(select.sortClause, base, (node) => bindKey(node, "ORDER BY"));
  // A plain DISTINCT is a list of one empty node; DISTINCT ON lists its keys.
  const distinct = select.distinctClause?.flatMap((node) =>
    Object.keys(node).length > 0 ? bindKey(node, "DISTINCT ON") : fields,
  );
  const limit = bindLimit(select, base);
  const rowCost = 1 + (budget.operations - operationsBefore) * COST.operation;

  return {
    fields: fields.map(({ name, type, column }) => ({ name, type, column })),
    run() {
      const count = source.open();
      budget.spend(count * rowCost);
      let rows = selection(allRows(count), where, base);
      if (rows.length === 0 && grouping.active && !outer?.reads.length) trace.emptyAggregates.add(select);
      if (grouping.active) rows = grouping.run(rows);
      if (having) rows = filter(rows, (row) => having.at(row) === true);
      for (const step of windows.steps) step(rows);
      budget.spend(rows.length * order.length * COST.sortKey);
      rows = sort(rows, order);
      if (distinct) rows = group(rows, distinct).firsts;
      rows = limit(rows);
      budget.hold(rows.length, fields.length);
      return {
        rows: Array.from(rows, (row) => fields.map((field) => field.at(row))),
        records: grouping.active ? [] : Array.from(rows, source.record),
      };
    },
  };
}

/** The rows that pass WHERE. Dropped duplicates are tested too, to learn whether they would have counted. */
function selection(all: RowList, where: Expr | undefined, { source, context }: Scope): RowList {
  const { trace, hiddenRows } = context;
  const passes = (row: number): boolean => {
    trace.lastMissing = undefined;
    const verdict = where?.at(row);
    if (verdict === null && !(source.isTable && hiddenRows.has(row))) trace.leftOut("filter", source.record(row));
    return verdict === true;
  };
  const rows = where ? filter(all, passes) : all;
  if (!source.isTable) return rows;
  for (let i = 0; i < rows.length; i++) trace.selected.add(rows[i] as number);
  return hiddenRows.size > 0 ? filter(rows, (row) => !hiddenRows.has(row)) : rows;
}
