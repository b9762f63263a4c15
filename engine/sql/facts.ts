import type { A_Expr, ColumnRef, Node, SelectStmt } from "libpg-query";
import type { Cell, Table } from "../table/types.js";
import { isAggregate } from "./calls.js";
import { named, sameName } from "./names.js";
import { bareName, findAll, functionName, isStar, lastName, literalOf, unwrap, unwrapAll } from "./tree.js";

export type Clause = "select" | "where" | "groupBy" | "having" | "orderBy";

export interface Condition {
  column: string;
  /** One of = <> < <= > >= IN, NOT IN, BETWEEN, NOT BETWEEN, LIKE, NOT LIKE, IS NULL, IS NOT NULL, with the column on the left. */
  operator: string;
  values: Cell[];
  clause: Clause;
  /** Comparisons with the same number are joined by AND. */
  conjunction: number;
  /** Whether it stands under a NOT. */
  negated: boolean;
}

/** Columns go by the table's own names. All but `orderBy` and `limit` cover the subqueries too. */
export interface QueryFacts {
  /** `*` names no column. */
  columns: Record<Clause, string[]>;
  comparisons: Condition[];
  /** `name` is in lower case; `column` is set when the argument is a column alone. */
  aggregates: { name: string; column?: string; distinct: boolean }[];
  /** Aliases and positions are followed to the columns behind them. */
  groupBy: string[];
  /** `column` is the first one that the key reads, and `aggregate` the first one that it calls. */
  orderBy: { column?: string; aggregate?: string; descending: boolean }[];
  limit?: number;
}

