// A time with an offset is its clock time, except where a query measures the time that has passed.
import { InputError } from "../../errors.js";
import { readColumn } from "../columns.js";
import { call, type Expr, type Field, literal, literalValue } from "../tree.js";
import { mapParts, selectsIn } from "../walk.js";
import { settleGroups } from "./grouping.js";

/** The calls that give one of the times that they are given, or move it. */
const PASSES_ON = /^(case|coalesce|shift|min|max|least|greatest|arg_m..|any_value|last|lag|lead|\w+_value)$/;
const known = new WeakMap<Expr, Expr | undefined>();

/** These values with their times in UTC. If one of the times has no offset, the clock is all there is to go by. */
export function inUtc(values: Expr[]): Expr[] {
  const instants = values.map((value) => (/date|timestamp/.test(value.type) ? instantOf(value) : value));
  return instants.includes(undefined) ? values : (instants as Expr[]);
}

/** The arguments of a function, with times in UTC if it measures hours or less, or counts from a fixed instant. */
export function measured(name: string, args: Expr[]): Expr[] {
  const unit = String(literalValue(args[0]));
  if (/^(epoch\w*|julianday|age|date_part epoch|strftime %s)( |$)/i.test(`${name} ${unit}`)) return inUtc(args);
  if (!/^date_(diff|sub)$/.test(name) || !/^(h|mi(?!llen)|s|[mu]s|m$)/i.test(unit)) return args;
  // The boundaries between hours are those of the first time's own clock.
  const [part, from] = args as [Expr, Expr];
  const instants = inUtc(args);
  const passed = call("-", "unknown", ...instants.slice(1).reverse());
  return instants === args ? args : [part, from, call("shift", "timestamp", from, passed)];
}

function instantOf(time: Expr): Expr | undefined {
  if (!known.has(time)) known.set(time, findInstant(time));
  return known.get(time);
}

function findInstant(time: Expr): Expr | undefined {
  if (time.kind === "literal") return time.inUtc ? literal(time.inUtc, time.type) : time.value ? undefined : time;
  if (time.kind === "field") return time.source.relation.kind === "table" ? storedInstant(time) : passedOn(time);
  if (time.kind === "subquery") {
    const target = instantOf(time.select.targets[0] as Expr);
    return target && { ...time, select: { ...time.select, targets: [target] } };
  }
  if (!PASSES_ON.test(time.name) || inUtc(time.args) === time.args) return undefined;
  return mapParts(time, (part) => inUtc([part])[0] as Expr);
}

function storedInstant(time: Field): Field | undefined {
  const column = time.stored && readColumn(time.stored.table, time.stored.column).utc;
  if (column?.ambiguity) throw new InputError("ambiguous_column", column.ambiguity);
  return time.stored && column && { ...time, isUtc: true, stored: { ...time.stored, column } };
}

/** A subquery passes the instant on as one more column, unseen. */
function passedOn(time: Field): Field | undefined {
  const selects = selectsIn(time.source);
  const instants = selects.map(({ targets }) => instantOf(targets[Number(time.index)] as Expr));
  if (selects.length === 0 || instants.includes(undefined)) return undefined;
  const [count = 0] = selects.map((select, i) => {
    const alone = { ...select, targets: [instants[i] as Expr] };
    return select.targets.push(...(select.groupBy ? settleGroups(alone) : alone).targets);
  });
  return { ...time, index: count - 1 };
}
