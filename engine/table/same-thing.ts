import type { TypedColumn } from "./reading.js";
import { countDistinct } from "./repeats.js";
import { isCaseSensitive, isPlainRespelling, spellingKey } from "./spellings.js";
import type { CodedStore, Store } from "./stores.js";
import type { Cell } from "./types.js";

/** A spelling that is used this many times less than another is a slip. */
const SLIP = 10;

const agree = (a: Cell, b: Cell): boolean =>
  a === b || (typeof a === "string" && typeof b === "string" && spellingKey(a) === spellingKey(b));

/** In a column of keys, hardly a value repeats, and each row is a thing of its own. `counts` are the uses of each code. */
export function holdsKeys(counts: Int32Array, rows: number): boolean {
  const values = counts.length - 1;
  return (rows - (counts[0] as number) - values) * 10 < values;
}

/**
 * Makes the test of whether two spellings, each a list of codes, name one thing. The first is the commoner.
 * `groups` are all the column's spellings that are like another.
 */
export function sameThingTest(
  store: CodedStore,
  counts: Int32Array,
  groups: number[][][],
  others: TypedColumn[],
): (a: number[], b: number[]) => boolean {
  const contested = groups.filter((spellings) => spellings.length > 1);
  if (contested.length === 0 || holdsKeys(counts, store.length)) return () => false;

  const rowsOf = new Map(contested.flat(2).map((code): [number, number[]] => [code, []]));
  for (let row = 0; row < store.length; row++) rowsOf.get(store.codes[row] as number)?.push(row);
  // Without other repeated names, a column such as "source" would seem to describe the name, and not its spelling.
  const witnesses = counts.filter((count, code) => code > 0 && count > 1 && !rowsOf.has(code)).length;
  const stores = others.map((other) => other.store);
  const facts = witnesses >= contested.length ? stores.flatMap((other) => factsBy(store, other)) : [];
  const labels = others
    .filter(({ type, store }) => type !== "number" || countDistinct(store, false) * 2 <= store.length)
    .map((other) => other.store);
  const sample = store.dictionary.slice(1, 50).map((value) => String(value).trim());

  return (a, b) => {
    const [textA = "", textB = ""] = [a, b].map(([code = 0]) => String(store.dictionary[code]).trim());
    const [rowsA = [], rowsB = []] = [a, b].map((codes) => codes.flatMap((code) => rowsOf.get(code) ?? []));
    const known = facts.map((of) => [of[a[0] as number] ?? null, of[b[0] as number] ?? null] as const);
    const verdicts = known.filter((pair) => !pair.includes(null)).map((pair) => agree(...pair));
    if ([textA, textB].some((text) => isCaseSensitive(text, sample)) || verdicts.includes(false)) return false;
    if (listedTogether(rowsA, rowsB, labels, stores)) return false;
    return isPlainRespelling(textA, textB, sample) || verdicts.length > 0 || rowsB.length * SLIP <= rowsA.length;
  };
}

/** The other column's value for each name, if it has one for each, as a town has a state, and they are not all alike. */
function factsBy({ codes, dictionary }: CodedStore, other: Store): Cell[][] {
  const facts = new Array<Cell>(dictionary.length).fill(null);
  let [confirmed, blank] = [0, 0];
  for (let row = 0; row < codes.length; row++) {
    const [code, fact] = [codes[row] as number, other.at(row)];
    if (fact === null) blank++;
    if (code === 0 || fact === null) continue;
    if (facts[code] !== null) confirmed++;
    facts[code] ??= fact;
    if (!agree(facts[code] ?? null, fact)) return [];
  }
  // A column of remarks agrees by being blank, and amounts agree in a duplicate row or two.
  const isShown = confirmed > blank && (confirmed > 2 || !facts.some((fact) => typeof fact === "number"));
  return isShown && new Set(facts.filter((fact) => fact !== null)).size > 1 ? [facts] : [];
}

/** Whether the rarer spelling always has a row of its own beside the other's, as each site has one for CO and one for Co. */
function listedTogether(rowsA: number[], rowsB: number[], labels: Store[], all: Store[]): boolean {
  if (rowsB.length < 2 || labels.length === 0) return false;
  const place = (row: number): string => labels.map((label) => label.at(row)).join("\0");
  const placesA = new Map<string, number>();
  if (!rowsA.every((row, at) => placesA.set(place(row), row).size > at)) return false;
  return rowsB.every((row) => {
    const beside = placesA.get(place(row));
    return beside !== undefined && placesA.delete(place(row)) && all.some((each) => each.at(row) !== each.at(beside));
  });
}
