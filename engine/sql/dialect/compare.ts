import type { Cell } from "../../table/types.js";
import { typeFlag } from "../../table/wording.js";
import { textsOf } from "../columns.js";
import { mistake, show } from "../mistakes.js";
import type { Syntax } from "../parse/syntax.js";
import { quoteName } from "../quote.js";
import { call, type Expr, literal, literalValue, storedIn, test } from "../tree.js";
import { readNumber } from "../values.js";
import { aligned, convert } from "./convert.js";
import { findName, named } from "./names.js";
import type { Scope } from "./scope.js";
import { onlyInAnotherCase, respelledKey, storedSpelling } from "./spellings.js";

/** Binds a subject and what it is compared with. There, "North" in double quotes is text unless it names something. */
export function bindOperands([first, ...others]: Syntax[], scope: Scope): [Expr, Expr, ...Expr[]] {
  const subject = scope.context.bind(first as Syntax, scope);
  const operands = others.map((syntax) => {
    const isQuoted = syntax.kind === "name" && syntax.inDoubleQuotes && syntax.path.length === 1;
    if (!isQuoted || subject.kind === "literal" || findName(syntax.path, scope))
      return scope.context.bind(syntax, scope);
    // Compared with a number, a quoted name that is not a number is probably a mistyped column, so it must fail.
    const isMistyped = /number|integer/.test(subject.type) && Number.isNaN(Number(syntax.path[0]));
    return isMistyped ? scope.context.bind(syntax, scope) : literal(syntax.path[0] ?? "");
  });
  return [subject, ...operands] as [Expr, Expr];
}

export function compare(operator: string, left: Expr, right: Expr, { context, columns }: Scope): Expr {
  const isConstant = left.kind === "literal" && right.kind === "literal" && left.type === "text";
  const [column] = isConstant ? named(columns, String(left.value)) : [];
  if (column) mistake(`Single quotes make text. For the column, write ${quoteName(column.name)}.`);
  if (/^[<>]=?$/.test(operator)) return test(operator, ...aligned([left, right]));

  const written = literalValue(right);
  // `day = '2024-03'` can only mean that month.
  if (/date|timestamp/.test(left.type) && /^\d{4}-\d\d$/.test(String(written)))
    return test(operator, call("strftime", "text", left, literal("%Y-%m")), right);
  // Models test for missing values with `x = ''` whatever the type of x.
  if (written === "") return test(operator, convert(left, "text"), right);
  const respelled = (side: Expr, other: Expr): Expr =>
    side.kind === "literal" && side.type === "text"
      ? literal(storedSpelling(String(side.value), storedIn(other), context.remarks))
      : asLabel(side, other);
  return test(operator, ...aligned([respelledKey(respelled(left, right), right, context), respelled(right, left)]));
}

/** One file may hold a key as numbers and another as text, because of a code such as A1 or a label such as 1.10. */
function asLabel(number: Expr, labels: Expr): Expr {
  const [ours, theirs] = [storedIn(number), storedIn(labels)];
  if (!theirs || labels.type !== "text" || !/number|integer/.test(number.type)) return number;
  const byNumber = new Map<Cell, string>();
  for (const label of textsOf(theirs.table, theirs.column)) {
    const value = readNumber(label);
    const twin = value === null ? undefined : byNumber.get(value);
    if (twin !== undefined && (ours || value === literalValue(number))) {
      const prefix = ours?.name === "data" ? "" : `${ours?.name}.`;
      const advice = ours
        ? `Pass ${typeFlag(prefix + ours.column.name, "text")}`
        : "Write one of them in single quotes";
      mistake(
        `In ${quoteName(theirs.column.name)}, ${show(twin)} and ${show(label)} are different labels for one number. ${advice}.`,
      );
    }
    byNumber.set(value, label);
  }
  return ours && byNumber.has(null) && byNumber.size > 1 ? convert(number, "text") : number;
}

/** IN, ANY or ALL with a subquery. */
export function quantified(name: string, subject: Expr, subquery: Expr, scope: Scope): Expr {
  if (subquery.kind !== "subquery") return test(name, subject, subquery);
  const { select } = subquery;
  const listed = select.targets[0] as Expr;
  const sides = /^(=|<>) /.test(name)
    ? [respelledKey(asLabel(subject, listed), listed, scope.context), asLabel(listed, subject)]
    : [subject, listed];
  const [value = subject, ...targets] = aligned([...sides, ...select.targets.slice(1)]);
  return test(name, value, { ...subquery, select: { ...select, targets } });
}

export function like(name: string, [subject, pattern, ...escapes]: [Expr, Expr, ...Expr[]], scope: Scope): Expr {
  const operator = name === "like" && !onlyInAnotherCase(subject, pattern, scope.context) ? name : "ilike";
  // Other engines write a space between a day and its time, where ISO has a T.
  const isTime = subject.type === "timestamp" && pattern.kind === "literal";
  const args = [subject, isTime ? literal(String(pattern.value).replace(" ", "T")) : pattern, ...escapes];
  return test(escapes.length > 0 ? `${operator}_escape` : operator, ...args.map((arg) => convert(arg, "text")));
}
