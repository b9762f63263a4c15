// Translates an ordinary query to Arquero's verbs. Arquero compiles strings into code, so all that it gets from here
// is closures and column names of our own: no text of a query ever becomes code.
import { type ColumnTable, escape as closure, desc, op, table } from "arquero";
import type { Cell, Column } from "../../table/types.js";
import { readColumn } from "../columns.js";
import { checkResultSize } from "../limits.js";
import type { SortKey } from "../parse/syntax.js";
import {
  argumentsOf,
  type Call,
  type Expr,
  fingerprint,
  literal,
  literalValue,
  type RunOptions,
  type Select,
  storedIn,
  test,
  when,
} from "../tree.js";
import { aggregatesIn, expressionsOf, outputsOf } from "../walk.js";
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

/** Runs the clauses in SQL's order. Gives the result's rows, and the verbs that made them. */
export function runOnArquero(select: Select, options: RunOptions): { rows: Cell[][]; verbs: string[] } {
  const { from, where, groupBy, having, orderBy, distinctOn, limit, offset, targets } = select;
  const stored = from[0]?.relation.kind === "table" ? from[0].relation.table : undefined;
  // A SELECT without FROM has one row.
  const chain = new Chain(stored?.data.totalRows() ?? 1, options);
  if (where) chain.where(where);
  if (stored && options.dropsDuplicates(stored)) chain.drop(stored.duplicates.rows);
  if (groupBy) chain.rollup(groupBy, aggregatesIn(outputsOf(select)));
  if (having) chain.filter(having);
  const start = Number(literalValue(offset) ?? 0);
  const end = start + Number(literalValue(limit) ?? Infinity);
  if (orderBy[0] && !distinctOn) chain.keepContenders(orderBy[0], end);
  if (orderBy.length > 0) chain.orderby(orderBy);
  if (distinctOn) chain.dedupe(distinctOn);
  if (limit ?? offset) chain.slice(start, end);
  return { rows: chain.select(targets), verbs: chain.verbs };
}

const selections = new WeakMap<Expr | Column, ColumnTable>();

const describe = (expr: Expr): string => expr.text ?? ("name" in expr ? expr.name : String(literalValue(expr)));

/** A table on its way through the verbs. It starts as row numbers alone, and gains a column when a verb needs it. */
class Chain {
  /** The verbs so far, in the query's own words. */
  readonly verbs: string[] = [];
  private table: ColumnTable;
  /** For each expression that the table holds as a column, by its fingerprint: that column's name. */
  private names = new Map<string, string>();

  /** The column 0, 1, 2, …, which takes no memory. */
  private readonly rowNumbers: object;

  constructor(
    length: number,
    private readonly options: RunOptions,
  ) {
    this.rowNumbers = { length, at: (row: number) => row };
    this.table = table({ row: this.rowNumbers });
  }

  /** A condition that is NULL keeps no row. */
  filter(condition: Expr): void {
    const holds = compile(condition, this.names, this.options);
    this.apply("filter", [describe(condition)], this.table.filter(closure(holds)));
  }

  /** The first filter. Its rows are kept, as the notes ask for them again, and for those that lack a column's value. */
  where(condition: Expr): void {
    const parts = argumentsOf(condition, "and");
    const lacking = storedIn(argumentsOf(parts[0], "is null")[0])?.column;
    const [first = condition, ...others] = lacking ? parts : [];
    const known = selections.get(lacking ?? first);
    if (known) this.apply("filter", [describe(first)], known);
    else this.filter(first);
    selections.set(lacking ?? first, this.table);
    for (const other of others) this.filter(other);
  }

  drop(duplicates: number[]): void {
    if (duplicates.length === 0) return;
    const isDropped = new Uint8Array(this.table.totalRows());
    for (const row of duplicates) isDropped[row] = 1;
    this.apply("filter", ["not a duplicate"], this.table.filter(closure(({ row }: Row) => !isDropped[row])));
  }

