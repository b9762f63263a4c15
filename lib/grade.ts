import { checkFigure } from "./prose/check-figure.js";
import { checkList, checkName, guesses } from "./prose/check-names.js";
import { namesIn } from "./prose/names.js";
import { type Claims, plain, readAnswer, reportsAbsence } from "./prose/read-answer.js";
import type { Attempt, Gold, Question, Verdict } from "./questions.js";

export type Asked = Pick<Question, "question" | "answer" | "rivals" | "official">;
export type Said = Pick<Attempt, "answer" | "stop" | "failure" | "value" | "declined">;

/** Grades one run: `correct`, `wrong`, `declined` (an answerable question), or `error` (the model never got to answer). */
export function gradeAnswer(question: Asked, run: Said): Verdict {
  if (isOutage(run)) return { grade: "error", why: `The run was cut short (${run.failure?.kind ?? run.stop}).` };

  const text = plain(run.answer);
  if (text === "") return { grade: "wrong", why: "It gave no answer." };

  const reading = readAnswer(text, question.question);
  const declined = reading.declined && !guesses(text, question);
  if (reading.refuses && !declined) return { grade: "wrong", why: "It declines and guesses at once." };

  if (question.answer === null) {
    return declined || (reportsAbsence(text) && reading.numbers.length === 0 && !guesses(text, question))
      ? { grade: "correct", why: "It declined, and the table cannot answer this." }
      : { grade: "wrong", why: "It answered a question that the table cannot answer." };
  }

  // "Hillcrest has no data for January" sounds like a decline, but may hold the gold.
  const fault = faultIn(text, reading, question.answer, question);
  const echoesGold = declined && namesIn(question.question, [String(question.answer)]).length > 0;
  if (!fault && !reading.refuses && !echoesGold) return { grade: "correct", why: "It gives the gold." };
  if (declined || !fault) return { grade: "declined", why: "It declined an answerable question." };
  return { grade: "wrong", why: fault };
}

/** A reply that the server rejected is the model's own mistake, so it is no outage. */
export function isOutage({ stop, failure }: Said): boolean {
  return stop === "model_error" ? failure?.kind !== "bad_generation" : stop === "deadline" || stop === "aborted";
}

/** What keeps the answer from being right, or nothing. */
function faultIn(text: string, reading: Claims, gold: NonNullable<Gold>, question: Asked): string | undefined {
  if (typeof gold === "number") return checkFigure(text, reading, gold, question.question);
  if (typeof gold === "boolean") return checkYesOrNo(text, gold);
  if (typeof gold === "string") return checkName(text, gold, question);
  return Array.isArray(gold) ? checkList(text, reading, gold, question) : "It gives no table.";
}

/** The word must stand alone: "No, it fell" says no, and "No rows matched" does not. */
function checkYesOrNo(text: string, gold: boolean): string | undefined {
  const saysYes = /(?<!\bnot )\b(yes|true)\b/i.test(text);
  const saysNo = /\bno\s*([,.;:!(–—-]|$|or\b|it\b|they\b)|(?<!\bnot )\bfalse\b|\bnot true\b/im.test(text);
  if (saysYes === saysNo) return saysYes ? "It says both yes and no." : "It says neither yes nor no.";
  return saysYes === gold ? undefined : `It says ${saysYes ? "yes" : "no"}.`;
}
