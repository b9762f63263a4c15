import type { NumberInText } from "../../engine/table/index.js";

const UP_TO_TEN = "zero one two three four five six seven eight nine ten";
const UP_TO_TWENTY = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const WORDS = `${UP_TO_TEN} ${UP_TO_TWENTY}`.split(" ");

/** Not part of a longer number ("twenty-four", "two hundred") or of an idiom ("below zero"). */
const NUMBER_WORD = new RegExp(
  `(?<![\\w-]|\\b(below|above|than|hundred) )(${WORDS.join("|")})(?![\\w-]| (hundred|thousand|million))`,
  "gi",
);
/** "One" is mostly a pronoun: "an earlier one", "one of them". It is a number only where one is due. */
const NUMBER_IS_DUE = /(^|[.,:;(\n] ?|\b(is|was|has|had|found|only|just|exactly|and|in|by) )$/i;

/** Small numbers that are spelled out, in the shape that `numbersIn` gives for digits. */
export function numberWordsIn(text: string): NumberInText[] {
  return [...text.matchAll(NUMBER_WORD)].flatMap(({ 0: word, index: start }) => {
    const [value, end] = [WORDS.indexOf(word.toLowerCase()), start + word.length];
    const isPronoun = value === 1 && (!NUMBER_IS_DUE.test(text.slice(0, start)) || text.startsWith(" of ", end));
    return isPronoun ? [] : [{ value, text: word, start, end, decimals: 0, percent: false }];
  });
}
