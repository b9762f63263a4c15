import { type NumberInText, numbersIn } from "../table/index.js";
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

const WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
/** Not "the one with", "one of them" or "twenty-one". */
const IN_WORDS = new RegExp(
  `(?<![\\w-]|\\b(?:the|no|any|which|each|this|that) (?=one)|\\b(?:below|above|than|ty|hundred) )(${WORDS.join("|")})(?![\\w-]|(?<=one) of\\b| (?:hundred|thousand|million))`,
  "gi",
);

const SCOPE =
  /(\b(out of|across|among|(of|over) (the|its|all))|\d of|(^|[.,] )of|\b(table|data|dataset|file) (only )?(has|contains|covers|lists|includes)( only| just)?)( the| all)? $/i;
const DATA_NOTE =
  /^( \w+){0,3}? (missing|blank|empty|skipped|excluded|dropped|ignored|removed|duplicated?s?|repeated)\b/i;
const COUNTED = /^ (?:\w+ )?(row|record|entr|column|value|cell|spelling|year)(?:s|y|ies)?\b/i;
const BEFORE_A_YEAR = /\b(in|for|year|during|since|covers|only|[JFMASOND][a-z]+(ary|rch|ril|ay|une|uly|ust|ber)) $/;
const ASKS_FOR_A_YEAR = /\b((what|which) year|when)\b/i;
const ASKS_FOR_A_COUNT_OF_DATA =
  /\b(how many|number of|count)\b.*\b(rows?|records?|entries|columns|values|cells|spellings|years|missing|blank|empty|duplicat\w+)\b/i;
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
  const words = [...text.matchAll(IN_WORDS)].map(({ 0: word, index }) => ({
    value: WORDS.indexOf(word.toLowerCase()),
    text: word,
    start: index,
    end: index + word.length,
    decimals: 0,
    percent: false,
  }));
  return [...numbersIn(text), ...words].sort((a, b) => a.start - b.start);
}

function toFigure({ value, start, end, decimals, percent }: NumberInText, answer: string, question: string): Figure {
  const mention = mentionAt(answer, start, end);
  const [, move] = MOVES_BEFORE.exec(mention.before) ?? MOVES_AFTER.exec(mention.after) ?? [];
  const zeros = decimals === 0 && ROUNDED.test(mention.before) ? (/(?<=\d)0*$/.exec(`${value}`)?.[0].length ?? 0) : 0;
  return {
    ...mention,
    value: move && FALLS.test(move) ? -Math.abs(value) : value,
    unit: 10 ** (zeros - decimals),
    percent,
    sign: move ? "worded" : COMPARED.test(mention.after) ? "either" : "written",
    aside: decimals === 0 && !percent && isAside(mention, question),
  };
}

/** A whole number that describes the data, unless that is what the question asks about. */
function isAside({ text, before, after }: Mention, question: string): boolean {
  if (SCOPE.test(before)) return true;
  if (/^(19|20)\d\d$/.test(text) && BEFORE_A_YEAR.test(before)) return !ASKS_FOR_A_YEAR.test(question);
  return (DATA_NOTE.test(after) || COUNTED.test(after)) && !ASKS_FOR_A_COUNT_OF_DATA.test(question);
}

function isListMarker({ before, after }: Mention, answer: string): boolean {
  return /(^|\n)$/.test(before) && /^[.)] \S/.test(after) && /\n\d+[.)] /.test(answer);
}
