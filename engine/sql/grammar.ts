import { checkNesting } from "./limits.js";
import { lookUp, unsupported } from "./mistakes.js";
import { POSITION_KEY } from "./tree.js";

/**
 * Every kind of node that we run, with the keys that we support. Anything else is refused before a row is read, so
 * no part of a query is ever ignored. `key:Kind` marks a child that the parser does not wrap in its kind.
 */
const ACCEPTED: Record<string, string> = {
  SelectStmt: `distinctClause targetList fromClause whereClause groupClause havingClause windowClause sortClause
    limitOffset limitCount limitOption withClause:WithClause op all larg:SelectStmt rarg:SelectStmt`,
  WithClause: "ctes",
  CommonTableExpr: "ctename aliascolnames ctematerialized ctequery",
  RangeVar: "relname inh relpersistence alias:Alias",
  RangeSubselect: "subquery alias:Alias",
  Alias: "aliasname colnames",
  ResTarget: "name val",
  SortBy: "node sortby_dir sortby_nulls",
  WindowDef: "name refname partitionClause orderClause frameOptions startOffset endOffset",
  ColumnRef: "fields",
  A_Star: "",
  A_Const: "ival:Integer fval:Float sval:String boolval:Boolean isnull",
  A_Expr: "kind name lexpr rexpr",
  BoolExpr: "boolop args",
  NullTest: "arg nulltesttype",
  BooleanTest: "arg booltesttype",
  CaseExpr: "arg args defresult",
  CaseWhen: "expr result",
  CoalesceExpr: "args",
  MinMaxExpr: "op args",
  FuncCall: "funcname args agg_order agg_filter agg_within_group agg_star agg_distinct funcformat over:WindowDef",
  TypeCast: "arg typeName:TypeName",
  TypeName: "names typmods typemod",
  SubLink: "subLinkType testexpr operName subselect",
  List: "items",
  Integer: "ival",
  Float: "fval",
  String: "sval",
  Boolean: "boolval",
};

export const ONE_TABLE = "Use a subquery, or have the user add --engine duckdb or --table NAME=FILE.";
export const NO_CLOCK = "Write the date out, as in '2024-03-31', or use the latest date in the table.";
const READ_ONLY = "Only SELECT can run.";

/** What users call the kinds and keys that are refused, and what to write in their place. */
const REFUSED: Record<string, [name: string, hint?: string]> = {
  JoinExpr: ["JOIN", ONE_TABLE],
  RangeFunction: ["A function in FROM", "Write FROM data."],
  RangeTableSample: ["TABLESAMPLE", "Use LIMIT."],
  GroupingSet: ["ROLLUP, CUBE or GROUPING SETS", "Use UNION ALL to add a total."],
  GroupingFunc: ["GROUPING"],
  RowExpr: ["A list of values in brackets", "Write each column on its own, and numbers without commas."],
  CollateClause: ["COLLATE", "Use LOWER() to ignore case."],
  SQLValueFunction: ["The current date, time or user", NO_CLOCK],
  ParamRef: ["A parameter", "Write the value out."],
  A_Indirection: ["Indexing", "Use SUBSTR or SPLIT_PART."],
  NamedArgExpr: ["A named argument", "Give the arguments in order."],
  valuesLists: ["VALUES", "Use SELECT … UNION ALL SELECT …"],
  intoClause: ["SELECT INTO", READ_ONLY],
  lockingClause: ["FOR UPDATE", READ_ONLY],
  recursive: ["WITH RECURSIVE"],
  schemaname: ["A schema name", "Write FROM data."],
  catalogname: ["A schema name", "Write FROM data."],
  useOp: ["ORDER BY … USING", "Use ASC or DESC."],
};

function refuse(part: string): never {
  const words = part.replace(/Stmt$|Expr$/, "").replace(/(?<=[a-z])(?=[A-Z])|_/g, " ");
  const [name, hint] = lookUp(REFUSED, part) ?? [words.toUpperCase(), part.endsWith("Stmt") ? READ_ONLY : undefined];
  return unsupported(name, hint);
}

/** Refuses a tree that holds anything outside the grammar above, or is nested too deeply to walk. */
export function checkGrammar(node: unknown, depth = 0): void {
  if (typeof node !== "object" || node === null) return;
  if (Array.isArray(node)) for (const item of node) checkGrammar(item, depth);
  else for (const [kind, body] of Object.entries(node)) checkNode(kind, body, depth + 1);
}

function checkNode(kind: string, body: object, depth: number): void {
  checkNesting(depth);
  const accepted = (lookUp(ACCEPTED, kind) ?? refuse(kind)).split(/\s+/).map((entry) => entry.split(":"));
  for (const [key, child] of Object.entries(body)) {
    if (POSITION_KEY.test(key)) continue;
    const [, childKind] = accepted.find(([name]) => name === key) ?? refuse(key);
    checkGrammar(childKind ? { [childKind]: child } : child, depth);
  }
}
