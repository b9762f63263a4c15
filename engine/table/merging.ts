import { counted } from "../text.js";
import type { TypedColumn } from "./reading.js";
import { holdsKeys, sameThingTest } from "./same-thing.js";
import { alikeGroups, tidiness } from "./spellings.js";
import { type CodedStore, recode, rowsWhere } from "./stores.js";
import type { Cell, Note } from "./types.js";
import { list, NOTED_ONE_BY_ONE, quote } from "./wording.js";

/** A spelling is compared with this many of the commonest ones that are like it. */
const MOST_COMPARED = 5;
/** Keys are never merged. So many are not even searched for a note on those that are alike. */
const MANY_KEYS = 100_000;

/** Trims a column of text, and merges the spellings that the table shows to be one value into the commonest. */
export function mergeSpellings(column: TypedColumn, others: TypedColumn[]): TypedColumn {
  const { codes, dictionary: written } = column.store as CodedStore;
  const text = (code: number): string => (written[code] ?? "") as string;
  const counts = new Int32Array(written.length);
  for (let row = 0; row < codes.length; row++) (counts[codes[row] as number] as number)++;
  const isTrimmed = (_: Cell, code: number): boolean => text(code) === text(code).trim();
  if (written.length > MANY_KEYS && holdsKeys(counts, codes.length) && written.every(isTrimmed)) return column;

  const groups = alikeGroups(written).map((group) => rankSpellings(group, text, counts));
  const isSameThing = sameThingTest(column.store as CodedStore, counts, groups, others);
  const merged = new Map<number, { value: string; codes: number[] }>();
  let keptApart: string | undefined;
  for (const spellings of groups) {
    const values: { first: number[]; value: string; codes: number[] }[] = [];
    for (const spelling of spellings) {
      const value = text(spelling[0] as number).trim();
      const same = values.slice(0, MOST_COMPARED).find(({ first }) => isSameThing(first, spelling));
      if (same) same.codes.push(...spelling);
      else values.push({ first: spelling, value, codes: [...spelling] });
    }
    if (values[1]) keptApart ??= `${quote(values[0]?.value ?? "")} and ${quote(values[1].value)}`;
    for (const value of values) if (value.codes.length > 1) for (const code of value.codes) merged.set(code, value);
  }

  const valueFor = (code: number): Cell => (code === 0 ? null : (merged.get(code)?.value ?? text(code).trim()));
  // The other columns still read these codes.
  const store = recode(codes.slice(), counts, valueFor);
  const spellings = new Map<string, string[]>();
  for (const [code, { value }] of [...merged].sort(([a], [b]) => a - b))
    spellings.set(value, [...(spellings.get(value) ?? []), text(code)]);
  const notes = [...column.notes, ...mergeNotes(column.name, store, spellings)];
  const apart = `In ${column.name}, values such as ${keptApart} are kept apart, as they may be different things.`;
  if (keptApart) notes.push({ kind: "spellings", text: apart, columns: [column.name] });
  return { ...column, store, notes, ...(spellings.size > 0 && { spellings }) };
}

/** A group's spellings, the commonest and tidiest first. Each is a list of the codes that differ only in padding. */
function rankSpellings(group: number[], text: (code: number) => string, counts: Int32Array): number[][] {
  const spellings = new Map<string, { codes: number[]; uses: number }>();
  for (const code of group) {
    const key = text(code).trim().normalize();
    const { codes = [], uses = 0 } = spellings.get(key) ?? {};
    // Stray spaces mark a careless spelling, so such cells count for less.
    const weight = text(code) === text(code).trim() ? 1 : 0.5;
    spellings.set(key, { codes: [...codes, code], uses: uses + (counts[code] as number) * weight });
  }
  const ranked = [...spellings].sort(([a, ofA], [b, ofB]) => ofB.uses - ofA.uses || tidiness(b) - tidiness(a));
  return ranked.map(([, { codes }]) => codes);
}

function mergeNotes(name: string, store: CodedStore, spellings: Map<string, string[]>): Note[] {
  const note = (text: string, test: (value: string) => boolean): Note => {
    const wanted = store.dictionary.map((value) => typeof value === "string" && test(value));
    const rows = rowsWhere(store.length, (row) => wanted[store.codes[row] as number] === true);
    return { kind: "spellings", text: `In ${name}, ${text}.`, columns: [name], rows };
  };
  const merges = [...spellings].map(([value, written]) => ({
    value,
    text: `${list(written.filter((each) => each !== value).map(quote), 3)} counted as ${quote(value)}`,
  }));
  if (merges.length <= NOTED_ONE_BY_ONE) return merges.map(({ value, text }) => note(text, (each) => each === value));
  const text = `spellings of ${counted(merges.length, "value")} are merged, such as ${merges[0]?.text}`;
  return [note(text, (value) => spellings.has(value))];
}
