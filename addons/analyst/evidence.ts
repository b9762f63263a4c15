import { type Cell, type NumberInText, numbersIn } from "../../engine/table/index.js";
import { splitReply } from "../../lib/answer.js";
import { type Finding, isFinding } from "../../lib/finding.js";
import { callsOf } from "../../lib/run.js";
import type { Message, Run } from "../../lib/types.js";

/** What the run's queries found, in order. One that a check doubted is left out if the model went on to another. */
export function findingsOf({ steps }: Pick<Run, "steps">): Finding[] {
  const all = callsOf({ steps })
    .map(({ value }) => value)
    .filter(isFinding);
  return all.filter((finding, index) => finding.hints.length === 0 || index === all.length - 1);
}

/** Numbers in the answer that neither the question nor any tool gave. They are pointed out, never rejected. */
export function ungroundedNumbers(
  { question, answer, steps }: Pick<Run, "question" | "answer" | "steps">,
  history: Message[] = [],
): string[] {
  const earlier = history.flatMap(({ role, content }) => (role === "assistant" ? [] : String(content)));
  const results = callsOf({ steps }).map(({ result }) => result ?? "");
  const known = [
    ...[question, ...earlier, ...results].flatMap(numbersIn).map(({ value }) => value),
    ...findingsOf({ steps }).flatMap(({ rows }) => rows.flat()),
  ];
  // Once its final line is taken off, `answer` may hold a table that we wrote, so the reply itself is read.
  const modelText = [answer, steps.at(-1)?.text ?? ""].find((text) => splitReply(text).written !== undefined) ?? answer;
  // A numbered list's own numbers claim nothing.
  const claimed = numbersIn(modelText.replace(/^\s*\d+[.)]\s/gm, ""));
  return claimed
    .filter(
      (number) =>
        !known.some(
          (cell) =>
            isWrittenAs(cell, number) ||
            (number.percent && typeof cell === "number" && isWrittenAs(100 * cell, number)),
        ),
    )
    .map(({ text }) => text);
}

/** Whether the number is the cell, rounded as far as it is shown. Words may carry the sign: "fell by 12". */
function isWrittenAs(cell: Cell, { value, decimals }: NumberInText): boolean {
  return typeof cell === "number" && Math.abs(Math.abs(cell) - Math.abs(value)) <= 0.5000001 * 10 ** -decimals;
}
