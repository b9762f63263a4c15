// Lists the comparisons in a query's filters, for the lab on impossible filters.
import { parse } from "../../dist/engine/sql/parse/select.js";
import type { SelectSyntax, Syntax } from "../../dist/engine/sql/parse/syntax.js";
import { Tokens } from "../../dist/engine/sql/parse/tokens.js";
import type { Cell } from "../../dist/index.js";

export interface Condition {
  column: string;
  /** Such as =, <, IN or LIKE. */
  operator: string;
  values: Cell[];
  /** Conditions with the same number are joined by AND. */
  conjunction: number;
  /** Whether it stands under a NOT. */
  negated: boolean;
}

/** Each comparison of a column with values, in the WHERE of a query or of its subqueries. */
export function conditionsIn(sql: string): Condition[] {
  let conjunctions = 0;

  function inSelect({ where, targets }: SelectSyntax): Condition[] {
    const selected = targets.flatMap((target) => ("value" in target ? [target.value] : []));
    return [...selected, ...(where ? [where] : [])].flatMap((part) => inPart(part, ++conjunctions, false));
  }

  function inPart(part: Syntax, conjunction: number, negated: boolean): Condition[] {
    if (part.kind === "subquery") return inSelect(part.select);
    if (part.kind !== "call") return [];
    const [subject, ...others] = part.args;
    const values = others.flatMap((other) => (other.kind === "literal" ? [other.value] : []));
    if (/^([<>=]+|in|i?like)$/.test(part.name) && subject?.kind === "name" && values.length === others.length)
      return [{ column: subject.path.join("."), operator: part.name.toUpperCase(), values, conjunction, negated }];
    return part.args.flatMap((arg) =>
      inPart(arg, part.name === "and" ? conjunction : ++conjunctions, negated !== (part.name === "not")),
    );
  }

  return inSelect(parse(new Tokens(sql, [])));
}
