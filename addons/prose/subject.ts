// A sentence can hold the right figure and still be wrong: "Harbour sold 712" does not say what Airport sold.
import { isGlue, MONTHS, NUMBER_WORDS } from "../../engine/english.js";
import { nameKey } from "../../engine/written-values.js";
import { candidatesIn } from "./candidates.js";
import { LONGEST_READ, plain } from "./infer.js";

/** One word of a name. Only one of the same sort can stand in for it: "USD" and "Q2" are not branches. */
interface Name {
  written: string;
  key: string;
  sort: string;
  /** False for a word that may have its capital only because it opens a sentence. */
  isSure: boolean;
}

const SENTENCE_END = /(?<=[.!?]) (?=\W*\p{Lu})|\n/u;
const CLAUSE_BREAK = /[,;] | (?:and|but|while|whereas) /g;
const WORD = /\p{L}[\p{L}\p{M}\d]*|(?<![\d.,])\b(?:19|20)\d\d\b(?![.,]\d)/gu;
/** An opening word that names the quantity, or only leads into the sentence. */
const NO_SUBJECT =
  /^(\w+(ing|ed|ly)|total|net|sum|average|mean|count|answer|result|around|thus|here)\b|^\w+ (is|are|was|were|came|total\w*|amount\w*)\b/i;
const MONTH_KEYS = MONTHS.map(nameKey);

/** The name that a reply gives its figure to in place of one that the question has. `names` are values of the table. */
export function otherSubject(reply: string, figure: string, question: string, names: string[]): string | undefined {
  const known = new Set(names.map(nameKey));
  const sureIn = (text: string): Name[] => namesIn(text, known).filter(({ isSure }) => isSure);
  const unsigned = (number: string): string => number.replace(/^-/, "");
  const sentences = plain(reply.slice(0, LONGEST_READ)).replaceAll("*", "").split(SENTENCE_END);

  for (const [index, sentence] of sentences.entries()) {
    const found = candidatesIn(sentence, question, known).find(({ written }) => unsigned(written) === unsigned(figure));
    if (!found) continue;
    const breaks = [...sentence.matchAll(CLAUSE_BREAK)].map((match) => match.index);
    const [start = 0, end] = [breaks.findLast((at) => at < found.start), breaks.find((at) => at > found.start)];
    // A clause with no name is about what was named before it.
    const before = [sentence.slice(0, start), ...sentences.slice(0, index).reverse()];
    const nearestFirst = [namesIn(sentence.slice(start, end), known), ...before.map(sureIn)];
    const inQuestion = new Set(question.match(WORD)?.map(nameKey));
    const standIns = sureIn(plain(question)).map(({ key, sort }) => {
      const isRival = (name: Name): boolean => name.sort === sort && !inQuestion.has(name.key);
      const deciding = nearestFirst.find((group) => group.some((name) => name.key === key || isRival(name)));
      return deciding?.some((name) => name.key === key) ? undefined : deciding?.find(isRival)?.written;
    });
    return standIns.find(Boolean);
  }
  return undefined;
}

function namesIn(text: string, known: Set<string>): Name[] {
  return [...text.matchAll(WORD)].flatMap(({ 0: written, index }) => {
    const key = nameKey(written);
    const isKnown = known.has(key);
    const isOrdinary = isGlue(written.toLowerCase()) || NUMBER_WORDS.includes(key) || written === "may";
    if (isOrdinary || !(isKnown || /^[\p{Lu}\d]/u.test(written))) return [];
    const isInside = /[\p{L}\d,;] \(?$|^ $/u.test(text.slice(Math.max(0, index - 3), index));
    const isSure = isKnown || isInside || text.startsWith("'s", index + written.length);
    if (!isSure && NO_SUBJECT.test(text.slice(index))) return [];
    const shape = /\d|^\p{Lu}{2}/u.test(written) ? written.replace(/\d/g, "0").replace(/\p{L}/gu, "A") : "word";
    return [{ written, key, isSure, sort: MONTH_KEYS.includes(key) ? "month" : shape }];
  });
}
