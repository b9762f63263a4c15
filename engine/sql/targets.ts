import type { Node, SelectStmt } from "libpg-query";
import { mistake } from "./mistakes.js";
import { fieldOf, readField, sameName, unknownTable } from "./names.js";
import type { Field, QueryContext, RowSource, Scope } from "./plan.js";
import { bareName, isStar, lastName, literalOf, namesOf, unwrap, unwrapAll } from "./tree.js";

/** One column of a SELECT list. */
export interface Target {
  name: string;
  node: Node;
  aliased?: boolean;
  /** Set when it came from `*`. */
  field?: Field;
}

/** The SELECT list with `*` written out. A column without an alias is named as the query wrote it. */
export function targetsOf(select: SelectStmt, source: RowSource, { parsed, budget }: QueryContext): Target[] {
  const targets = unwrapAll(select.targetList, "ResTarget").flatMap(({ name, val, location }): Target[] => {
    const [node, reference] = [val as Node, unwrap(val, "ColumnRef")];
    if (name !== undefined) return [{ name, node, aliased: true }];
    if (!reference) return [{ name: parsed.text(location), node }];
    const written = namesOf(reference.fields).join(".");
    if (!isStar(reference)) return [{ name: fieldOf(reference, source)?.name ?? lastName(reference.fields), node }];
    if (written && !sameName(written, source.name)) unknownTable(written, [source.name]);
    return source.fields.map((field) => {
      budget.addOperations(1);
      return { name: field.name, field, node: { ColumnRef: { fields: [{ String: { sval: field.name } }] } } };
    });
  });
  return targets.length > 0 ? targets : mistake("Nothing is selected. Write SELECT … FROM data.");
}

export function bindTarget({ name, node, field }: Target, scope: Scope): Field {
  const { type, at, column } = field ? readField(field, scope) : scope.bind(node, scope);
  return { name, type, at, column };
}

/** The column of the SELECT list that `ORDER BY 2` or `ORDER BY total` points to. */
export function pickTarget(node: Node | undefined, targets: Target[], clause: string): Target | undefined {
  const written = literalOf(node);
  if (typeof written === "number") {
    return (
      targets[written - 1] ??
      mistake(`${clause} ${written} points to no column: the query selects ${targets.length}. Name the column.`)
    );
  }
  if (typeof written === "string") mistake(`${clause} needs a column, without single quotes.`);
  const name = bareName(node);
  return name === undefined ? undefined : targets.find((target) => target.aliased && sameName(target.name, name));
}
