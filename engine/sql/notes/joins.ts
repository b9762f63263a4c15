// A join can repeat a row, or lose it, and the total still looks like a total.
import type { Remark } from "../../table/types.js";
import { counted } from "../../text.js";
import { clip } from "../mistakes.js";
import { quoteName, quoteValue } from "../quote.js";
import {
  aggregate,
  allOf,
  argumentsOf,
  type Call,
  type Expr,
  isPresent,
  literal,
  positionIn,
  type Select,
  type Source,
  storedIn,
  test,
} from "../tree.js";
import { aggregatesIn, fieldsIn, outputsOf, within } from "../walk.js";
import { type Evidence, probe, rowsText } from "./evidence.js";

/** The aggregates that a repeated row cannot change. */
const IGNORES_REPEATS = /^(min|max|arg_m..|any_value|last|bool_\w+)$/;

export async function joinNotes(evidence: Evidence): Promise<Remark[]> {
  const remarks: (Remark | undefined)[] = [];
  for (const select of evidence.separable.filter(({ from }) => from.length > 1)) {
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

/** A figure of one source alone, in which some row of that source counts twice. */
async function repeated(figure: Call, select: Select, evidence: Evidence): Promise<Remark | undefined> {
  const [source, ...others] = sourcesOf(...figure.args);
  if (!source || others.length > 0 || figure.distinct || IGNORES_REPEATS.test(figure.name)) return undefined;
  const count = aggregate("count", "integer", positionIn(source));
  const rows = probe(select, allOf(select.where, figure.filter, ...figure.args.map(isPresent)), literal(1));
  const having = test(">", count, { ...count, distinct: true });
  if (!(await evidence.finds({ ...rows, groupBy: select.groupBy, having }))) return undefined;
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
): Promise<Remark | undefined> {
  const isInner = ({ join = "" }: Source): boolean => !/left|right|full/.test(join);
  const conditions = [...select.from.filter(isInner).map(({ on }) => on), select.where].flatMap(conjuncts);
  const linksPair = (sides: Expr[]): boolean =>
    pair.every((source) => sides.some((side) => `${sourcesOf(side).map(({ id }) => id)}` === `${source.id}`));
  const links = conditions.filter((condition) => linksPair(argumentsOf(condition, "=")));
  // A join to a subquery, or of a table to itself, is meant to filter.
  if (
    links.length === 0 ||
    pair.some(({ relation }) => relation.kind !== "table") ||
    nameOf(pair[0]) === nameOf(pair[1])
  )
    return undefined;

  const keyOf = (source: Source) => fieldsIn(within(...links)).find((field) => field.source === source);
  const repeats = (source: Source): boolean => {
    const stored = storedIn(keyOf(source));
    return stored !== undefined && stored.column.distinct < stored.table.rows - stored.column.missing;
  };
  const candidates = pair.filter((source) => measured.includes(source));
  const side = (candidates.length === 1 ? candidates[0] : pair.find(repeats)) ?? pair[0];
  const other = pair.find((source) => source !== side) as Source;
  const alone = ({ id, relation }: Source): Pick<Select, "from"> => ({ from: [{ id, relation }] });
  const matches: Expr = { kind: "subquery", type: "integer", select: probe(alone(other), allOf(...links), literal(1)) };
  const own = conditions.filter((condition) => sourcesOf(condition).every((source) => source === side));
  const lost = allOf(...own, test("not", test("exists", matches)));
  const key = keyOf(side) ?? positionIn(side);
  const found =
    (await evidence.rowsOf({
      ...probe(alone(side), lost, positionIn(side), key),
      orderBy: [{ value: positionIn(side) }],
    })) ?? [];
  if (found.length === 0) return undefined;
  const rows = `${counted(found.length, "row")} of ${nameOf(side)} ${rowsText(found.map(([id]) => Number(id) - 1))}`;
  const example = `${quoteName(key.name)} = ${clip(quoteValue(found[0]?.[1] ?? null))}`;
  const advice = `To keep every row, write FROM ${nameOf(side)} LEFT JOIN ${nameOf(other)}.`;
  return {
    kind: "unmatched_by_join",
    text: `The join left out ${rows} with no match in ${nameOf(other)}, such as ${example}. ${advice}`,
  };
}
