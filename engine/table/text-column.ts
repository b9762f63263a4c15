import { counted } from "../text.js";
import { isMissingText } from "./missing.js";
import type { ColumnDraft, TypedColumn } from "./reading.js";
import { eachRepeat, mix } from "./repeats.js";
import { isCaseSensitive, isLoneLetter, mayBeMerged, spellingKey, tidiness } from "./spellings.js";
import { CodedStore, recode, rowsWhere } from "./stores.js";
import type { Cell, Note } from "./types.js";
import { list, NOTED_ONE_BY_ONE, quote } from "./wording.js";

/** Text exactly as written, in which only a blank is a missing value. */
export function readVerbatim({ words }: ColumnDraft): TypedColumn {
  const store = recode(words.codes, words.counts, (form) => (words.text(form).trim() ? words.text(form) : null));
  return { name: words.name, type: "text", store, notes: [] };
}

/** Keeps a column whose meaning is unclear as text, with a message that says why queries cannot use it. */
export function readAmbiguous(draft: ColumnDraft, ambiguity: string): TypedColumn {
  return { ...readVerbatim(draft), ambiguity, notes: [draft.note("ambiguous", ambiguity)] };
}

/** Trimmed text, with each value's spellings merged into the commonest. */
export function readText({ words }: ColumnDraft): TypedColumn {
  const forms = words.formsWhere((text) => !isMissingText(text));
  const { merged, keptApart } = groupSpellings(words, forms);
  const groupOf = new Map(merged.flatMap((group) => group.map((form) => [form, group])));

  const dictionary: Cell[] = [null];
  const newCodes = new Int32Array(words.counts.length);
  const spellings = new Map<string, string[]>();
  for (const form of forms) {
    if (newCodes[form] !== 0) continue;
    const group = groupOf.get(form);
    const value = group ? bestSpelling(words, group) : words.text(form).trim();
    newCodes[form] = dictionary.push(value) - 1;
    if (!group) continue;
    for (const member of group) newCodes[member] = dictionary.length - 1;
    const written = group.map((member) => words.text(member));
    spellings.set(value, written);
  }
  const { codes } = words;
  for (let row = 0; row < codes.length; row++) codes[row] = newCodes[codes[row] as number] as number;

  const store = new CodedStore(codes, dictionary);
  const notes = [...mergeNotes(words, store, spellings), ...keptApartNotes(words, keptApart)];
  return { name: words.name, type: "text", store, notes, ...(spellings.size > 0 && { spellings }) };
}

/** Equal for any two texts with one `spellingKey`, and far quicker to compute for a million ids. */
function roughHash(text: string): number {
  const folded = /[^ -~]/.test(text) ? text.normalize().toLowerCase() : text;
  let hash = 1;
  for (let i = 0; i < folded.length; i++) {
    const char = folded.charCodeAt(i);
    if (char >= 65 && char <= 90) hash = mix(hash, char + 32);
    else if (char > 32 && char < 128 ? char !== 45 && char !== 46 && char !== 95 : isLetter(char))
      hash = mix(hash, char);
  }
  return hash;
}

const isLetter = (char: number): boolean => char > 32 && !/[\s\p{Cf}\p{Pd}]/u.test(String.fromCharCode(char));

function groupsOf(forms: number[], hashes: Int32Array, key: (form: number) => string): number[][] {
  const groups = new Map<number, number[]>();
  eachRepeat(
    hashes,
    (a, b) => key(forms[a] as number) === key(forms[b] as number),
    (later, first) => {
      if (!groups.has(first)) groups.set(first, [forms[first] as number]);
      groups.get(first)?.push(forms[later] as number);
    },
  );
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}

function groupSpellings(words: ColumnDraft, forms: number[]): { merged: number[][]; keptApart: number[][] } {
  const hashes = new Int32Array(forms.length).map((_, index) => roughHash(words.text(forms[index] as number)));
  const trimmed = (form: number): string => words.text(form).trim();
  const key = (form: number): string => (mayBeMerged(trimmed(form)) ? spellingKey(trimmed(form)) : trimmed(form));
  const sample = forms.slice(0, 1000).map(trimmed);
  const holdsIds = sample.filter(isCaseSensitive).length > Math.max(2, sample.length / 3);

  const merged: number[][] = [];
  const keptApart: number[][] = [];
  for (const group of groupsOf(forms, hashes, key)) {
    const spelled = group.map(trimmed);
    const areCodes = (): boolean =>
      holdsIds || spelled.some(isCaseSensitive) || spelled.every((text) => isLoneLetter(text, sample));
    if (new Set(spelled).size === 1 || !areCodes()) merged.push(group);
    else {
      keptApart.push(group);
      const exactHashes = Int32Array.from(spelled, (text) => [...text].reduce((h, c) => mix(h, c.charCodeAt(0)), 1));
      for (const padded of groupsOf(group, exactHashes, trimmed)) merged.push(padded);
    }
  }
  return { merged, keptApart };
}

function bestSpelling(words: ColumnDraft, group: number[]): string {
  const uses = new Map<string, number>();
  for (const form of group) {
    const text = words.text(form);
    // Stray spaces mark a careless spelling, so such cells count for less.
    const weight = text === text.trim() ? 1 : 0.5;
    uses.set(text.trim(), (uses.get(text.trim()) ?? 0) + words.cells([form]) * weight);
  }
  const ranked = [...uses].sort(([a, usesA], [b, usesB]) => usesB - usesA || tidiness(b) - tidiness(a));
  return ranked[0]?.[0] ?? "";
}

function mergeNotes(words: ColumnDraft, store: CodedStore, spellings: Map<string, string[]>): Note[] {
  const rowsOf = (test: (value: string) => boolean): number[] => {
    const wanted = store.dictionary.map((value) => typeof value === "string" && test(value));
    return rowsWhere(store.length, (row) => wanted[store.codes[row] as number] === true);
  };
  const merges = [...spellings].map(([value, written]) => ({
    value,
    text: `${list(written.filter((each) => each !== value).map(quote), 3)} counted as ${quote(value)}`,
  }));
  if (merges.length <= NOTED_ONE_BY_ONE) {
    return merges.map(({ value, text }) => {
      const rows = rowsOf((each) => each === value);
      return words.note("spellings", `In ${words.name}, ${text}.`, rows);
    });
  }
  const text = `In ${words.name}, spellings of ${counted(merges.length, "value")} are merged, such as ${merges[0]?.text}.`;
  const rows = rowsOf((value) => spellings.has(value));
  return [words.note("spellings", text, rows)];
}

function keptApartNotes(words: ColumnDraft, [group]: number[][]): Note[] {
  if (!group) return [];
  const pair = [...new Set(group.map((form) => quote(words.text(form).trim())))].slice(0, 2).join(" and ");
  return [words.note("spellings", `In ${words.name}, codes such as ${pair} are kept apart.`)];
}