const CLAUSES: Record<string, Clause> = {
  targetList: "select",
  whereClause: "where",
  groupClause: "groupBy",
  havingClause: "having",
  sortClause: "orderBy",
};
const SPELLED: Record<string, string> = { "~~": "LIKE", "~~*": "LIKE", "!~~": "NOT LIKE", "!~~*": "NOT LIKE" };
const MIRRORED: Record<string, string> = { "=": "=", "<>": "<>", "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

export function factsOf(table: Table, top: SelectStmt): QueryFacts {
  const columns: QueryFacts["columns"] = { select: [], where: [], groupBy: [], having: [], orderBy: [] };
  const comparisons: Condition[] = [];
  const aliases = new Set(findAll(top, "ResTarget").map((target) => target.name?.toLowerCase()));
  let conjunctions = 0;

  const columnOf = (reference: ColumnRef | undefined): string | undefined =>
    reference && !isStar(reference) ? named(table.columns, lastName(reference.fields))[0]?.name : undefined;
  const columnIn = (node: Node | undefined): string | undefined => columnOf(unwrap(node, "ColumnRef"));
  const aggregatesIn = (root: unknown): QueryFacts["aggregates"] =>
    findAll(root, "FuncCall")
      .filter(isAggregate)
      .map((call) => ({
        name: functionName(call),
        column: columnIn(call.agg_within_group ? unwrap(call.agg_order?.[0], "SortBy")?.node : call.args?.[0]),
        distinct: Boolean(call.agg_distinct),
      }));

  function comparisonIn(node: Node): Pick<Condition, "column" | "operator" | "values"> | undefined {
    const test = unwrap(node, "NullTest");
    const { kind, name, lexpr = test?.arg, rexpr }: A_Expr = unwrap(node, "A_Expr") ?? {};
    const mirrored = literalOf(lexpr) !== undefined;
    const [column, other] = mirrored ? [columnIn(rexpr), lexpr] : [columnIn(lexpr), rexpr];
    if (column && test)
      return { column, operator: test.nulltesttype === "IS_NULL" ? "IS NULL" : "IS NOT NULL", values: [] };
    const symbol = lastName(name);
    const plain = kind === "AEXPR_OP" && MIRRORED[symbol] && (mirrored ? MIRRORED[symbol] : symbol);
    const listed = kind === "AEXPR_IN" && (symbol === "=" ? "IN" : "NOT IN");
    const operator = plain || listed || SPELLED[symbol] || (symbol.endsWith("BETWEEN") && symbol);
    const values = (unwrap(other, "List")?.items ?? [other]).map(valueIn);
    return column && operator && values.every((value) => value !== undefined)
      ? { column, operator, values }
      : undefined;
  }

  /** A literal, a cast one such as DATE '2024-01-31', or a name that is neither a column nor an alias. */
  function valueIn(node: Node | undefined): Cell | undefined {
    const name = bareName(node);
    if (name === undefined) return literalOf(unwrap(node, "TypeCast")?.arg ?? node);
    return columnIn(node) || aliases.has(name.toLowerCase()) ? undefined : name;
  }

  function visitSelect(select: SelectStmt): void {
    for (const [key, part] of Object.entries(select)) {
      if (key === "larg" || key === "rarg") visitSelect(part);
      else visit(part, CLAUSES[key] ?? "select", ++conjunctions, false);
    }
    const keys = {
      groupBy: select.groupClause ?? [],
      orderBy: findAll(select.sortClause, "SortBy").map((key) => key.node),
    };
    for (const clause of ["groupBy", "orderBy"] as const) {
      const behindAliases = new Set(keys[clause].map((node) => resolved(node, select)));
      columns[clause].push(
        ...findAll([...behindAliases], "ColumnRef").flatMap((reference) => columnOf(reference) ?? []),
      );
    }
  }

  function visit(part: unknown, clause: Clause, conjunction: number, negated: boolean): void {
    if (typeof part !== "object" || part === null) return;
    const node = part as Node;
    const [column, select, logic] = [columnIn(node), unwrap(node, "SelectStmt"), unwrap(node, "BoolExpr")?.boolop];
    if (column) columns[clause].push(column);
    for (const test of [node, ...testsOfCase(node)]) {
      const comparison = comparisonIn(test);
      if (comparison)
        comparisons.push({ ...comparison, clause, conjunction: test === node ? conjunction : ++conjunctions, negated });
    }
    if (select) visitSelect(select);
    for (const child of select ? [] : (unwrap(node, "BoolExpr")?.args ?? Object.values(node))) {
      visit(child, clause, logic === "AND_EXPR" ? conjunction : ++conjunctions, negated !== (logic === "NOT_EXPR"));
    }
  }

  visitSelect(top);
  for (const clause of Object.values(CLAUSES)) columns[clause] = [...new Set(columns[clause])];
  const orderBy = unwrapAll(top.sortClause, "SortBy").map(({ node, sortby_dir }) => {
    const key = resolved(node, top);
    return {
      column: findAll(key, "ColumnRef").map(columnOf).find(Boolean),
      aggregate: aggregatesIn(key)[0]?.name,
      descending: sortby_dir === "SORTBY_DESC",
    };
  });
  const limit = literalOf(top.limitCount);
  return {
    columns,
    comparisons,
    aggregates: aggregatesIn(top),
    groupBy: columns.groupBy,
    orderBy,
    limit: typeof limit === "number" ? limit : undefined,
  };
}

/** `CASE x WHEN 1` compares as `x = 1` does. */
function testsOfCase(node: Node): Node[] {
  const { arg: lexpr, args } = unwrap(node, "CaseExpr") ?? {};
  const name = [{ String: { sval: "=" } }];
  return unwrapAll(lexpr && args, "CaseWhen").map(({ expr }) => ({
    A_Expr: { kind: "AEXPR_OP", name, lexpr, rexpr: expr },
  }));
}

/** The expression behind an alias or a position. */
function resolved(node: Node | undefined, select: SelectStmt): Node | undefined {
  const [targets, position, name] = [unwrapAll(select.targetList, "ResTarget"), literalOf(node), bareName(node)];
  const target =
    typeof position === "number"
      ? targets[position - 1]
      : targets.find((each) => name && sameName(each.name ?? "", name));
  return target?.val ?? node;
}
