import { isContent, isGlue, stem } from "../../engine/english.js";
import type { Column, NamedValue } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import type { Briefing } from "../../lib/analyst.js";

/** What an English question says that the table also says. */
export interface Mentions {
  values: NamedValue[];
  /** Always empty. It is kept for checks that were written to read it. */
  partValues: NamedValue[];
  /** Columns whose whole name is in the question. */
  columns: Column[];
  /** The question's words that are neither: synonyms, verbs, or things the table lacks. */
  unmatched: string[];
}

export function findMentions({ table, question, values }: Briefing): Mentions {
  const asked = words(question);
  const stems = new Set(asked.map(stem));
  const isNamed = ({ name }: Column): boolean => {
    const parts = words(name).filter((word) => !isGlue(word));
    return (parts.length > 0 && parts.every((word) => stems.has(stem(word)))) || stems.has(stem(words(name).join("")));
  };
  const names = [...table.columns.map(({ name }) => name), ...values.map(({ value }) => value)];
  const matched = new Set(names.flatMap((name) => [...words(name), words(name).join("")]).map(stem));
  const unmatched = asked.filter((word) => isContent(word) && !/\d/.test(word) && !matched.has(stem(word)));
  return { values, partValues: [], columns: table.columns.filter(isNamed), unmatched };
}
