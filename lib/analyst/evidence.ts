import type { Run } from "../agent/index.js";
import { type Cell, type NumberInText, numbersIn } from "../table/index.js";
import { cellText, type Finding, isFinding } from "./finding.js";
import { words } from "./words.js";

export type Value = Cell | Cell[];

/** What the run's queries found, in order. One that a check doubted is left out if the model went on to another. */
export function findingsOf({ steps }: Pick<Run, "steps">): Finding[] {
  const all = steps.flatMap(({ calls }) => calls.map(({ value }) => value)).filter(isFinding);
  return all.filter((finding, index) => finding.hints.length === 0 || index === all.length - 1);
}

/** Numbers in the answer that neither the question nor any tool gave. They are pointed out, never rejected. */
export function ungroundedNumbers({ question, answer, steps }: Pick<Run, "question" | "answer" | "steps">): string[] {
  const results = steps.flatMap(({ calls }) => calls.map(({ result }) => result ?? ""));
  const known = [
    ...[question, ...results].flatMap(numbersIn).map(({ value }) => value),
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
export function committedValue(run: Pick<Run, "question" | "answer" | "steps">): Value {
  const { question, answer } = run;
  const yesOrNo = answer.match(/^\W*(?:(yes|true)|no|false)\W*?(?:[.,;:!]|$)/i);
  if (yesOrNo) return yesOrNo[1] !== undefined;

  const { rows = [], columns = [] } = findingsOf(run).at(-1) ?? {};
  const quoted = columns.map((_, index) =>
    rows.map((row) => row[index] ?? null).filter((cell) => mentions(answer, cell)),
  );
  const cells =
    quoted.find((some) => some.some((cell) => !mentions(question, cell))) ?? (rows.length === 1 ? quoted.flat() : []);
  if (cells.length > 0) return cells.length === 1 ? (cells[0] ?? null) : cells;

  const claimed = numbersIn(answer).find(({ value }) => !mentions(question, value));
  return claimed?.value ?? (answer.trim().replace(/\.$/, "") || null);
}

function mentions(text: string, cell: Cell): boolean {
  if (typeof cell === "number") return numbersIn(text).some((number) => isWrittenAs(cell, number));
  return cell !== null && ` ${words(text).join(" ")} `.includes(` ${words(cellText(cell)).join(" ")} `);
}

/** Whether the number is the cell, rounded as far as it is shown. Words may carry the sign: "fell by 12". */
function isWrittenAs(cell: Cell, { value, decimals }: NumberInText): boolean {
  return typeof cell === "number" && Math.abs(Math.abs(cell) - Math.abs(value)) <= 0.5000001 * 10 ** -decimals;
}
