import type { Alias, Node } from "libpg-query";
import { ONE_TABLE } from "./grammar.js";
import { mistake, unsupported } from "./mistakes.js";
import { unknownTable } from "./names.js";
import type { Field, Plan, QueryContext, Result, RowSource, Surroundings } from "./plan.js";
import { namesOf, unwrap } from "./tree.js";

const MORE_TABLES = " The user can add tables with --table NAME=FILE.";

/** A SELECT without FROM has one row, of no columns. */
export const NO_SOURCE: RowSource = { name: "", fields: [], open: () => 1, record: () => undefined };

export function bindSource(from: Node[] | undefined, around: Surroundings): RowSource {
  const [node, ...others] = from ?? [];
  if (others.length > 0) unsupported("A second table in FROM", ONE_TABLE);
  const subquery = unwrap(node, "RangeSubselect");
  if (subquery) return aliased(planSource("", around.plan(subquery.subquery, around)), subquery.alias);
  const reference = unwrap(node, "RangeVar");
  if (!reference) return NO_SOURCE;
  const name = reference.relname?.toLowerCase() ?? "";
  const plan = around.named.get(name);
  if (!plan && name !== "data") unknownTable(name, ["data", ...around.named.keys()], MORE_TABLES);
  return aliased(plan ? planSource(name, plan) : tableSource(around.context), reference.alias);
}

function tableSource({ table }: QueryContext): RowSource {
  const fields = table.columns.map((column): Field => {
    const cells = table.data.column(column.key);
    return { name: column.name, type: column.type, column, at: (row) => cells?.at(row) ?? null };
  });

  return { name: "data", fields, open: () => table.data.totalRows(), record: (row) => row, isTable: true };
}

export function planSource(name: string, plan: Plan): RowSource {
  let result: Result = { rows: [], records: [] };
  return {
    name,
    fields: plan.fields.map((field, i) => ({ ...field, at: (row) => result.rows[row]?.[i] ?? null })),
    open() {
      result = plan.run();
      return result.rows.length;
    },
    record: (row) => result.records[row],
  };
}

function aliased(source: RowSource, alias: Alias | undefined): RowSource {
  return { ...source, name: alias?.aliasname ?? source.name, fields: renamed(source.fields, alias?.colnames) };
}

/** Applies the list of names in `AS t(a, b)`. */
export function renamed<T extends Omit<Field, "at">>(fields: T[], list: Node[] | undefined): T[] {
  const names = namesOf(list);
  if (names.length > fields.length) mistake(`${names.length} names are given to ${fields.length} columns. Give fewer.`);
  return fields.map((field, i) => ({ ...field, name: names[i] ?? field.name }));
}
