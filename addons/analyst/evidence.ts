import { type Cell, type NumberInText, numbersIn } from "../../engine/table/index.js";
import { words } from "../../engine/text.js";
import { cellText, type Finding, isFinding } from "../../lib/finding.js";
import type { Message, Run } from "../../lib/types.js";
import { shapeOf } from "../coach/shape.js";

export type AnswerValue = Cell | Cell[];

/** What the run's queries found, in order. One that a check doubted is left out if the model went on to another. */
export function findingsOf({ steps }: Pick<Run, "steps">): Finding[] {
  const all = steps.flatMap(({ calls }) => calls.map(({ value }) => value)).filter(isFinding);
  return all.filter((finding, index) => finding.hints.length === 0 || index === all.length - 1);
}

/** Numbers in the answer that neither the question nor any tool gave. They are pointed out, never rejected. */
export function ungroundedNumbers(
  { question, answer, steps }: Pick<Run, "question" | "answer" | "steps">,
  history: Message[] = [],
): string[] {
  const earlier = history.flatMap(({ role, content }) => (role === "assistant" ? [] : String(content)));
  const results = steps.flatMap(({ calls }) => calls.map(({ result }) => result ?? ""));
  const known = [
    ...[question, ...earlier, ...results].flatMap(numbersIn).map(({ value }) => value),
    ...findingsOf({ steps }).flatMap(({ rows }) => rows.flat()),
  ];
  // A numbered list's own numbers claim nothing.
  const claimed = numbersIn(answer.replace(/^\s*\d+[.)]\s/gm, ""));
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

/** The bare value that the answer commits to. Where it quotes a query's result, the value is that cell, unrounded. */
export function committedValue(run: Pick<Run, "question" | "answer" | "steps">): AnswerValue {
  const { question, answer } = run;
  const shape = shapeOf(question);
  const cells = quotedCells(run);
  const [, verdict, yes] = answer.match(/^\W*((yes|true)|no|false)[*_]*\s*(?:[.,;:!\u2013\u2014]|- |$)/i) ?? [];
  // "Yes, No" may also be the values of a column.
  if (verdict && (shape === "yesOrNo" || cells.length < 2)) return yes !== undefined;

  if (cells.length > 1 && shape !== "extreme") return cells;
  const [first] = cells.toSorted((a, b) => placeIn(answer, a) - placeIn(answer, b));
  const claimed = numbersIn(answer).find(({ value }) => !mentions(question, value));
  return first ?? claimed?.value ?? (answer.trim().replace(/\.$/, "") || null);
}

/** The last result's cells that the answer repeats, from the first column in which it says something new. */
function quotedCells(run: Pick<Run, "question" | "answer" | "steps">): Cell[] {
  const { question, answer } = run;
  const { rows = [], columns = [] } = findingsOf(run).at(-1) ?? {};
  // A date is seldom repeated in the form that it is stored in.
  const isRespelled = (cell: Cell): boolean =>
    rows.length === 1 && /^\d{4}-\d\d-\d\d/.test(String(cell)) && isSameDay(answer, String(cell));
  const quoted = columns.map((_, index) =>
    rows.map((row) => row[index] ?? null).filter((cell) => mentions(answer, cell) || isRespelled(cell)),
  );
  const news = quoted.find((cells) => cells.some((cell) => !mentions(question, cell)));
  return news ?? (rows.length === 1 || columns.length === 1 ? quoted.flat() : []);
}

function isSameDay(text: string, iso: string): boolean {
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  return [iso.slice(0, 4), iso.slice(8, 10)].every((part) => numbers.includes(Number(part)));
}

function placeIn(text: string, cell: Cell): number {
  if (typeof cell === "number") return numbersIn(text).findIndex((number) => isWrittenAs(cell, number));
  return ` ${words(text).join(" ")} `.indexOf(` ${words(cellText(cell)).join(" ")} `);
}

function mentions(text: string, cell: Cell): boolean {
  return cell !== null && placeIn(text, cell) >= 0;
}

/** Whether the number is the cell, rounded as far as it is shown. Words may carry the sign: "fell by 12". */
function isWrittenAs(cell: Cell, { value, decimals }: NumberInText): boolean {
  return typeof cell === "number" && Math.abs(Math.abs(cell) - Math.abs(value)) <= 0.5000001 * 10 ** -decimals;
}
