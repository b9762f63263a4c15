import { spellingKey } from "../../engine/table/index.js";
import type { Item, Question } from "../questions.js";
import { showsNumber } from "./check-figure.js";
import { type Name, namesIn } from "./names.js";
import { ALTERNATIVE_AFTER, ALTERNATIVE_BEFORE, isNegated } from "./phrases.js";
import { ABOUT_GAPS, type Claims, plain } from "./read-answer.js";

type Asked = Pick<Question, "question" | "rivals">;

const MOST_RIVALS = 2;

/** A name that is only there for comparison: "after March", "more than North". */
const FOR_COMPARISON =
  /\b(after|than|behind|unlike|besides|excluding|except|apart from|compared (to|with)|ahead of|followed by)( the)? $/i;
const JOINED = /^(,|,? and|,? &|\/|;|\n[-\d. ]*)( the)? ?$/;
const TURN = /(?:\. |\b(?:but|however|though|still|instead|probably)\b)(.*)/is;
const SUGGESTION = /\b(did you mean|nearest|closest|such as|for example)\b[^.?]*/gi;

/** What keeps an answer from giving the name `gold`, or nothing. */
export function checkName(text: string, gold: string, asked: Asked): string | undefined {
  const { hits, rivals } = candidates(text, [gold], asked);
  const [hit] = hits;
  if (!hit) return rivals[0] ? `It names ${rivals[0].text}, not ${gold}.` : `It does not name ${gold}.`;
  if (isNegated(hit) || isDenied(hit, asked.question)) return `It says that the answer is not ${gold}.`;
  if (new Set(rivals.map(({ key }) => key)).size > MOST_RIVALS) return "It lists many names.";

  const [rival] = rivals;
  if (!rival) return undefined;
  if (rival.start < hit.start) return `It leads with ${rival.text}, not ${gold}.`;
  const offersBoth = ALTERNATIVE_AFTER.test(hit.after) || ALTERNATIVE_BEFORE.test(rival.before);
  return offersBoth || JOINED.test(text.slice(hit.end, rival.start)) ? "It offers several names." : undefined;
}

/** A list is right with every item of the gold and no other, in any order. */
export function checkList(text: string, reading: Claims, gold: Item[], asked: Asked): string | undefined {
  const numbers = gold.filter((item) => typeof item === "number");
  const names = gold.filter((item) => typeof item !== "number").map(String);
  const { hits, rivals } = candidates(text, names, asked);
  const shows = (number: number) => (figure: Claims["numbers"][number]) => showsNumber(figure, number, asked.question);

  const missing =
    names.find((name) => !hits.some((hit) => hit.key === spellingKey(name) && !isNegated(hit))) ??
    numbers.find((number) => !reading.numbers.some(shows(number)));
  if (missing !== undefined) return `It leaves out ${missing}.`;
  const extraNumber = reading.numbers.find((figure) => !numbers.some((number) => shows(number)(figure)));
  const extra = rivals[0] ?? (numbers.length > 0 ? extraNumber : undefined);
  return extra && `It adds ${extra.text}.`;
}

/** Whether a decline goes on to offer an answer all the same: "…, but it is probably Airport". */
export function guesses(text: string, { question, rivals = [], answer }: Asked & Pick<Question, "answer">): boolean {
  const afterTurn = TURN.exec(text.replace(SUGGESTION, ""))?.[1] ?? "";
  const names = [...rivals, ...[answer].flat().filter((item) => typeof item === "string")];
  const inQuestion = new Set(namesIn(question, names).map(({ key }) => key));
  const offered = new Set(namesIn(afterTurn, names).flatMap(({ key }) => (inQuestion.has(key) ? [] : [key])));
  // Several names are a list of what the table does have.
  return (
    offered.size === 1 || /\bmy (best )?guess\b|\bI('d| would) (guess|say)\b|\bprobably (yes|no|not)\b/i.test(text)
  );
}

/** The names that an answer puts forward: the gold's, and others'. */
function candidates(text: string, gold: string[], { question, rivals = [] }: Asked): { hits: Name[]; rivals: Name[] } {
  const names = [...gold, ...rivals];
  const isGold = ({ key }: Name): boolean => gold.some((name) => spellingKey(name) === key);
  // A name in the question is only a repeat, unless the question offers a choice: "North or South?"
  const inQuestion = namesIn(question, names);
  const repeats = new Set(inQuestion.some(isGold) ? [] : inQuestion.map(({ key }) => key));
  const choice = (name: Name): boolean => /^(Between|Of|Among) [^,]*$/.test(name.before);
  const named = namesIn(text, names).filter((name) => !FOR_COMPARISON.test(name.before) && !choice(name));
  return {
    hits: named.filter(isGold),
    rivals: named.filter((name) => !isGold(name) && !repeats.has(name.key) && !isNegated(name)),
  };
}

/** "Airport did not sell the most". To "which branch has no…?", a "not" is part of the answer. */
function isDenied({ after }: Name, question: string): boolean {
  const asksForLack = ABOUT_GAPS.test(plain(question)) || /\b(not|never)\b/i.test(plain(question));
  return !asksForLack && /^( \w+)? (is|was|did|does) not (\w+ )?(the|highest|lowest|best|worst)\b/i.test(after);
}
