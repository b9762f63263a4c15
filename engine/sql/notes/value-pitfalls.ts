import { labels } from "../../table/index.js";
import { FRACTION } from "../../table/sheet-columns.js";
import { words } from "../../text.js";
import { causesOfNull } from "../nulls.js";
import { quoteName } from "../quote.js";
import {
  allOf,
  argumentsOf,
  type Call,
  call,
  type Expr,
  fingerprint,
  isPresent,
  literal,
  literalValue,
  type Select,
  storedIn,
  test,
} from "../tree.js";
import { aggregatesIn, expressionsOf, within } from "../walk.js";
import { COMPARISON, type Doubt, type Rule, wordsFor } from "./doubt.js";
import { groupProbe, probe } from "./evidence.js";

/** A unit or a header that says that a column may hold such figures. */
const PERCENTAGES = /%|\b(pct|percent(age)?)\b/;
const FRACTIONS = /%|\b(fraction|pct|percent(age)?|rate|ratio|share|margin|discount)\b/;

export const VALUE_RULES: Rule[] = [equalsNull, notInMissing, unflooredBands, missingInElse, percentScale, tie];

function equalsNull({ name, args }: Call): Doubt | undefined {
  if (!COMPARISON.test(name) || !args.some((arg) => literalValue(arg) === null)) return undefined;
  return { kind: "equals_null", text: `${name} NULL is never true. Use IS NULL or IS NOT NULL.` };
}

/** No value is known to be absent from a list that holds a NULL. */
function notInMissing(found: Call): Doubt | undefined {
  const [subject, list] = [...argumentsOf(argumentsOf(found, "not")[0], "= any"), ...argumentsOf(found, "<> all")];
  if (!subject || list?.kind !== "subquery") return undefined;
  const value = list.select.targets[0] as Expr;
  const clause = list.select.groupBy ? "having" : "where";
  const select = { ...list.select, [clause]: allOf(list.select[clause], isPresent(value)) };
  const name = wordsFor(value);
  const text = `NOT IN is never true here, because ${name} has a missing value. Add WHERE ${name} IS NOT NULL to the subquery.`;
  return { kind: "not_in_missing", text, meant: test("<> all", subject, { ...list, select }) };
}

/** In SQLite and PostgreSQL, dividing whole numbers drops the remainder, so `(age / 10) * 10` makes bands. */
function unflooredBands(found: Call, select: Select, isResult: boolean): Doubt | undefined {
  const factors = argumentsOf(found, "*");
  const keys = (select.groupBy ?? []).flatMap((key) => [key, ...argumentsOf(key, "+", "-")]);
  const isKey = factors.length === 0 && keys.includes(found);
  const band = isKey ? found : factors.find((factor) => factor.kind === "call");
  const [value, width] = argumentsOf(argumentsOf(band, "as_integer")[0] ?? band, "/");
  const size = literalValue(width);
  if (!value || !width || typeof size !== "number") return undefined;
  // ROUND is made of the same steps, but has no words of the query's for them.
  if (isKey ? value.type !== "integer" : !found.text || !factors.some((each) => literalValue(each) === size))
    return undefined;
  // A total that is only shown, and a value that is added up, are figures and no bands.
  const added = within(...expressionsOf(select).flatMap((each) => argumentsOf(each, "sum", "avg")));
  if ((isResult && aggregatesIn(within(value)).length > 0) || added.includes(found)) return undefined;
  const floor = call("floor", "number", call("/", "number", value, width));
  const [quotient, times] = [`${wordsFor(value)} / ${size}`, isKey ? "" : ` * ${size}`];
  const text = `${quotient} keeps its fraction here. For bands of ${size}, write FLOOR(${quotient})${times}.`;
  return { kind: "unfloored_bands", text, meant: isKey ? floor : call("*", "number", floor, width) };
}

/** A test on a missing value is not true, so the row takes the ELSE. An ELSE of 0 is how one counts, unless it is averaged. */
function missingInElse(found: Call, select: Select): Doubt | undefined {
  const args = found.text === undefined || /^nullif/i.test(found.text) ? [] : argumentsOf(found, "case");
  const [cause] = args.filter((_, i) => i % 2 === 0 && i < args.length - 1).flatMap(causesOfNull);
  const otherwise = args.at(-1);
  if (!cause || otherwise?.kind !== "literal" || otherwise.value === null) return undefined;
  const averaged = expressionsOf(select).flatMap((each) => argumentsOf(each, "avg").map(fingerprint));
  if (!otherwise.value && !averaged.includes(fingerprint(found))) return undefined;
  const name = wordsFor(cause.field);
  const text = `Rows with a missing ${name} fall into ELSE. To keep them apart, start with WHEN ${name} IS NULL THEN NULL.`;
  const meant = call("case", found.type, ...args.slice(0, -1), cause.condition, literal(null), otherwise);
  // An ELSE that no other row takes is meant for the missing values.
  const branches = args.slice(0, -1).map((arg, i) => (i % 2 ? literal(false) : arg));
  const taken = call("case", "boolean", ...branches, isPresent(cause.field));
  return { kind: "missing_in_else", text, meant, proof: probe(select, taken, literal(1)) };
}

/** 25 among fractions, or 0.25 among percentages, lies beyond every value. */
function percentScale({ name, args }: Call): Doubt | undefined {
  const sides = args.map((arg) => argumentsOf(arg, "avg", "median", "min", "max")[0] ?? arg);
  const stored = sides.map(storedIn).find(Boolean);
  const given = args.map(literalValue).find((value) => value !== undefined);
  if (!COMPARISON.test(name) || stored?.column.type !== "number" || typeof given !== "number") return undefined;
  const { table, column } = stored;
  const size = Math.abs(given);
  const header = `${column.unit} ${column.name.includes("%") ? "%" : words(column.name).join(" ")}`;
  if (!(size > 1 ? FRACTIONS : PERCENTAGES).test(header) || size === 0 || size === 1 || size > 100) return undefined;
  const sizes = labels(table, column)
    .map((cell) => Math.abs(Number(cell)))
    .filter(Boolean);
  const allFit = sizes.length > 0 && sizes.every((each) => (size > 1 ? each <= 1 : each >= 1 && each <= 100));
  // Where the file itself shows the scale, growth may pass 100% and a fee stay under 1%.
  const isShown =
    size > 1
      ? column.unit === FRACTION && sizes.every((each) => each * 2 < size)
      : column.unit === "%" && sizes.every((each) => each > size) && sizes.some((each) => each >= size * 100);
  if (!allFit && !isShown) return undefined;
  const [holds, meant] =
    size > 1 ? ["fractions, in which 1 is 100%", given / 100] : ["percentages, in which 100 is 100%", given * 100];
  const text = `${quoteName(column.name)} holds ${holds}. Compare it with ${Number(meant.toPrecision(12))}, not ${given}.`;
  return { kind: "percent_scale", text };
}

/** A bare column beside a lone MIN or MAX comes from the first row that has that value. */
function tie(found: Call, select: Select): Doubt | undefined {
  const [rank] = found.isImplied ? (found.orderBy ?? []) : [];
  if (!rank) return undefined;
  const ends = [false, true].map((isLast) => ({
    ...found,
    orderBy: [rank, { value: found.args[0] as Expr, descending: isLast, nullsFirst: isLast }],
  }));
  const proof = groupProbe(select, test("is distinct from", ...ends));
  return { kind: "tie", text: `Rows tie for the ${rank.descending ? "MAX" : "MIN"}; the first is shown.`, proof };
}
