/** BM25's usual constants: how soon a repeated word stops counting, and how much a long passage is marked down. */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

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
  const texts = passages.map(({ title = "", text }) => wordsOf(`${title} ${text}`));
  const averageLength = texts.reduce((sum, words) => sum + words.length, 0) / texts.length;
  const terms = [...new Set(wordsOf(query))].map((term) => {
    const holders = texts.filter((words) => words.includes(term)).length;
    return { term, rarity: Math.log(1 + (texts.length - holders + 0.5) / (holders + 0.5)) };
  });

  function score(words: string[]): number {
    const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * words.length) / averageLength);
    return terms.reduce((sum, { term, rarity }) => {
      const times = words.filter((word) => word === term).length;
      return sum + (rarity * times) / (times + damping);
    }, 0);
  }

  return passages
    .map((passage, index) => ({ passage, score: score(texts[index] ?? []) }))
    .filter((match) => match.score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ passage }) => passage);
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
