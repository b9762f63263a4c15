import { isGlue, NUMBER_WORDS } from "../../engine/english.js";
import { numbersIn } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import { nameKey } from "../../engine/written-values.js";

/** A number or a name in a sentence, which might be the answer. */
export interface Candidate {
  kind: "number" | "name";
  /** As a final line would write it. */
  written: string;
  start: number;
  end: number;
  /** A name that the caller gave, and not just a capitalised word. */
  isKnown?: boolean;
}

const NUMBER_WORD = new RegExp(
  `(?<![\\w-]|(?:below|the|an? \\w+|have|any) )(${NUMBER_WORDS.join("|")})(?![\\w-]| of\\b)`,
  "gi",
);
const DATE =
  /\d{4}-\d\d(-\d\d)?|(\d\d?(st|nd|rd|th)? )?\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* (\d\d?(st|nd|rd|th)?,? )?\d{4}/g;
const CAPITALISED = /(?<![\p{L}\d])\p{Lu}[\p{L}\d'+#-]*( \p{Lu}[\p{L}\d'+#-]*)*/gu;
/** A number that only gives the scope: "4 of 12", "across 8 branches", "in 2024". */
const SCOPE = /((\d|none|out) of|across|among|over)( the| all)? $/i;
const FALL = /\b(fell|fall|drop(ped)?|decreased?|declined?|down|los[st]|lower|less|fewer)\b/i;
const FALL_BEFORE = new RegExp(`${FALL.source}( by| of)? $`, "i");

/** The candidates in `text`, in order. Names are those whose keys are `known`, dates, and any other capitalised words. */
export function candidatesIn(text: string, question: string, known: Set<string>): Candidate[] {
  const spans = (pattern: RegExp): Candidate[] =>
    [...text.matchAll(pattern)].map(({ 0: written, index }) => ({
      kind: "name",
      written,
      start: index,
      end: index + written.length,
    }));
  const capitalised = spans(CAPITALISED).filter(({ written, start }) =>
    isName(written, text.slice(0, start), question),
  );
  const inWords = spans(NUMBER_WORD).map(
    (word): Candidate => ({
      ...word,
      kind: "number",
      written: String(NUMBER_WORDS.indexOf(word.written.toLowerCase())),
    }),
  );
  const numbers = numbersIn(text).map(({ text: written, start, end }): Candidate => {
    // Asked how sales changed, "they fell by 12" is -12. Asked how far they fell, it is 12, and "they rose by 12" is -12.
    const before = text.slice(0, start);
    const isOpposite = FALL.test(question)
      ? /\b(rose|grew|increased|up)( by)? $/i.test(before)
      : FALL_BEFORE.test(before) || /^\S* (lower|less|fewer)\b/.test(text.slice(end));
    return {
      kind: "number",
      written: isOpposite && /^[\d\p{Sc}]/u.test(written) ? `-${written}` : written,
      start,
      end,
    };
  });
  // Of candidates that overlap, the first and longest stays: "North East" is not also "North".
  const all = [...inWords, ...knownNames(text, known), ...spans(DATE), ...numbers, ...capitalised];
  const kept: Candidate[] = [];
  for (const next of all.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (next.start >= (kept.at(-1)?.end ?? 0)) kept.push(next);
  }
  return kept.filter(({ kind, start, end }) => kind === "name" || !isScope(text, start, end));
}

function isScope(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 20), start);
  return SCOPE.test(before) || (/\b(in|for) $/i.test(before) && /^(19|20)\d\d$/.test(text.slice(start, end)));
}

/** Whether capitalised words are a name. An ordinary word at the start of a sentence is not. */
function isName(written: string, before: string, question: string): boolean {
  const [first = ""] = words(written);
  const isOrdinary =
    isGlue(first) || /^(no|not|none|here|answer|result|total|sorry)$|ly$/.test(first) || question.includes(first);
  return first !== "i" && !(isOrdinary && /(^|[.!?:|] |\n)$/.test(before.slice(-2)));
}

function knownNames(text: string, known: Set<string>): Candidate[] {
  const tokens = [...text.matchAll(/[\p{L}\p{M}\p{N}]+[+#]*|\)/gu)];
  return tokens.flatMap(({ index: start }, i) =>
    tokens.slice(i, i + 8).flatMap((last): Candidate[] => {
      const end = last.index + last[0].length;
      const written = text.slice(start, end);
      return known.has(nameKey(written)) && /\p{L}|^0\d/u.test(written) && !isGlue(written) && written !== "may"
        ? [{ kind: "name", written, start, end, isKnown: true }]
        : [];
    }),
  );
}
