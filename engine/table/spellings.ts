/** A longer text is probably prose, where any difference may be intended, so its spellings are not merged. */
const LONGEST_NAME = 80;

/**
 * The key under which spellings are one value: they differ only in case, spacing, separators or a full stop after a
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

/** Whether a token's letter case carries meaning, as in the id aB3x. A typing mistake such as "nORTH" does not count. */
export function isCaseSensitive(text: string): boolean {
  const token = text.trim();
  if (token.includes("://")) return true;
  if (!/^[\w-]+$/.test(token) || /^(?:[a-z][A-Z]{3,}|[A-Z]{2}[a-z]{3,})$/.test(token)) return false;
  return !token.split(/[-_]/).every(hasOrdinaryCase);
}

/** Whether a text is one letter whose case may matter (m and M). It does not in a column of Y/N, M/F or T/F. */
export function isLoneLetter(text: string, column: readonly string[]): boolean {
  if (!/^\p{L}$/u.test(text)) return false;
  const isUsed = (letter: string): boolean => column.some((value) => value.toLowerCase() === letter);
  return !["yn", "mf", "tf"].some((pair) => pair.includes(text.toLowerCase()) && [...pair].every(isUsed));
}

export function mayBeMerged(text: string): boolean {
  return text.length <= LONGEST_NAME;
}

/** Higher for the spelling that a careful typist would choose. */
export function tidiness(text: string): number {
  const mixedCase = text !== text.toLowerCase() && text !== text.toUpperCase();
  return (/\s\s|_/.test(text) ? 0 : 4) + (mixedCase ? 2 : 0) + (text.includes(" ") ? 1 : 0);
}
