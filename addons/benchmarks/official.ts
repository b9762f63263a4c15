import type { Cell } from "../../engine/table/index.js";
import { isTable, type Reading } from "../../lib/answer.js";
import type { Question, Verdict } from "../../lib/grade.js";
import { matchesDaBench, namedValues } from "./dabench.js";
import { matchesDataBench } from "./databench.js";
import { toText } from "./python.js";
import { matchesWtq } from "./wtq.js";

type Official = NonNullable<Question["official"]>;

/**
 * Grades by a benchmark's own rule. The prediction is written the same way whatever the gold or its type.
 * DABench looks for its `@name[value]` pairs in the text of the `answer`.
 */
export function gradeOfficially(
  official: Official,
  { value = null, declined }: Partial<Reading>,
  answer: string,
): Verdict {
  const text = `${answer}\n${typeof value === "string" ? value : ""}`;
  const gavePairs = official.format === "dabench" && namedValues(text).size > 0;
  if (declined && !gavePairs) return { grade: "declined", why: "It declined an answerable question." };
  if (official.format === "dabench") return verdict("The answer", matchesDaBench(text, official.gold));
  if (isTable(value) && value.columns.length > 1) return verdict("A table of several columns", false);

  const prediction = isTable(value) ? value.rows.flat() : value;
  const isRight =
    official.format === "databench"
      ? matchesDataBench(toText(prediction), official.gold, official.type)
      : matchesWtq([prediction ?? []].flat().map(wtqText), official.gold, official.canonical);
  return verdict(toText(prediction), isRight);
}

function verdict(predicted: string, isRight: boolean): Verdict {
  return isRight
    ? { grade: "correct", why: `${predicted} matches by the official rule.` }
    : { grade: "wrong", why: `${predicted} does not match by the official rule.` };
}

/** WikiTableQuestions has no booleans: it writes "yes" and "no". */
function wtqText(item: Cell): string {
  if (typeof item === "boolean") return item ? "yes" : "no";
  return String(item ?? "");
}
