import { eachRepeat, mix } from "./repeats.js";
import type { Cell } from "./types.js";

/** A longer text is probably prose, where any difference may be intended, so its spellings are not merged. */
const LONGEST_NAME = 80;

/**
 * The key under which spellings are alike: they differ only in case, spacing, separators or a full stop after a
 * letter. C and C++, A+ and A-, 1.1 and 1.10, -5 and 5, 1-23 and 12-3 all keep different keys.
 * @example spellingKey("Old-Town") === spellingKey("old town ") // true
 */
export function spellingKey(text: string): string {
  const lower = text.normalize().trim().toLowerCase();
  // In an address, punctuation is part of the name.
  if (/\S@\S|:\/\//.test(lower)) return lower;
  return lower
    .replace(/(?<=[\p{L}\p{M}])\./gu, " ")
    .replace(/(?<=[\p{L}\p{M}\p{N}])[\s_\-‐‑–—]+(?=[\p{L}\p{N}])/gu, (run, at: number, whole: string) =>
      separator(whole.charAt(at - 1), run, whole.charAt(at + run.length)),
    )
    .replace(/[\s\p{Cf}]/gu, "");
}

function separator(before: string, run: string, after: string): string {
  if (!/\d/.test(after)) return "";
  if (/\s-$/.test(run)) return "-"; // the minus of "level -1"
  return /\d/.test(before) ? "_" : "";
}

/** Lower case, capitals, or words that each start with one: Leeds, McKay, iPhone, but not aB3x or mW. */
function hasOrdinaryCase(word: string): boolean {
  if (word === word.toLowerCase() || word === word.toUpperCase()) return true;
  return /^(?:\p{Ll}(?=\p{Lu}\p{Ll}{2}))?(?:\p{Lu}\p{Ll}+)+\d*$/u.test(word);
}

/** Pairs of one letter, as in the genotypes AA, Aa and aabb. */
const PAIRS = /^(?:(\p{L})\1)+$/iu;
const hasBothCases = (text: string): boolean => text !== text.toLowerCase() && text !== text.toUpperCase();

/** Whether a token's letter case carries meaning, as in the id aB3x. A typing mistake such as "nORTH" does not count. */
export function isCaseSensitive(token: string, column: readonly string[]): boolean {
  if (token.includes("://")) return true;
  if (PAIRS.test(token) && column.some((each) => PAIRS.test(each) && hasBothCases(each))) return true;
  if (!/^[\w-]+$/.test(token) || /^(?:[a-z][A-Z]{3,}|[A-Z]{2}[a-z]{3,})$/.test(token)) return false;
  return !token.split(/[-_]/).every(hasOrdinaryCase);
}

const ANSWERS = [
  ["y", "n"],
  ["m", "f"],
  ["t", "f"],
  ["yes", "no"],
];

/**
 * Whether two alike spellings are the same words, typed with other capitals or with a mark in place of a space. That
 * is not so of Sandhill and Sand Hill, of kai_lund and kai.lund, or of symbols such as CO and Co.
 */
export function isPlainRespelling(a: string, b: string, column: readonly string[]): boolean {
  const isAnswer = ANSWERS.some(
    (pair) =>
      pair.includes(a.toLowerCase()) && pair.every((word) => column.some((each) => each.toLowerCase() === word)),
  );
  // A code such as NY may be typed in lower case, but in a symbol such as Mg or m the case is the meaning.
  const isShort = [a, b].every((text) => /^(?:\p{L}|\p{L}{2}\d?)$/u.test(text));
  if (isShort && (a.length === 1 || [a, b].some(hasBothCases))) return isAnswer;
  const withoutStops = (text: string): string => text.normalize().replace(/(?<=\b\p{L})\./gu, "");
  const wordsOf = (text: string): string => String(withoutStops(text.toLowerCase()).match(/[\p{L}\p{M}\p{N}]+/gu));
  const isHandle = (text: string): boolean => /^\S*(?:[-_]|\w\w\.)\S+$/.test(text);
  return a.toLowerCase() === b.toLowerCase() || (wordsOf(a) === wordsOf(b) && !(isHandle(a) && isHandle(b)));
}

/** The places of the texts that share a `spellingKey` with another, in groups. */
export function alikeGroups(texts: readonly Cell[]): number[][] {
  const key = (at: number): string => {
    const text = String(texts[at]).trim();
    return text.length <= LONGEST_NAME ? spellingKey(text) : text;
  };
  const hashes = new Int32Array(texts.length).map((_, at) => roughHash((texts[at] ?? "") as string));
  const groups = new Map<number, number[]>();
  eachRepeat(
    hashes,
    (a, b) => texts[a] !== null && key(a) === key(b),
    (later, first) => groups.get(first)?.push(later) ?? groups.set(first, [first, later]),
  );
  return [...groups.values()];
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

/** Higher for the spelling that a careful typist would choose. */
export function tidiness(text: string): number {
  return (/\s\s|_/.test(text) ? 0 : 4) + (hasBothCases(text) ? 2 : 0) + (text.includes(" ") ? 1 : 0);
}
