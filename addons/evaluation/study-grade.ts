// The study's grading rule, rebuilt from its description. Scores show it beside ours, so that readers see what the grader alone changes.
import { type Cell, numbersIn } from "../../engine/table/index.js";
import { isTable } from "../../lib/answer.js";
import type { Gradable, Grade, Question } from "../../lib/grade.js";
import { isOutage } from "../../lib/grade.js";

const TOLERANCE = 0.015;
/** The study did not publish its keywords, so this list is ours. */
const REFUSAL_KEYWORDS = [
  "cannot",
  "can't",
  "unable to",
  "not available",
  "no data",
  "no information",
  "not contain",
  "doesn't contain",
  "not include",
  "doesn't include",
];

/** Searches the whole reply: for any number within 1.5% of the gold, for a name as a substring, or for a refusal keyword. */
export function studyGrade({ answer: gold }: Pick<Question, "answer">, run: Gradable): Grade {
  if (isOutage(run)) return "error";
  // The analyst takes the final line out of `answer`, and the last step still has it.
  const lastStep = run.stop === "answered" ? run.steps?.at(-1)?.text : undefined;
  const reply = lowerCase(`${run.answer}\n${lastStep ?? ""}`);
  const refuses = REFUSAL_KEYWORDS.some((keyword) => reply.includes(keyword));
  if (gold === null) return refuses ? "correct" : "wrong";

  const items = isTable(gold) ? gold.rows.flat() : [gold].flat();
  if (items.every((item) => contains(reply, item))) return "correct";
  return refuses ? "declined" : "wrong";
}

function contains(reply: string, item: Cell): boolean {
  if (typeof item === "boolean") return (item ? /\b(yes|true)\b/ : /\b(no|false)\b/).test(reply);
  if (typeof item !== "number") return reply.includes(lowerCase(item ?? ""));
  return numbersIn(reply).some(({ value }) => Math.abs(value - item) <= TOLERANCE * Math.abs(item));
}

function lowerCase(text: string): string {
  return text.toLowerCase().replaceAll("’", "'");
}
