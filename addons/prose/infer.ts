// The fallback for a reply with no final line. It applies a few simple rules, and gives up where they do not decide.
import type { Cell, Rows } from "../../engine/table/types.js";
import { bareNumber, nameKey } from "../../engine/written-values.js";
import { type Reading, readCell, readValue } from "../../lib/answer.js";
import { type Candidate, candidatesIn } from "./candidates.js";

export interface Context {
  question: string;
  /** The last query's result. */
  result?: Rows;
  /** Names to recognise, beside those in the result. */
  names?: string[];
  /** What sort of answer to look for, if the caller knows. */
  kind?: Candidate["kind"] | "yesOrNo";
  isList?: boolean;
}

/** A context, with the result's cells and the keys of all known names worked out once. */
type Search = Context & { cells: Cell[]; known: Set<string> };

const REFUSAL =
  /\b(cannot|could not|unable to|not able to|not possible to|no way (to|of)) (\w+ ){0,2}?(answer|tell|say|know|determin|calculat|comput|provid|giv|find|predict|retriev)|\bI do not know|\bnot (\w+ )?(enough|that) (data|information)/i;
const ABSENCE =
  /\bno (\S+ ){0,3}?(columns?|data|information|rows (were )?(matched|found))\b|\bthere is no\b|\b(table|data|dataset) has no\b|\bnot (\w+ )?(contain|include|record|track|captur|availab|part of|something|one of the columns|in th(e|is) (table|data))|\boutside (\w+ )scope/i;
/** When the question is about what is missing, a "no" or a "not" can be part of the answer. */
const ABOUT_ABSENCE = /\b(missing|blank|empty|without|no|not|never|duplicated?s?)\b/i;
/** An opening clause that only sets the scene or gives a caveat. */
const INTRODUCTION =
  /^((although|based on|according to|looking|using|between|across|among|of|out of)\b.*?, |.*\b(no|not|missing)\b.*, (so|but) (?=.*(\d|: )))/i;
/** From here on, a sentence only compares or adds detail. */
const COMPARISON =
  /(, (with|not|but|while|although|and no)|;| (than|versus|compared|followed by|ahead of|behind))\b.*|;.*/i;
/** "Oban: 5; Uig: 9" gives several figures and chooses none. */
const BREAKDOWN = /^[\w ]+: \p{Sc}?[\d,.]+[;.,] [\w ]+: \p{Sc}?\d/u;
const LIST_ITEM = /^\s*([-*•]|\d+[.)]) /;
export const LONGEST_READ = 4000;