  /** One row for each group, in the order of their first rows. */
  rollup(keys: Expr[], aggregates: Call[]): void {
    const calls = [...new Map(aggregates.map((call) => [fingerprint(call), call])).values()];
    if (keys.length > 0) this.apply("groupby", keys.map(describe), this.grouped(keys));
    const operations = calls.map((call) => operation(call, this.derive(inputOf(call))[0]));
    const outputs = Object.fromEntries(operations.map((each, i) => [`result${i}`, each]));
    // Each group keeps the number of its first row, from which its keys are read.
    const row = keys.length > 0 ? this.table.groups().rows : [0];
    const results = this.table.rollup(calls.length > 0 ? outputs : { rows: op.count() }).slice(0, row.length);
    const shown = calls.map((call) => call.text ?? `${call.name}(${call.args.map(describe)})`);
    this.apply("rollup", shown, table({ ...results.data(), row }));
    this.names = new Map(calls.map((call, i) => [fingerprint(call), `result${i}`]));
  }

  /** Only for speed: before a sort by a number, drops the rows that cannot be among the first few. */
  keepContenders({ value, descending, nullsFirst }: SortKey<Expr>, places: number): void {
    if (!/number|integer/.test(value.type) || nullsFirst || places >= this.table.numRows()) return;
    const [name = ""] = this.derive([value]);
    const rank = (cell: Cell | undefined): number => (cell == null ? Infinity : descending ? -cell : Number(cell));
    const worst = new Float64Array(this.cellsOf(name).map(rank)).sort()[places] as number;
    this.table = this.table.filter(closure((row: Row) => rank(row[name]) <= worst));
  }

  /** Rows that tie keep their order. Missing values come last, unless the query asks otherwise. */
  orderby(keys: SortKey<Expr>[]): void {
    const order = keys.flatMap(({ value, descending = false, nullsFirst = false }) => {
      const [name = ""] = this.derive([value]);
      const byValue = descending ? desc(name) : name;
      // Arquero takes a missing value for the least.
      if (nullsFirst !== descending || !this.cellsOf(name).includes(null)) return [byValue];
      const [isNull = ""] = this.derive([{ ...test("is null", value), text: `${describe(value)} IS NULL` }]);
      return [descending ? desc(isNull) : isNull, byValue];
    });
    const shown = keys.map(({ value, descending }) => (descending ? `desc(${describe(value)})` : describe(value)));
    this.apply("orderby", shown, this.table.orderby(order));
  }

  /** Keeps the first row with each combination of values. */
  dedupe(keys: Expr[]): void {
    if (this.table.isOrdered()) this.table = this.table.reify().unorder();
    this.apply("dedupe", keys.map(describe), this.table.reify([...this.grouped(keys).groups().rows]));
  }

  slice(start: number, end: number): void {
    this.apply("slice", [start, end].map(String), this.table.slice(start, end).unorder());
  }

  select(targets: Expr[]): Cell[][] {
    checkResultSize(this.table.numRows(), targets.length);
    const names = this.derive(targets);
    this.apply("select", targets.map(describe), this.table.select(names));
    const columns = names.map((name) => this.cellsOf(name));
    return (columns[0] ?? []).map((_, row) => columns.map((cells) => cells[row] as Cell));
  }

  /** Makes each expression a column, if it is not one yet, and gives the columns' names. */
  private derive(exprs: Expr[]): string[] {
    return exprs.map((expr) => {
      const known = this.names.get(fingerprint(expr));
      if (known) return known;
      const name = `column${this.names.size}`;
      const stored = storedIn(expr);
      if (stored && this.table.column("row") === this.rowNumbers) {
        // While the rows are still the table's own, its column needs no copying.
        const { cells } = readColumn(stored.table, stored.column);
        this.table = this.table.create({ data: { ...this.table.data(), [name]: cells as Cell[] } });
      } else {
        this.table = this.table.derive({ [name]: closure(compile(expr, this.names, this.options)) });
        if (expr.kind !== "field") this.verbs.push(`derive(${describe(expr)})`);
      }
      this.names.set(fingerprint(expr), name);
      return name;
    });
  }

  /** Arquero joins a group's keys into one text, in which cells could forge each other's keys. It gets a number instead. */
  private grouped(keys: Expr[]): ColumnTable {
    const numbers = keys.map((key) => numbering(compile(key, this.names, this.options)));
    const rows = this.table.totalRows();
    const combined = numbers.reduce((first, second) => numbering((row) => first(row) * rows + second(row)));
    return this.table.groupby({ group: closure(combined) });
  }

  private cellsOf(name: string): Cell[] {
    const cells = this.table.array(name) as (Cell | undefined)[];
    // Arquero gives undefined for the MIN of nothing.
    return (cells.includes(undefined) ? cells.map((cell) => cell ?? null) : cells) as Cell[];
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
