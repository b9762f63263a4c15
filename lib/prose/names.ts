import { spellingKey } from "../../engine/table/index.js";
import { type Mention, mentionAt } from "./phrases.js";

export interface Name extends Mention {
  /** The same for every spelling of the name. */
  key: string;
}

const WORD = /[\p{L}\p{M}\p{N}]+|\S/gu;
const MONTH = /^(january|february|march|april|june|july|august|september|october|november|december)$/;

/** Where the text holds any of `names`, as whole words, however spelled. "North East" is not also "North". */
export function namesIn(text: string, names: string[]): Name[] {
  const known = new Map(names.flatMap((name) => spellingsOf(name)));
  const longest = names.reduce((most, name) => Math.max(most, name.match(WORD)?.length ?? 0), 0);
  const words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
  const found: Name[] = [];
  for (const [i, { start }] of words.entries()) {
    if (start < (found.at(-1)?.end ?? 0)) continue;
    // Twice the words, for a separator between each pair.
    for (const { end } of words.slice(i, i + 2 * longest).reverse()) {
      const key = known.get(spellingKey(text.slice(start, end)));
      if (key === undefined || text[end - 1] === "." || isOrdinaryWord(text, start, end)) continue;
      found.push({ ...mentionAt(text, start, end), key });
      break;
    }
  }
  return found;
}

/** A name's spellings, each with its key. People shorten months. */
function spellingsOf(name: string): [string, string][] {
  const key = spellingKey(name);
  const short = MONTH.test(key) ? [key.slice(0, 3)] : [];
  return [key, ...short].map((spelling) => [spelling, key]);
}

/** "It may be" names no month, and "a branch" no grade. */
function isOrdinaryWord(text: string, start: number, end: number): boolean {
  return /^(may|a|i|in|is|it|no|on|or|us)$/.test(text.slice(start, end)) && /^ \w/.test(text.slice(end, end + 2));
}
