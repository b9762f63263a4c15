import { hasOnlyStems, isContent, isGlue, stem } from "../../engine/english.js";
import { type Column, labels, type NamedValue, type Table, valuesIn } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import { type Shape, shapeOf } from "./shape.js";

/** What the coach reads from an English question, once: its kind, and what it says that the table also says. */
export interface Mentions {
  /** The kind of answer that the question wants. */
  shape: Shape;
  values: NamedValue[];
  /** Values that it seems to name in part, as by a surname, or in another form, as by a plural. */
  partValues: NamedValue[];
  /** Columns whose whole name is in the question. */
  columns: Column[];
  /** The question's words that are neither: synonyms, verbs, or things the table lacks. */
  unmatched: string[];
}

/** Longer values, and columns with more values, are not searched for parts. */
const SEARCHED = { values: 10_000, length: 80 };

export function findMentions(table: Table, question: string): Mentions {
  const values = valuesIn(table, question);
  const asked = words(question);
  const stems = new Set(asked.map(stem));
  const isNamed = ({ name }: Column): boolean => {
    const parts = words(name).filter((word) => !isGlue(word));
    return hasOnlyStems(parts, stems) || stems.has(stem(words(name).join("")));
  };
  const names = [...table.columns.map(({ name }) => name), ...values.map(({ value }) => value)];
  const matched = new Set(names.flatMap((name) => [...words(name), words(name).join("")]).map(stem));
  const unmatched = asked.filter((word) => isContent(word) && !/\d/.test(word) && !matched.has(stem(word)));
  return {
    shape: shapeOf(question),
    values,
    partValues: namedInPart(table, question, unmatched),
    columns: table.columns.filter(isNamed),
    unmatched,
  };
}

/** The one value that holds a capitalised word of the question or two of its words in a row, or has a word's stem. */
function namedInPart(table: Table, question: string, unmatched: string[]): NamedValue[] {
  const asked = words(question);
  const capitalised = (question.match(/(?<=[^.?!\s] ['"]?)\p{Lu}\p{L}{2,}/gu) ?? []).flatMap(words);
  const clues = [
    ...capitalised.filter((word) => unmatched.includes(word)),
    ...asked.flatMap((word, at) => {
      const pair = [word, asked[at + 1] ?? ""];
      return pair.every((each) => unmatched.includes(each)) ? pair.join(" ") : [];
    }),
  ];
  if (unmatched.length === 0) return [];
  const candidates = table.columns
    .filter(({ type, distinct }) => type === "text" && distinct <= SEARCHED.values)
    .flatMap((column) => labels(table, column).map((value) => ({ column, value: String(value) })))
    .filter(({ value }) => value.length <= SEARCHED.length)
    .map((named) => ({ named, text: ` ${words(named.value).join(" ")} ` }));
  const stems = unmatched.map(stem).filter((base) => base !== "may" && base !== "yes");
  const holders = [
    ...clues.map((clue) => candidates.filter(({ text }) => text.includes(` ${clue} `))),
    ...stems.map((base) => candidates.filter(({ text }) => stem(text.trim()) === base)),
  ];
  return [...new Set(holders.flatMap((found) => (found.length === 1 ? found.map(({ named }) => named) : [])))];
}
