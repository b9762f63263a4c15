import { type NumberInText, numbersIn } from "../../engine/table/index.js";
import { isAside } from "./asides.js";
import { numberWordsIn } from "./number-words.js";
import { type Mention, mentionAt } from "./phrases.js";

/** A number in an answer, read with the words around it. */
export interface Figure extends Mention {
  /** "Fell by 1,200" is -1200. */
  value: number;
  /** What its last digit counts: 0.01 for "3.50", 100000 for "1.2 million", 1000 for "about 712,000". */
  unit: number;
  percent: boolean;
  /** Where its sign comes from. "1,200 lower" can be either: it depends on which side is named first. */
  sign: "written" | "worded" | "either";
  aside: boolean;
}

const DOWN = "fell|fall(?:en|s)?|drop(?:ped|s)?|decreased?|declined?|down|los[st]|lose|shrank|shrink|deficit|shortfall";
const UP = "rose|rise|risen|grew|grow(?:th|n)?|increased?|up|gain(?:ed)?";
const ROUGHLY = "about|around|roughly|approximately|nearly|almost";

export const FALLS = new RegExp(`\\b(${DOWN})\\b`, "i");
const MOVES_BEFORE = new RegExp(`\\b(${DOWN}|${UP})(?: (?:by|of|was|is))?(?: (?:${ROUGHLY}))? $`, "i");
const MOVES_AFTER = /^ (drop|fall|decrease|decline|loss|deficit|rise|increase|growth|gain)\b/i;
const COMPARED = /^( \w+)? (lower|less|fewer|behind|below|smaller)\b/i;
const ROUNDED = new RegExp(`(\\b(${ROUGHLY})|~|≈) ?$`, "i");
const STATES = /(^|[.:=\n] ?|\b(is|are|was|were|all) )$/i;

/** The numbers in an answer, leaving out those that only repeat the question. */
export function figuresIn(answer: string, question: string): Figure[] {
  const asked = numbersAndWords(question);
  return numbersAndWords(answer).flatMap((number) => {
    const figure = toFigure(number, answer, question);
    if (isListMarker(figure, answer)) return [];
    if (!asked.some(({ value, percent }) => value === number.value && percent === number.percent)) return [figure];
    // A number from the question can still be the answer ("All 8 did"), but only when nothing else is.
    return STATES.test(figure.before) ? [{ ...figure, aside: true }] : [];
  });
}

function numbersAndWords(text: string): NumberInText[] {
  return [...numbersIn(text), ...numberWordsIn(text)].sort((a, b) => a.start - b.start);
}

function toFigure({ value, start, end, decimals, percent }: NumberInText, answer: string, question: string): Figure {
  const mention = mentionAt(answer, start, end);
  const zeros = decimals === 0 && ROUNDED.test(mention.before) ? (/(?<=\d)0*$/.exec(`${value}`)?.[0].length ?? 0) : 0;
  return {
    ...mention,
    ...signed(value, mention, question),
    unit: 10 ** (zeros - decimals),
    percent,
    aside: decimals === 0 && !percent && isAside(mention, question),
  };
}

function signed(value: number, { before, after }: Mention, question: string): Pick<Figure, "value" | "sign"> {
  const [, move] = MOVES_BEFORE.exec(before) ?? MOVES_AFTER.exec(after) ?? [];
  if (move) return { value: FALLS.test(move) ? -Math.abs(value) : value, sign: "worded" };
  if (!COMPARED.test(after)) return { value, sign: "written" };
  // "Lower than January" has a known direction when the question also measures against January.
  const baseline = (text: string): string | undefined => /\bthan (?:in |the )*(\w+)/i.exec(text)?.[1];
  const sameBaseline = baseline(after) !== undefined && baseline(after) === baseline(question);
  return sameBaseline ? { value: -Math.abs(value), sign: "worded" } : { value, sign: "either" };
}

function isListMarker({ before, after }: Mention, answer: string): boolean {
  return /(^|\n)$/.test(before) && /^[.)] \S/.test(after) && /\n\d+[.)] /.test(answer);
}
