import { FALLS, type Figure } from "./figures.js";
import { ALTERNATIVE_AFTER, ALTERNATIVE_BEFORE, isNegated } from "./phrases.js";
import type { Claims } from "./read-answer.js";

const MOST_NUMBERS = 6;
const MOST_LOOKALIKES = 2;

/** Words that mark a figure as the outcome of the ones before it. */
const CONCLUDES =
  /=|, for\b|\b(so|therefore|thus|total|together|combined|difference|gap|by|leaves|leaving|left|giv(es|ing)|mak(es|ing)|which is|that is|answer|result|change)\b/i;
const COMPARES = /^ (more|less|fewer|higher|lower|ahead|behind|in total)\b/i;
const NEXT_IN_A_LIST = /^(,| and|, and| to| ?[–-]) ?\W?\d/;
const PREVIOUS_IN_A_LIST = /\d%?(,| and|, and| to| ?[–-]) ?\W?$/;

/** What keeps an answer from giving the number `gold`, or nothing. */
export function checkFigure(text: string, reading: Claims, gold: number, question: string): string | undefined {
  const isGold = (figure: Figure): boolean => showsNumber(figure, gold, question);
  const figures = reading.numbers.length > 0 ? reading.numbers : reading.asides;
  if (gold === 0 && reading.numbers.length === 0 && saysNone(text)) return undefined;

  const hit = figures.find(isGold);
  if (!hit) return figures[0] ? `It gives ${figures[0].text}, not ${gold}.` : "It gives no number.";
  if (isNegated(hit)) return `It says that the answer is not ${hit.text}.`;

  const lookalikes = figures.filter((figure) => !isGold(figure) && !isNegated(figure) && couldPassFor(figure, hit));
  if (figures.length > MOST_NUMBERS || lookalikes.length > MOST_LOOKALIKES) return "It lists many numbers.";
  if (lookalikes.length === 0) return undefined;

  const isConclusion = (figure: Figure): boolean => concludes(figure, figures);
  if (ALTERNATIVE_BEFORE.test(hit.before) || ALTERNATIVE_AFTER.test(hit.after)) return "It offers several numbers.";
  if (figures.filter(isGold).some(isConclusion)) return undefined;
  if (NEXT_IN_A_LIST.test(hit.after) || PREVIOUS_IN_A_LIST.test(hit.before)) return "It offers several numbers.";
  const preferred = lookalikes.find((figure) => figure.start < hit.start);
  return preferred && `It leads with ${preferred.text}, not ${gold}.`;
}

/** Whether the figure is the gold, rounded as shown. */
export function showsNumber(figure: Figure, gold: number, question: string): boolean {
  // Asked how far sales fell, "they fell by 1,200" is 1,200. Asked how they changed, it is -1,200.
  const askedForFall = figure.sign === "worded" && (FALLS.test(question) || /\b(lower|less|fewer)\b/i.test(question));
  const values =
    figure.sign === "either" ? [figure.value, -figure.value] : [askedForFall ? -figure.value : figure.value];
  const golds = figure.percent && Math.abs(gold) < 1 ? [gold, 100 * gold] : [gold];
  return values.some((value) => golds.some((target) => roundsTo(target, value, figure.unit)));
}

function roundsTo(gold: number, shown: number, unit: number): boolean {
  const gap = Math.abs(shown - gold);
  const noise = 1e-11 * Math.abs(gold);
  if (gap <= noise) return true;
  if (Number.isInteger(gold)) return false;

  // A gold of 33.33 has itself been rounded, so 33.3333 is no worse.
  const goldDecimals = String(gold).split(".")[1]?.length ?? 0;
  const step = Math.max(unit, goldDecimals >= 2 ? 10 ** -goldDecimals : 0);
  const preciseEnough = unit > 1 ? gap <= Math.abs(gold) / 100 : unit <= Math.abs(gold) / 10;
  return gap <= step / 2 + noise && preciseEnough;
}

/** Of the same kind and within a factor of ten, so that a reader could take it for the answer. */
function couldPassFor(figure: Figure, hit: Figure): boolean {
  const ratio = (Math.abs(figure.value) || 1) / (Math.abs(hit.value) || 1);
  return figure.percent === hit.percent && ratio >= 0.1 && ratio <= 10;
}

/** The last figure of some working: "1,100 in March and 1,195 in April, so 2,295". */
function concludes(figure: Figure, figures: Figure[]): boolean {
  const earlier = figures.filter(({ start }) => start < figure.start);
  const sincePrevious = figure.before.slice(earlier.at(-1)?.end);
  return (
    earlier.length >= 2 && (figure.sign === "worded" || CONCLUDES.test(sincePrevious) || COMPARES.test(figure.after))
  );
}

/** "None" and "no branch did" are zero. "No rows matched" and "no such column" say only that nothing was found. */
function saysNone(text: string): boolean {
  return (
    /\b(none|no|not any|never)\b/i.test(text) && !/\bno (such|data|information|rows matched|(\S+ )?column)/i.test(text)
  );
}
