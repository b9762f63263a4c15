// Translates an ordinary query to Arquero's verbs. Arquero compiles strings into code, so all that it gets from here
// is closures and column names of our own: no text of a query ever becomes code.
import { type ColumnTable, escape as closure, desc, op, table } from "arquero";
import type { Cell } from "../../table/types.js";
import { type Cells, readColumn } from "../columns.js";
import { checkResultSize } from "../limits.js";
import type { SortKey } from "../parse/syntax.js";
import {
  type Call,
  type Expr,
  fingerprint,
  literal,
  literalValue,
  type RunOptions,
  type Select,
  when,
} from "../tree.js";
import { aggregatesIn, expressionsOf, fieldsIn, outputsOf } from "../walk.js";
import { hasOperation, operation } from "./aggregates.js";
import { compile, hasClosure, type Row } from "./closures.js";

/** Whether a query reads at most one table, and uses only what this folder translates. */
export function isOrdinary(select: Select): boolean {
  const { from, limit, offset } = select;
  const isKnown = (expr: Expr): boolean =>
    expr.kind === "call" ? (expr.isAggregate ? hasOperation : hasClosure)(expr) : expr.kind !== "subquery";
  return (
    from.length <= 1 &&
    from.every(({ relation }) => relation.kind === "table" && !relation.table.isSample) &&
    [limit, offset].every((count) => !count || count.kind === "literal") &&
    !select.qualify &&
    expressionsOf(select).every(isKnown)
  );
}

/** Runs the clauses in SQL's order. Gives the rows, and the verbs that made them. */
export function runOnArquero(select: Select, options: RunOptions): { rows: Cell[][]; verbs: string[] } {
  const { where, groupBy, having, orderBy, distinctOn, limit, offset, targets } = select;
  const chain = new Chain(select, options);
  if (where) chain.filter(where);
  if (groupBy) chain.rollup(groupBy, aggregatesIn(outputsOf(select)));
  if (having) chain.filter(having);
  if (orderBy.length > 0) chain.orderby(orderBy);
  if (distinctOn) chain.dedupe(distinctOn);
  if (limit ?? offset) chain.slice(Number(literalValue(offset) ?? 0), Number(literalValue(limit) ?? Infinity));
  return { rows: chain.select(targets), verbs: chain.verbs };
}

const describe = (expr: Expr): string => expr.text ?? ("name" in expr ? expr.name : String(literalValue(expr)));

/** A table on its way through the verbs. */
class Chain {
  /** The verbs so far, in the query's own words. */
  readonly verbs: string[] = [];
  private table: ColumnTable;
  /** For each expression that the table holds as a column, by its fingerprint: that column's name. */
  private names = new Map<string, string>();
  private columnsMade = 0;

  /** Starts with the columns that the query reads. A SELECT without FROM has one row. */
  constructor(
    select: Select,
    private readonly options: RunOptions,
  ) {
    const relation = select.from[0]?.relation;
    const stored = relation?.kind === "table" ? relation.table : undefined;
    const rowid = { length: stored?.data.totalRows() ?? 1, at: (row: number) => row + 1 };
    const columns: Record<string, Pick<Cells, "length" | "at">> = { rowid };
    for (const field of fieldsIn(expressionsOf(select))) {
      const name = field.stored ? `c${field.index}` : "rowid";
      if (field.stored) columns[name] = readColumn(field.stored.table, field.stored.column).cells;
      this.names.set(fingerprint(field), name);
    }
    this.table = table(columns);
    if (!stored || !options.dropsDuplicates(stored) || stored.duplicates.rows.length === 0) return;
    const duplicates = new Set(stored.duplicates.rows);
    this.apply(
      "filter",
      ["the row is no duplicate"],
      this.table.filter(closure((row: Row) => !duplicates.has(Number(row.rowid) - 1))),
    );
  }

  /** A condition that is NULL keeps no row. */
  filter(condition: Expr): void {
    const holds = compile(condition, this.names, this.options);
    this.apply("filter", [describe(condition)], this.table.filter(closure(holds)));
  }

