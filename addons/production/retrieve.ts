import { createRequire } from "node:module";
import type MiniSearch from "minisearch";

const FILLER = new Set("a an and are can do does for how i if in is it me my of on or the to what when you".split(" "));

/**
 * The passages that best match a query's words (BM25), best first. One that shares no word is never returned.
 * Call it before the loop and put what it finds in the prompt.
 *
 * @example
 * const [policy] = retrieve("How long do refunds take?", policies, 1);
 */
export function retrieve<Passage extends { title?: string; text: string }>(
  query: string,
  passages: readonly Passage[],
  count = 3,
): Passage[] {
  // Loaded here, so that a program which only runs the loop does not wait for it.
  const Index: typeof MiniSearch = createRequire(import.meta.url)("minisearch");
  const index = new Index({ fields: ["words"], tokenize: wordsOf });
  index.addAll(passages.map(({ title = "", text }, id) => ({ id, words: `${title} ${text}` })));
  const best = index.search(query).slice(0, count);
  return best.map(({ id }) => passages[id] as Passage);
}

/** Lower-case words without their commonest English endings, so that "refunded" finds "refunds". */
function wordsOf(text: string): string[] {
  const words =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/(?<=.{3})(ing|ed|es|e|(?<!s)s)$/, ""));
}
