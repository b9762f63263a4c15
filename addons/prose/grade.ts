import { isTable, type Reading } from "../../lib/answer.js";
import { type Asked, type Gradable, gradeValue, type Verdict } from "../../lib/grade.js";
import { resultsOf } from "../../lib/result.js";
import { type Context, inferReading } from "./infer.js";
import { otherSubject } from "./subject.js";

/** Grades a reply by its final `line` if that is clear, and otherwise by its prose. */
export function gradeProse(asked: Asked, run: Gradable, line: Reading): Verdict {
  const { question, rivals = [] } = asked;
  const results = resultsOf(run);
  const reading = inferReading(run.answer, line, { question, result: results.at(-1), ...soughtFor(asked) });
  const { value, declined, inferred, written = "" } = reading;
  if (inferred && value === null && !declined && run.answer.trim() !== "")
    return { grade: "wrong", why: "Unsure: it has no final line, and its prose gives no single clear answer." };
  const verdict = gradeValue(asked, reading);
  if (verdict.grade !== "correct" || !inferred || typeof value !== "number") return verdict;

  const names = results.flatMap(({ rows }) => rows.flat().filter((cell) => typeof cell === "string"));
  const other = otherSubject(line.written ?? run.answer, written, question, [...rivals, ...names]);
  return other ? { grade: "wrong", why: `Unsure: it has the right figure, but gives it for "${other}".` } : verdict;
}

/** The fallback may know what sort of answer is wanted, and how the gold's names are spelled, but not which is right. */
function soughtFor({ answer: gold, rivals = [] }: Asked): Partial<Context> {
  if (gold === null || isTable(gold)) return { names: rivals };
  const items = [gold].flat();
  const names = items.filter((item) => typeof item === "string");
  const kind = typeof gold === "boolean" ? "yesOrNo" : names.length > 0 ? "name" : "number";
  return { names: [...names, ...rivals], kind, isList: items.length > 1 };
}
