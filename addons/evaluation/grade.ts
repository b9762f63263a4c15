import { type Claim, isTable, splitReply } from "../../lib/answer.js";
import type { Attempt, Question, Verdict } from "../../lib/grade.js";
import { gradeClaim, isOutage } from "../../lib/grade.js";
import { findingsOf } from "../analyst/evidence.js";
import { gradeOfficially } from "../benchmarks/official.js";
import { type Context, readReply } from "../prose/infer.js";
import { otherSubject } from "../prose/subject.js";

export type Asked = Pick<Question, "question" | "answer" | "rivals" | "official">;
export type Said = Pick<Attempt, "answer" | "stop" | "failure" | "value" | "declined" | "inferred"> &
  Partial<Pick<Attempt, "steps">>;

/** Grades one run. A public benchmark's question is graded by that benchmark's own rule. */
export function grade(question: Asked, run: Said): Verdict {
  if (isOutage(run)) return { grade: "error", why: `The run was cut short (${run.failure?.kind ?? run.stop}).` };

  const { value, declined, steps = [] } = run;
  // The analyst takes the final line out of `answer`, and the last step still has it.
  const lastText = (run.inferred !== undefined && steps.at(-1)?.text) || "";
  const { written } = splitReply(lastText);
  const reply = written === undefined ? run.answer : lastText;
  const context = { question: question.question, result: findingsOf({ steps }).at(-1) };
  const stated = (): Claim => ({ value: value ?? null, declined: declined ?? false, written });

  if (question.official) {
    const claim = value === undefined && !declined ? readReply(reply, context) : stated();
    return gradeOfficially(question.official, claim, `${run.answer}\n${typeof value === "string" ? value : ""}`);
  }
  // A value that was inferred, or stored before there was a final line, is read again.
  if (run.inferred === false || isTable(value)) return gradeClaim(question, stated());

  const claim = readReply(reply, { ...context, ...soughtFor(question) });
  const isUnsure = claim.inferred && claim.value === null && !claim.declined && reply.trim() !== "";
  if (isUnsure)
    return { grade: "wrong", why: "Unsure: it has no final line, and its prose gives no single clear answer." };
  const verdict = gradeClaim(question, claim);
  if (verdict.grade !== "correct" || !claim.inferred || typeof claim.value !== "number") return verdict;

  const cells = findingsOf({ steps }).flatMap(({ rows }) => rows.flat());
  const names = [...(question.rivals ?? []), ...cells.filter((cell) => typeof cell === "string")];
  const other = otherSubject(splitReply(reply).written ?? reply, claim.written ?? "", question.question, names);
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
