// A cleaned table has merged its spellings, so text in a query, or in another table, has to find the one that was kept.
import { nearest, spellingKey } from "../../table/index.js";
import type { Column, Note } from "../../table/types.js";
import { textsOf } from "../columns.js";
import { clip } from "../mistakes.js";
import { quoteName, quoteValue } from "../quote.js";
import { call, type Expr, literal, literalValue, type Stored, storedIn, test } from "../tree.js";
import { likeTest } from "../values.js";
import type { Context } from "./scope.js";

const VALUES_LISTED = 8;
/** Beyond these limits, a search would be slow, and there would be too many notes to read. */
const SEARCHED = { values: 10_000, length: 100, remarks: 10, respellings: 1000 };
const knownKeys = new WeakMap<Column, Map<string, string | undefined>>();

const quote = (value: string): string => quoteValue(clip(value));

function ifCleanedText(stored: Stored | undefined): Stored | undefined {
  return stored?.column.type === "text" && !stored.table.asIs && !stored.table.isSample ? stored : undefined;
}

/** The column's one value with this text's spelling key. Several that share a key are different things. */
function valueSpelled(text: string, { table, column }: Stored): string | undefined {
  const byKey = knownKeys.get(column) ?? new Map<string, string | undefined>();
  for (const value of knownKeys.has(column) ? [] : textsOf(table, column)) {
    const key = spellingKey(value);
    byKey.set(key, byKey.has(key) ? undefined : value);
  }
  knownKeys.set(column, byKey);
  return byKey.get(spellingKey(text));
}

/** A text in the spelling of the column that it is compared with. An exact spelling always wins. */
export function storedSpelling(written: string, subject: Stored | undefined, remarks: Note[]): string {
  const stored = ifCleanedText(subject);
  if (!stored || written === "" || textsOf(stored.table, stored.column).has(written)) return written;
  const value = valueSpelled(written, stored);
  if (value !== undefined) remarks.push({ kind: "respelled", text: `${quote(written)} was read as ${quote(value)}.` });
  else if (remarks.length < SEARCHED.remarks) remarks.push({ kind: "absent_value", text: absence(written, stored) });
  return value ?? written;
}

function absence(written: string, { table, column }: Stored): string {
  const problem = `${quoteName(column.name)} has no value ${quote(written)}.`;
  const categories = table.columns.filter(({ type, distinct }) => type === "text" && distinct <= SEARCHED.values);
  const home = categories.find((other) => textsOf(table, other).has(written));
  if (home) return `${problem} It is a value of ${quoteName(home.name)}.`;
  const values = [...textsOf(table, column)].slice(0, SEARCHED.values);
  const short = values.filter((value) => value.length <= SEARCHED.length);
  const closest = nearest(clip(written, SEARCHED.length), short);
  if (closest !== undefined) return `${problem} Did you mean ${quote(closest)}?`;
  return values.length > VALUES_LISTED ? problem : `${problem} Its values: ${values.map(quote).join(", ")}.`;
}

/**
 * A key of one table in the spelling of another's. Each file is cleaned on its own, so they may have kept different
 * spellings. Two are one value if the files wrote it alike somewhere, or if they are words that differ only in case.
 */
export function respelledKey(key: Expr, otherKey: Expr, { remarks }: Context): Expr {
  const [ours, theirs] = [ifCleanedText(storedIn(key)), ifCleanedText(storedIn(otherKey))];
  if (!ours || !theirs || ours.table === theirs.table) return key;
  const forms = (value: string, { column }: Stored): string[] => column.spellings?.get(value) ?? [value];
  const pairs = [...textsOf(ours.table, ours.column)].flatMap((value): [string, string][] => {
    const match = textsOf(theirs.table, theirs.column).has(value) ? undefined : valueSpelled(value, theirs);
    if (match === undefined || valueSpelled(value, ours) !== value) return [];
    const isAlike = value.toLowerCase() === match.toLowerCase() && /\p{L}{4}/u.test(value) && !/\d/.test(value);
    return isAlike || forms(value, ours).some((form) => forms(match, theirs).includes(form)) ? [[value, match]] : [];
  });
  const [first] = pairs;
  if (!first || pairs.length > SEARCHED.respellings) return key;
  const more = pairs.length > 1 ? `, and ${pairs.length - 1} more keys likewise` : "";
  remarks.push({ kind: "respelled", text: `${quote(first[0])} was matched with ${quote(first[1])}${more}.` });
  return call("case", "text", ...pairs.flatMap(([from, to]) => [test("=", key, literal(from)), literal(to)]), key);
}

/** Whether a LIKE pattern finds nothing in a column as it is written, but does in another case. */
export function onlyInAnotherCase(subject: Expr, pattern: Expr, { remarks }: Context): boolean {
  const [stored, written] = [ifCleanedText(storedIn(subject)), literalValue(pattern)];
  if (!stored || typeof written !== "string") return false;
  const values = [...textsOf(stored.table, stored.column)];
  if (values.some(likeTest(written, false)) || !values.some(likeTest(written, true))) return false;
  remarks.push({ kind: "respelled", text: `${quote(written)} was matched ignoring case.` });
  return true;
}
