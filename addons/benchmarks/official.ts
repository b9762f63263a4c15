import { readAnswer } from "../../lib/prose/read-answer.js";
import type { Attempt, Question, Verdict } from "../../lib/questions.js";
import { matchesDaBench, namedValues } from "./dabench.js";
import { matchesDataBench } from "./databench.js";
import { toText } from "./python.js";
import { matchesWtq } from "./wtq.js";

type Official = NonNullable<Question["official"]>;
type Said = Pick<Attempt, "answer" | "value" | "declined">;

/** Grades by a benchmark's own rule. The prediction is written the same way whatever the gold or its type. */
export function gradeOfficially(official: Official, run: Said): Verdict {
  if (official.format !== "dabench" && run.value === undefined) {
    throw new Error(`${official.format} grades a bare value, so solve must return a run with a "value" field.`);
  }
  const gavePairs = official.format === "dabench" && namedValues(run.answer).size > 0;
  if (!gavePairs && (run.declined ?? readAnswer(run.answer).declined)) {
    return { grade: "declined", why: "It declined an answerable question." };
  }
  const predicted = official.format === "dabench" ? "The answer" : toText(run.value);
  return matches(official, run)
    ? { grade: "correct", why: `${predicted} matches by the official rule.` }
    : { grade: "wrong", why: `${predicted} does not match by the official rule.` };
}

function matches(official: Official, { answer, value }: Said): boolean {
  switch (official.format) {
    case "databench":
      return matchesDataBench(toText(value), official.gold, official.type);
    case "dabench":
      return matchesDaBench(answer, official.gold);
    case "wtq": {
      // WikiTableQuestions has no booleans: it writes "yes" and "no".
      const items = [value ?? []]
        .flat()
        .map((item) => (typeof item === "boolean" ? yesOrNo(item) : String(item ?? "")));
      return matchesWtq(items, official.gold, official.canonical);
    }
  }
}

function yesOrNo(truth: boolean): string {
  return truth ? "yes" : "no";
}
