// Writes a query's tree as DuckDB's SQL. Every source has the columns c0, c1, … and `position`, so no name of the user's is in it.
import type { Table } from "../../table/types.js";
import { checkLimit } from "../limits.js";
import { lookUp } from "../mistakes.js";
import type { SortKey } from "../parse/syntax.js";
import { quoteValue } from "../quote.js";
import {
  type Call,
  type Expr,
  fingerprint,
  literalValue,
  type Relation,
  type Select,
  type Type,
  when,
} from "../tree.js";
import { expressionsOf, standsAlone } from "../walk.js";
import { orNull, TEMPLATES } from "./macros.js";

export const SQL_TYPES: Partial<Record<Type, string>> = {
  integer: "BIGINT",
  number: "DOUBLE",
  text: "VARCHAR",
  date: "DATE",
  timestamp: "TIMESTAMP",
  boolean: "BOOLEAN",
};

const OPERATOR = /^([-+*/%^<>=|]+( any| all)?|and|or|i?like|is distinct from)$/;

export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

const clause = (keyword: string, parts: (string | undefined)[] = []): string =>
  parts[0] === undefined ? "" : ` ${keyword} ${parts.join(", ")}`;

/** DuckDB numbers rows in the order in which a subquery gives them. */
const numbered = (from: string): string => `(SELECT *, row_number() OVER () AS position FROM ${from})`;

export class Printer {
  /** The query's `fail` calls, by the number that their errors carry. */
  readonly checks: Call[] = [];
  /** Subqueries of FROM that go in a WITH, so that one which is read twice is computed once. */
  private readonly shared = new Map<Select, { name: string; sql: string }>();

  constructor(
    private readonly tableSql: (table: Table) => string,
    private readonly watchesDivision: boolean,
  ) {}

  query(select: Select): string {
    const sql = this.select(select);
    const named = [...this.shared.values()].map(({ name, sql }) => `${name} AS (${sql})`);
    return `${clause("WITH", named)} ${sql}`;
  }

  private select(select: Select): string {
    const { from, where, groupBy, having, qualify, distinctOn, orderBy, fileOrder, limit, offset } = select;
    const targets = select.targets.map(this.expr);
    const all = (...exprs: (Expr | undefined)[]): string[] => exprs.flatMap((expr) => (expr ? this.expr(expr) : []));
    // A key that is also selected goes by its place, so that DuckDB computes it once.
    const key = (expr: Expr): string => {
      const sql = this.key(expr);
      return String(targets.indexOf(sql) + 1 || sql);
    };
    const sources = from.map(
      ({ id, relation, join = "", on }) => `${join} ${this.relation(relation)} AS t${id}${clause("ON", all(on))}`,
    );
    const order = isScan(select) ? [] : [...orderBy, ...fileOrder.map((value) => ({ value }))];
    return [
      `SELECT${distinctOn ? ` DISTINCT ON (${distinctOn.map(key)})` : ""} ${targets.map((sql, i) => `${sql} AS c${i}`)}`,
      from.length > 0 ? ` FROM ${sources.join(" ")}` : "",
      clause("WHERE", all(where)),
      groupBy ? ` GROUP BY ${groupBy.map(this.key).join() || "()"}` : "",
      clause("HAVING", all(having)),
      clause("QUALIFY", all(qualify)),
      this.order(order, key),
      clause("LIMIT", all(limit)),
      clause("OFFSET", all(offset)),
    ].join("");
  }

  private relation(relation: Relation): string {
    if (relation.kind === "table") return this.tableSql(relation.table);
    if (relation.kind === "function") return numbered(`${this.call(relation.call)} AS f(c0)`);
    if (relation.kind === "select") {
      const sql = this.select(relation.select);
      if (!standsAlone(relation.select)) return numbered(`(${sql})`);
      const named = this.shared.get(relation.select) ?? { name: `w${this.shared.size}`, sql: numbered(`(${sql})`) };
      this.shared.set(relation.select, named);
      return named.name;
    }
    // A set operation loses the order of its rows, so it is looked up by where each row first came.
    const [left, right] = [`(${this.select(relation.left)})`, `(${this.select(relation.right)})`];
    const sides = `SELECT *, 1 AS side FROM ${numbered(left)} UNION ALL SELECT *, 2 FROM ${numbered(right)}`;
    const all = numbered(`(SELECT * EXCLUDE (position, side) FROM (${sides}) ORDER BY side, position)`);
    if (relation.operator === "union all") return all;
    const firsts = `(SELECT * EXCLUDE (position), min(position) AS position FROM ${all} GROUP BY ALL)`;
    if (relation.operator === "union") return firsts;
    const isSame = relation.left.targets.map((_, i) => `a.c${i} IS NOT DISTINCT FROM b.c${i}`).join(" AND ");
    return `(SELECT a.*, position FROM (${left} ${relation.operator} ${right}) a JOIN ${firsts} b ON ${isSame})`;
  }

