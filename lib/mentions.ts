import { type Column, distinctValues, type Table } from "../engine/table/index.js";
import { isContent, isGlue, stem, words } from "../engine/words.js";

export interface NamedValue {
  column: Column;
  value: string;
}

/** What a question says that the table also says. */
export interface Mentions {
  values: NamedValue[];
  /** Values that it seems to name in part, as by a surname. */
  partValues: NamedValue[];
  /** Columns whose whole name is in the question. */
  columns: Column[];
  /** The question's words that are neither: synonyms, verbs, or things the table lacks. */
  unmatched: string[];
}

const LONGEST_VALUE_WORDS = 8;
/** A column with more values than this is not searched for parts of them. */
const SEARCHED_VALUES = 10_000;

export function findMentions(table: Table, question: string): Mentions {
  const asked = words(question);
  const stems = new Set(asked.map(stem));
  const isNamed = ({ name }: Column): boolean => {
    const parts = words(name).filter((word) => !isGlue(word));
    return (parts.length > 0 && parts.every((word) => stems.has(stem(word)))) || stems.has(stem(words(name).join("")));
  };
  const columns = table.columns.filter(isNamed);
  const values = namedValues(table, asked, columns);
  const names = [...table.columns.map(({ name }) => name), ...values.map(({ value }) => value)];
  const matched = new Set(names.flatMap((name) => [...words(name), words(name).join("")]).map(stem));
  const unmatched = asked.filter((word) => isContent(word) && !/\d/.test(word) && !matched.has(stem(word)));
  return { values, partValues: namedInPart(table, question, unmatched), columns, unmatched };
}

/** The one value that holds a capitalised word of the question, or two of its words in a row. */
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
  if (clues.length === 0) return [];
  const candidates = [...valueIndex(table).values()]
    .flat()
    .filter(({ column, value }) => column.distinct <= SEARCHED_VALUES && value.length <= 10 * LONGEST_VALUE_WORDS)
    .map((named) => ({ named, text: ` ${words(named.value).join(" ")} ` }));
  const holders = clues.map((clue) => candidates.filter(({ text }) => text.includes(` ${clue} `)));
  return [...new Set(holders.flatMap((found) => (found.length === 1 ? found.map(({ named }) => named) : [])))];
}

/** Takes the longest run of words that is a value, so that "New York" is not also "York". */
function namedValues(table: Table, asked: string[], namedColumns: Column[]): NamedValue[] {
  const index = valueIndex(table);
  const headerWords = new Set(namedColumns.flatMap(({ name }) => words(name)));
  const found = new Set<NamedValue>();
  for (let start = 0; start < asked.length; start++) {
    for (let end = Math.min(asked.length, start + LONGEST_VALUE_WORDS); end > start; end--) {
      const run = asked.slice(start, end);
      const matches = index.get(run.map(stem).join(""));
      if (!matches || run.every((word) => !isContent(word) || headerWords.has(word))) continue;
      const inNamedColumn = matches.filter(({ column }) => namedColumns.includes(column));
      for (const match of (inNamedColumn.length > 0 ? inNamedColumn : matches).slice(0, 2)) found.add(match);
      start = end - 1;
      break;
    }
  }
  return [...found];
}

const indexes = new WeakMap<Table, Map<string, NamedValue[]>>();

/** A table's text values by their words, built once for all the questions asked of it. */
function valueIndex(table: Table): Map<string, NamedValue[]> {
  const known = indexes.get(table);
  if (known) return known;
  const index = new Map<string, NamedValue[]>();
  for (const column of table.columns.filter(({ type }) => type === "text")) {
    for (const { value } of distinctValues(table, column)) {
      const key = words(String(value)).map(stem).join("");
      const alike = index.get(key) ?? [];
      alike.push({ column, value: String(value) });
      index.set(key, alike);
    }
  }
  indexes.set(table, index);
  return index;
}

/** The columns that a question most likely needs, in the table's order. A word counts for more the fewer headers have it. */
export function relevantColumns(table: Table, question: string, most: number, mentions?: Mentions): Column[] {
  if (table.columns.length <= most) return table.columns;
  const { columns: named, values, partValues } = mentions ?? findMentions(table, question);
  const asked = new Set(
    words(question)
      .filter((word) => !isGlue(word))
      .map(stem),
  );
  const headers = table.columns.map((column) => ({ column, stems: words(column.name).map(stem) }));
  const weights = [...asked].map((word) => ({
    word,
    weight: 1 / headers.filter(({ stems }) => stems.includes(word)).length,
  }));
  const scored = headers.map(({ column, stems }) => {
    const isCertain = named.includes(column) || [...values, ...partValues].some((value) => value.column === column);
    const shared = weights.filter(({ word }) => stems.includes(word));
    return { column, score: shared.reduce((sum, { weight }) => sum + weight, isCertain ? 10 : 0) };
  });
  const best = new Set(
    scored
      .toSorted((a, b) => b.score - a.score)
      .slice(0, most)
      .map(({ column }) => column),
  );
  return table.columns.filter((column) => best.has(column));
}