  /** One row for each group, in the order of their first rows. */
  rollup(keys: Expr[], aggregates: Call[]): void {
    const calls = [...new Map(aggregates.map((call) => [fingerprint(call), call])).values()];
    const keyColumns = this.derive(keys);
    const operations = [
      ...keyColumns.map((name) => op.any(name)),
      ...calls.map((call) => operation(call, this.derive(inputOf(call))[0])),
    ];
    if (keys.length > 0) this.apply("groupby", keys.map(describe), this.grouped(keyColumns));
    const outputs = Object.fromEntries(operations.map((each, i) => [`g${i}`, each]));
    const shown = calls.map((call) => call.text ?? `${call.name}(${call.args.map(describe)})`);
    this.apply("rollup", shown, this.table.rollup({ rows: op.count(), ...outputs }));
    this.names = new Map([...keys, ...calls].map((expr, i) => [fingerprint(expr), `g${i}`]));
  }

  /** Rows that tie keep their order. Missing values come last, unless the query asks otherwise. */
  orderby(keys: SortKey<Expr>[]): void {
    const order = keys.flatMap(({ value, descending = false, nullsFirst = false }) => {
      const [name = ""] = this.derive([value]);
      // Arquero takes a missing value for the least.
      const byNull = nullsFirst === descending ? [closure((row: Row) => (row[name] == null) !== nullsFirst)] : [];
      const hasNulls = byNull.length > 0 && (this.table.array(name) as Cell[]).some((cell) => cell == null);
      return [...(hasNulls ? byNull : []), descending ? desc(name) : name];
    });
    const shown = keys.map(({ value, descending }) => (descending ? `desc(${describe(value)})` : describe(value)));
    this.apply("orderby", shown, this.table.orderby(order));
  }

  /** Keeps the first row with each combination of values. */
  dedupe(keys: Expr[]): void {
    const names = this.derive(keys);
    this.table = this.table.reify().unorder();
    this.apply("dedupe", keys.map(describe), this.table.reify([...this.grouped(names).groups().rows]));
  }

  slice(start: number, length: number): void {
    this.apply("slice", [start, start + length].map(String), this.table.slice(start, start + length).unorder());
  }

  select(targets: Expr[]): Cell[][] {
    checkResultSize(this.table.numRows(), targets.length);
    const names = this.derive(targets);
    this.apply("select", targets.map(describe), this.table.select(names));
    const columns = names.map((name) => this.table.array(name) as Cell[]);
    return (columns[0] ?? []).map((_, row) => columns.map((cells) => cells[row] ?? null));
  }

  /** Makes each expression a column, if it is not one yet, and gives the columns' names. */
  private derive(exprs: Expr[]): string[] {
    return exprs.map((expr) => {
      const known = this.names.get(fingerprint(expr));
      if (known) return known;
      const [name, compute] = [`d${this.columnsMade++}`, compile(expr, this.names, this.options)];
      this.apply("derive", [describe(expr)], this.table.derive({ [name]: closure(compute) }));
      this.names.set(fingerprint(expr), name);
      return name;
    });
  }

  /** Arquero joins a group's keys into one text, in which cells could forge each other's keys. It gets a number instead. */
  private grouped(names: string[]): ColumnTable {
    const numbers = names.map((name) => numbering((row) => row[name]));
    const rows = this.table.totalRows();
    const combined = numbers.reduce((first, second) => numbering((row) => first(row) * rows + second(row)));
    return this.table.groupby({ group: closure(combined) });
  }

  private apply(verb: string, args: string[], result: ColumnTable): void {
    this.verbs.push(`${verb}(${args.join(", ")})`);
    this.table = result;
  }
}

/** What an aggregate reads: its argument, or NULL in the rows that its FILTER rejects. */
function inputOf({ args, filter }: Call): Expr[] {
  const [value = literal(1)] = args;
  return filter ? [{ ...when(filter, value), text: `${describe(value)} where ${describe(filter)}` }] : args;
}

/** Numbers the different values in the order in which they come. */
function numbering(read: (row: Row) => unknown): (row: Row) => number {
  const numbers = new Map<unknown, number>();
  return (row) => {
    const value = read(row);
    return numbers.get(value) ?? numbers.set(value, numbers.size).size - 1;
  };
}