/** Improves on the reading of a reply's final `line`. An inferred reading with no value and no decline means "unsure". */
export function inferReading(reply: string, line: Reading, context: Context): Reading {
  const { written } = line;
  if (written === undefined) return { ...line, ...infer(reply, context), inferred: true };

  const isNew = ({ value }: Partial<Reading>): boolean =>
    typeof value === "string" && !context.result?.rows.flat().includes(value);
  // The line itself may hold a sentence: "Final answer: Oban, with 12 sailings".
  const found = isNew(line) && /[(\\]|, | \S+ /.test(written) && !written.startsWith("@") && infer(written, context);
  return found && !isNew(found) ? { ...line, ...found, inferred: true } : line;
}

function infer(reply: string, given: Context): Partial<Reading> | undefined {
  const { question, result, names = [] } = given;
  const cells = result?.rows.flat() ?? [];
  const known = new Set([...names, ...cells.filter((cell) => typeof cell === "string")].map(nameKey));
  const context = { ...given, kind: given.kind ?? kindAsked(question), cells, known };
  const bare = readValue(reply.trim().replace(/\.$/, ""), result);
  const isBare = typeof bare.value === "string" ? cells.includes(bare.value) : bare.value !== null;
  if (isBare && !/ (lower|less|fewer)$/.test(bare.written ?? "")) return bare;

  const lines = plain(reply.slice(0, LONGEST_READ)).split("\n");
  const prose = lines.filter((line) => !LIST_ITEM.test(line) && !/^\s*([#|]|\*\*[^*]*(:\*\*|\*\*:)$|$)/.test(line));
  const sentences = prose.flatMap((line) => line.split(/(?<=[.!?]\**) (?=\W*\p{Lu})/u));
  const opening = (sentences[0] ?? "").replaceAll("*", "").replace(/^(the )?answer(:| is) /i, "");

  const [, yesOrNo] = /^(yes|no|true|false) ?([,.;:!–—-]|$)/i.exec(opening) ?? [];
  if (yesOrNo) return readValue(yesOrNo);
  if (context.kind === "number" && /^(none|no)\b/i.test(opening) && !ABSENCE.test(opening)) return readValue("0");

  const refuses = REFUSAL.test(opening);
  if (refuses || (ABOUT_ABSENCE.test(plain(question)) ? /\bno (\S+ )?column/i : ABSENCE).test(opening)) {
    // A decline may give its reasons and offer help, but it may not go on to a guess.
    const statements = sentences
      .filter((sentence) => !/\?$|^(I can|If|For reference|It (only )?(covers|has))\b/.test(sentence))
      .join(" ");
    const rest = refuses ? (/\b(but|however|guess|probably|estimate)\b.*/i.exec(statements)?.[0] ?? "") : statements;
    const offered = newCandidates(rest.replace(/\(.*?\)/g, ""), { ...context, kind: undefined });
    const guesses = offered.length === 1 || offered.some(({ kind, start }) => kind === "number" || start === 0);
    if (!guesses) return { value: null, declined: true };
    if (refuses) return undefined;
  }
  const items = lines.filter((line) => LIST_ITEM.test(line)).map((line) => line.replace(LIST_ITEM, ""));
  return inferValue(sentences, items, lines.join("\n"), context);
}

function inferValue(
  sentences: string[],
  items: string[],
  whole: string,
  context: Search,
): Partial<Reading> | undefined {
  const [opening = "", ...later] = sentences;
  const { cells } = context;
  if (BREAKDOWN.test(sentences.slice(0, 2).join(" "))) return undefined;
  const lead = [...boldIn(opening), mainClause(opening), ...later.flatMap(boldIn)];
  const single = context.isList ? undefined : decide(lead, context);
  if (single) return readValue(single, context.result);

  const inSentence = newCandidates(mainClause(opening), context).map(({ written }) => written);
  const listed = items.length > 1 ? items.map((item) => decide([...boldIn(item), item], context)) : inSentence;
  const list = listed.map((written): Cell => (written === undefined ? null : readCell(written, cells)));
  const isFromResult =
    list.length > 1 && context.result?.rows.length !== 1 && list.every((item) => cells.includes(item));
  const isList = (context.isList ?? isFromResult) && list.length > 0 && !list.includes(null) && !/\bor\b/.test(opening);
  if (isList) return { value: list, declined: false };
  if (context.isList || lead.some((span) => newCandidates(span, context).length > 0)) return undefined;

  // Last, the only candidate anywhere in the reply, or one that the question has too: "4 had more than 4".
  const last = decide([mainClause(whole)], context) ?? decide(lead, { ...context, question: "" });
  return last === undefined ? undefined : readValue(last, context.result);
}

/** The first span that has any candidates decides. It must have just one, or just one that the query returned. */
function decide(spans: string[], context: Search): string | undefined {
  const span = spans.find((text) => newCandidates(text, context).length > 0);
  if (span === undefined || /\b(either|or)\b|[¼-¾]/i.test(span)) return undefined;
  if (/\b(not|never)\b/i.test(span) && !ABOUT_ABSENCE.test(plain(context.question))) return undefined;

  const found = newCandidates(span, context);
  const last = found.at(-1);
  // "Pine, oak" may name two things.
  if (last?.kind === "name" && /^(,|,? and) \w+(,|\.?$)/.test(span.slice(last.end))) return undefined;
  const separators = found.slice(1).map(({ start }, i) => span.slice(found[i]?.end, start));
  if (new Set(found.map(({ written }) => written)).size === 1) return found[0]?.written;
  const isWorking = found.length > 2 && /=|, (so|for|which is|an? \w+ of|down|up) $/.test(separators.at(-1) ?? "");
  if (isWorking) return last?.written;
  if (separators.some((separator) => /^(,|,? and| to| ?[-–/]) ?$/.test(separator))) return undefined;
  const { cells } = context;
  const quoted = found.filter(({ written }) => cells.includes(readCell(written, cells)));
  // Failing that, in "Oban was late in May" the name after "in" is not the answer.
  const subjects = found.filter(({ kind, start }) => kind === "number" || !/\b(in|for) $/.test(span.slice(0, start)));
  return [quoted, subjects].find(({ length }) => length === 1)?.[0]?.written;
}

/** The candidates of the right kind that are not in the question, unless it offers a choice ("North or South?"). */
function newCandidates(text: string, { question, known, kind }: Search): Candidate[] {
  const keyOf = ({ written }: Candidate): unknown => bareNumber(written)?.value ?? nameKey(written.replace(/'s$/, ""));
  const offersChoice = kind === "name" && / or /.test(question);
  const repeats = offersChoice ? [] : candidatesIn(plain(question), question, known).map(keyOf);
  // Unless the question asks for a name, a capitalised word at the start of a sentence does not count as one.
  const isWanted = (found: Candidate): boolean =>
    kind
      ? found.kind === kind
      : found.kind === "number" || found.isKnown || found.start > 0 || found.end >= text.length - 1;
  return candidatesIn(text, question, known).filter((found) => isWanted(found) && !repeats.includes(keyOf(found)));
}

function kindAsked(question: string): Context["kind"] {
  if (/\bhow (many|much)\b/i.test(question)) return "number";
  if (/^(is|are|was|were|does|did|has) (?!.* or )/i.test(question)) return "yesOrNo";
  return /\b(which|who)\b(?! year)/i.test(question) ? "name" : undefined;
}

/** The bold spans, except labels that end in a colon. "**A** or **B**" is one span. */
function boldIn(text: string): string[] {
  const joined = text.replace(/\*\*(,|,? and|,? or) \*\*/g, "$1 ").replace(/\bnot \*\*/g, "**not ");
  return joined.split("**").filter((span, index) => index % 2 === 1 && !span.endsWith(":"));
}

function mainClause(text: string): string {
  return text
    .replace(/\*| \(.*?\)/g, "")
    .replace(INTRODUCTION, "")
    .replace(COMPARISON, "");
}

/** Drops LaTeX and spells contractions out, so that each pattern needs one form. */
export function plain(text: string): string {
  return text
    .replace(/\\text\{.*?\}|\\(boxed|[()[\]])|[{}`\r]/g, "")
    .replace(/(?<=\d)\s(?=[Mk]\b)/g, "")
    .replace(/[’‘]/g, "'")
    .replace(/(?<!\d)[\u00a0\u202f]/g, " ")
    .replace(/\bcan'?t\b/gi, "cannot")
    .replace(/n't\b/gi, " not")
    .replace(/\b(there|it)'s\b/gi, "$1 is");
}
