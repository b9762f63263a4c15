// A join can repeat a row, or lose it, and the total still looks like a total.
import type { Note } from "../../table/types.js";
import { counted } from "../../text.js";
import { clip } from "../mistakes.js";
import { quoteName, quoteValue } from "../quote.js";
import {
  allOf,
  argumentsOf,
  type Call,
  countDistinct,
  countOf,
  type Expr,
  type Field,
  fingerprint,
  isPresent,
  literal,
  positionIn,
  type Select,
  type Source,
  storedIn,
  test,
} from "../tree.js";
import { aggregatesIn, callsIn, fieldsIn, outputsOf, within } from "../walk.js";
import { type Evidence, groupProbe, probe, rowsText } from "./evidence.js";

/** The aggregates that a repeated row cannot change. */
const IGNORES_REPEATS = /^(min|max|arg_m..|any_value|last|bool_\w+)$/;

export async function joinNotes(evidence: Evidence): Promise<Note[]> {
  const remarks: (Note | undefined)[] = [];
  for (const select of evidence.separable) {
    const figures = aggregatesIn(outputsOf(select)).filter(({ isImplied, over }) => !isImplied && !over);
    for (const figure of figures) remarks.push(await repeated(figure, select, evidence));
    const measured = sourcesOf(...figures.flatMap(({ args }) => args));
    for (const [i, first] of select.from.entries())
      for (const second of select.from.slice(i + 1))
        remarks.push(await unmatched([first, second], measured, select, evidence));
  }
  return remarks.filter((remark) => remark !== undefined);
}

function sourcesOf(...exprs: Expr[]): Source[] {
  return [...new Set(fieldsIn(within(...exprs)).map(({ source }) => source))];
}

function conjuncts(condition: Expr | undefined): Expr[] {
  const parts = argumentsOf(condition, "and");
  return parts.length > 0 ? parts.flatMap(conjuncts) : condition ? [condition] : [];
}

const nameOf = ({ relation }: Source): string => (relation.kind === "table" ? relation.name : "the subquery");

/**
 * The one source that some values come from, if a join may repeat its rows. It is followed into subqueries that pass
 * single rows on: in the `from` that is returned, these also pass on its `position`.
 */
function joinedOrigin(
  values: Expr[],
  { from }: Select,
): { source: Source; position: Field; from: Source[] } | undefined {
  const [source, ...others] = sourcesOf(...values);
  if (!source || others.length > 0) return undefined;
  const own = from.length > 1 ? { source, position: positionIn(source), from } : undefined;
  const inner = source.relation.kind === "select" ? source.relation.select : undefined;
  if (!inner || inner.groupBy || inner.distinctOn) return own;
  const passed = fieldsIn(within(...values)).map(({ index }) => inner.targets[Number(index)] as Expr);
  const origin = callsIn(within(...passed)).some(({ over }) => over) ? undefined : joinedOrigin(passed, inner);
  if (!origin) return own;
  const select = { ...inner, from: origin.from, targets: [...inner.targets, origin.position] };
  return {
    source: origin.source,
    position: { ...positionIn(source), index: inner.targets.length },
    from: from.map((each) => (each.id === source.id ? { ...each, relation: { kind: "select", select } } : each)),
  };
}

/** A test, or a CASE that gives only constants, counts the joined rows as COUNT(*) does. */
function isTally(value: Expr): boolean {
  const parts = argumentsOf(value, "case");
  if (parts.length > 0) return parts.every((part) => part.kind === "literal" || part.type === "boolean");
  const [converted = value] = argumentsOf(value, "as_integer");
  return converted.kind === "call" && converted.type === "boolean";
}

/** So does a COUNT of the group's own key, or of what a join looks up. A table's first column names its rows. */
function countsMatches(figure: Call, source: Source, { groupBy = [] }: Select): boolean {
  const [value] = argumentsOf(figure, "count");
  const stored = storedIn(value);
  const isLookedUp = source.join !== undefined && stored?.column !== stored?.table.columns[0];
  return value !== undefined && (isLookedUp || groupBy.map(fingerprint).includes(fingerprint(value)));
}

