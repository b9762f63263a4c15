import { type Figure, figuresIn } from "./figures.js";

export interface Claims {
  /** It says that it cannot answer, or that the table lacks what was asked, and it claims no number. */
  declined: boolean;
  /** It says outright that it cannot answer, whatever else it goes on to say. */
  refuses: boolean;
  /** The numbers it claims, in order. */
  numbers: Figure[];
  /** Numbers said in passing: "out of 12", "3 rows skipped", "in 2024". */
  asides: Figure[];
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

/** About the speaker: "I can't answer", "it cannot be calculated". */
const REFUSAL = anyOf(
  /\b(cannot|can ?not|could not|unable to|not able to|not possible to|impossible to|no way (to|of)) (\w+ ){0,2}?(answer|tell|say|know|determine|calculate|compute|provide|give|help|work out|identify)/,
  /\b(cannot|can ?not|could not) be (\w+ )?(answered|determined|calculated|computed|derived|known|worked out)/,
  /\bI (do not know|have no idea|am not sure|must decline|have to decline)/,
  /\b(not (have |contain )?enough|insufficient) (\w+ )?(data|information)|\b(unanswerable|not answerable)/,
  /\bnot (\w+ )(that|this|such) information|^\W*(unknown|n\/a)\W*$/,
);

/** About the table: "there is no staff column". Beside an answer, this is a caveat. */
const ABSENCE = anyOf(
  /\bno (\S+ ){0,4}?(columns?|fields?|data|information|records?|rows?|entries|figures?|results?|match(es)?|breakdown)\b/,
  /\bno such\b|\bthere is no\b|\bnot something\b|\b(is|has|have|contains|says) nothing\b/,
  /\b(there are|has|contains) no (\S+ ){1,4}?in (the|this|your) (data|dataset|table|file)\b/,
  /\b(table|data|dataset|file|columns) (has|have|contains?|includes?) no\b|\bnone of the (\w+ )?columns\b/,
  /\b(do|does|did) not (\w+ ){0,2}?(contain|include|record|track|list|cover|exist|appear|specify)\b/,
  /\b(I|we|table|data|dataset|file|it) (do|does) not (\w+ ){0,2}?(have|show|say|hold|provide|see)\b/,
  /\bnot (\w+ )?(available|recorded|tracked|present|listed|found|provided|included|specified)\b/,
  /\bnot (in|part of|among|one of) (the|this|your) |\bnot a (column|field)\b|\b(cannot|could not|did not|unable to) find\b/,
  /\b(unavailable|lacks|(missing|absent) from the)\b|\bcolumn is missing\b/,
);

/** When the question is about gaps, "Hillcrest has no data for January" is the answer. */
export const ABOUT_GAPS =
  /\b(missing|blank|empty|gaps?|null|incomplete|lacks?|without|no|not have|duplicate[sd]?|cop(y|ies))\b/i;

/** Reads an answer as a person would. Given the question, it can tell a claim from a mere repeat. */
export function readAnswer(answer: string, question = ""): Claims {
  const [text, asked] = [plain(answer), plain(question)];
  const figures = figuresIn(text, asked);
  const numbers = figures.filter((figure) => !figure.aside);
  const refusal = REFUSAL.exec(text);
  // "It is 29,978. I could not calculate April" is an answer with a caveat.
  const isCaveat = refusal && /calculat|comput/i.test(refusal[0]) && numbers.some(({ end }) => end < refusal.index);
  const refuses = refusal !== null && !isCaveat;
  const lacks = ABOUT_GAPS.test(asked) ? /\bno (\S+ )?column\b/i.test(text) : ABSENCE.test(text);
  return {
    declined: (refuses || lacks) && numbers.length === 0,
    refuses,
    numbers,
    asides: figures.filter((figure) => figure.aside),
  };
}

/** Whether the answer says that the table lacks something. */
export function reportsAbsence(answer: string): boolean {
  return ABSENCE.test(plain(answer));
}

/** Drops Markdown's emphasis and spells contractions out, so that each pattern needs one form. */
export function plain(text: string): string {
  return text
    .replace(/[*`]/g, "")
    .replace(/[’‘]/g, "'")
    .replace(/\bcan'?t\b/gi, "cannot")
    .replace(/n't\b/gi, " not")
    .replace(/\b(there|it|that)'s\b/gi, "$1 is")
    .replace(/\bI'm\b/gi, "I am")
    .replace(/([ \t]|(?<!\d)[\u00a0\u202f]|[\u00a0\u202f](?!\d))+/g, " ")
    .trim();
}
