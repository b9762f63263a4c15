import type { Node, SelectStmt } from "libpg-query";
import { convert } from "./convert.js";
import { noteAlphabetical } from "./literals.js";
import { mistake, unsupported } from "./mistakes.js";
import type { Expr, RowList, Scope } from "./plan.js";
import { NO_SOURCE } from "./sources.js";
import { unwrapAll } from "./tree.js";
import type { SortKey } from "./verbs.js";

/** Missing values sort last in both directions, so that the top row of "highest first" is a real value. */
export function bindOrder(
  keys: Node[] | undefined,
  scope: Scope,
  bindKey = (node?: Node): Expr => scope.bind(node, scope),
): SortKey[] {
  return unwrapAll(keys, "SortBy").map((key) => {
    const value = bindKey(key.node);
    noteAlphabetical(value, scope.context);
    return {
      value,
      descending: key.sortby_dir === "SORTBY_DESC",
      nullsFirst: key.sortby_nulls === "SORTBY_NULLS_FIRST",
    };
  });
}

/** Binds a count of rows, which cannot depend on any one row. */
export function bindCount(node: Node | undefined, clause: string, scope: Scope): () => number | undefined {
  const alone = { ...scope, clause, source: NO_SOURCE, aliases: [], grouping: undefined, windows: undefined };
  const { at } = convert(scope.bind(node, alone), "number");
  return () => {
    const count = at(0) as number | null;
    if (count !== null && count < 0) mistake(`${clause} cannot be negative. Use 0 or more.`);
    return count === null ? undefined : Math.round(count);
  };
}

export function bindLimit(select: SelectStmt, scope: Scope): (rows: RowList) => RowList {
  if (select.limitOption === "LIMIT_OPTION_WITH_TIES") unsupported("WITH TIES", "Filter on RANK() in a subquery.");
  const [offset, limit] = [
    bindCount(select.limitOffset, "OFFSET", scope),
    bindCount(select.limitCount, "LIMIT", scope),
  ];
  return (rows) => rows.subarray(offset()).subarray(0, limit());
}