/** A figure of one source alone, in which some row of that source counts twice. */
async function repeated(figure: Call, select: Select, evidence: Evidence): Promise<Note | undefined> {
  const origin = joinedOrigin(figure.args, select);
  if (!origin || figure.distinct || IGNORES_REPEATS.test(figure.name) || figure.args.every(isTally)) return undefined;
  const { source, position } = origin;
  if (countsMatches(figure, source, select)) return undefined;
  const where = allOf(select.where, figure.filter, ...figure.args.map(isPresent));
  const hasRepeats = test(">", countOf(position), countDistinct(position));
  if (!(await evidence.finds(groupProbe({ ...select, from: origin.from, where }, hasRepeats)))) return undefined;
  const problem = `${figure.text} counts some rows of ${nameOf(source)} more than once, because each matches several rows in the join.`;
  return {
    kind: "repeated_by_join",
    text: `${problem} To count each once, filter with IN (SELECT …) in place of the join, or aggregate before it.`,
  };
}

/** The records that an inner join of two tables drops, on the side that the query measures or else the side that refers to the other. */
async function unmatched(
  pair: [Source, Source],
  measured: Source[],
  select: Select,
  evidence: Evidence,
): Promise<Note | undefined> {
  const isInner = ({ join = "" }: Source): boolean => !/left|right|full/.test(join);
  const conditions = [...select.from.filter(isInner).map(({ on }) => on), select.where].flatMap(conjuncts);
  const linksPair = (sides: Expr[]): boolean =>
    pair.every((source) => sides.some((side) => `${sourcesOf(side).map(({ id }) => id)}` === `${source.id}`));
  const links = conditions.filter((condition) => linksPair(argumentsOf(condition, "=")));
  // A join to a subquery, or of a table to itself, is meant to filter.
  const filters = (source: Source): boolean => source.relation.kind !== "table" && !measured.includes(source);
  if (links.length === 0 || pair.some(filters) || nameOf(pair[0]) === nameOf(pair[1])) return undefined;

  const keyOf = (source: Source) => fieldsIn(within(...links)).find((field) => field.source === source);
  const repeats = (source: Source): boolean => {
    const stored = storedIn(keyOf(source));
    return stored !== undefined && stored.column.distinct < stored.table.rows - stored.column.missing;
  };
  const candidates = pair.filter((source) => measured.includes(source));
  const side = (candidates.length === 1 ? candidates[0] : pair.find(repeats)) ?? pair[0];
  const other = pair.find((source) => source !== side) as Source;
  if (other.relation.kind !== "table") return undefined;
  const alone = ({ id, relation }: Source): Pick<Select, "from"> => ({ from: [{ id, relation }] });
  const matches: Expr = { kind: "subquery", type: "integer", select: probe(alone(other), allOf(...links), literal(1)) };
  const own = conditions.filter((condition) => sourcesOf(condition).every((source) => source === side));
  const lost = allOf(...own, test("not", test("exists", matches)));
  const key = keyOf(side) ?? positionIn(side);
  const listing = { ...probe(alone(side), lost, positionIn(side), key), orderBy: [{ value: positionIn(side) }] };
  const found = (await evidence.rowsOf(listing)) ?? [];
  if (found.length === 0) return undefined;
  const isTable = side.relation.kind === "table";
  const which = isTable ? ` ${rowsText(found.map(([id]) => Number(id) - 1))}` : "";
  const rows = `${counted(found.length, "row")} of ${nameOf(side)}${which}`;
  const example = `${quoteName(key.name)} = ${clip(quoteValue(found[0]?.[1] ?? null))}`;
  const advice = `To keep every row, write FROM ${isTable ? nameOf(side) : "(SELECT …)"} LEFT JOIN ${nameOf(other)}.`;
  return {
    kind: "unmatched_by_join",
    text: `The join left out ${rows} with no match in ${nameOf(other)}, such as ${example}. ${advice}`,
  };
}