  /** In GROUP BY and ORDER BY, a bare literal would be taken for a column's place. */
  private readonly key = (expr: Expr): string =>
    expr.kind === "literal" ? `coalesce(${this.expr(expr)})` : this.expr(expr);

  private order(keys: SortKey<Expr>[] = [], key = this.expr): string {
    const direction = ({ descending, nullsFirst }: SortKey<Expr>): string =>
      `${descending ? "DESC" : "ASC"} NULLS ${nullsFirst ? "FIRST" : "LAST"}`;
    const sorted = keys.map((each) => `${key(each.value)} ${direction(each)}`);
    return clause("ORDER BY", sorted);
  }

  private readonly expr = (expr: Expr): string => {
    if (expr.kind === "call") return this.call(expr);
    if (expr.kind === "subquery") return `(${this.select(expr.select)})`;
    if (expr.kind === "field")
      return `t${expr.source.id}.${expr.index === "position" ? "position" : `c${expr.index}${expr.isUtc ? "_utc" : ""}`}`;
    const { value, type } = expr;
    if (value === null) return `NULL${type === "null" ? "" : `::${SQL_TYPES[type]}`}`;
    if (/number|date|timestamp/.test(type)) return `(${quoteValue(String(value))}::${SQL_TYPES[type]})`;
    return Number(value) < 0 && type === "integer" ? `(${value})` : quoteValue(value);
  };

  private call(call: Call): string {
    const { name, type, filter } = call;
    // DuckDB computes an argument even in the rows that FILTER rejects, where it may fail.
    const args = call.args.map((arg) => this.expr(filter && arg.kind === "call" ? when(filter, arg) : arg));
    // SUM and AVG write their argument out more than once.
    for (const arg of args) checkLimit("text", arg.length);
    const template = lookUp(TEMPLATES, `${name} ${type}`) ?? lookUp(TEMPLATES, name);
    if (template) return template(...args);
    if (name === "/" && type === "number") return `quotient(${args}, ${this.watchesDivision})`;
    if (OPERATOR.test(name)) return `(${args.join(` ${name} `)})`;
    if (name === "as_text") return asText(args.join(), call.args[0]?.type);
    if (name.endsWith("cast") && args.length > 1)
      return `${name}(${args[0]} AS ${SQL_TYPES[type] ?? identifier(String(literalValue(call.args[1])))})`;
    if (name === "fail") {
      const known = this.checks.findIndex((check) => fingerprint(check) === fingerprint(call));
      return `(fail(${known < 0 ? this.checks.push(call) - 1 : known}, ${args})::${SQL_TYPES[type]})`;
    }
    if (/^(coalesce|rollup|cube|grouping)$/.test(name)) return `${name}(${args})`;

    const applied = (callee: string, given = args): string => this.applied(callee, given, call);
    if (type !== "number") return applied(name);
    if (/^(sqrt|ln|log\d*|power)$/.test(name)) return orNull(name, args);
    const value = `${args[0]}::DOUBLE`;
    const sum = `tidy(${applied("fsum", [value])}, ${applied("sum", [`abs(${value})`])})`;
    if (name === "sum") return sum;
    if (name === "avg") return `quotient(${sum}, ${applied("count")}, false)`;
    // On DECIMAL, DuckDB would cut a median to the column's own decimals.
    if (/^(median|quantile_cont)$/.test(name)) return `times(${applied(name, [value, ...args.slice(1)])}, 1)`;
    // The results of the rest may be NaN, which DuckDB takes for the largest number.
    return `finite(${applied(name)})`;
  }

  private applied(name: string, args: string[], { distinct, orderBy, ignoreNulls, filter, over }: Call): string {
    const inside = `${distinct ? "DISTINCT " : ""}${args}${this.order(orderBy)}${ignoreNulls ? " IGNORE NULLS" : ""}`;
    const window =
      over && `${clause("PARTITION BY", over.partitionBy.map(this.expr))}${this.order(over.orderBy)} ${over.frame}`;
    return `${identifier(name)}(${inside})${filter ? ` FILTER (WHERE ${this.expr(filter)})` : ""}${over ? ` OVER (${window})` : ""}`;
  }
}

/** A plain scan is in the file's order already, and sorting it would read the whole file. */
function isScan(select: Select): boolean {
  const { from, groupBy, distinctOn, orderBy } = select;
  const reorders = (expr: Expr): boolean => expr.kind === "subquery" || (expr.kind === "call" && Boolean(expr.over));
  const isOneTable = from.length === 1 && from[0]?.relation.kind === "table";
  return isOneTable && !groupBy && !distinctOn && orderBy.length === 0 && !expressionsOf(select).some(reorders);
}

/** A value as text is what a result would show for it. */
function asText(value: string, type: Type | undefined): string {
  if (type === "number") return `regexp_replace(${value}::DOUBLE::VARCHAR, '\\.0$', '')`;
  return type === "timestamp" ? `replace(${value}::VARCHAR, ' ', 'T')` : `(${value}::VARCHAR)`;
}
