// The grader compares the value that an answer commits to with the gold.

import { asColumn, columnOf, onlyColumn, rowPerLabel, sameTable, type Test } from "../engine/pairing.js";
import type { Cell, Rows } from "../engine/table/types.js";
import { counted } from "../engine/text.js";
import { bareNumber, decimalsOf, isRounded, nameKey, withoutYear } from "../engine/written-values.js";
import { type Answer, type AnswerValue, isTable, itemsIn, type Reading, readValue, splitReply } from "./answer.js";
import { resultsOf } from "./result.js";
import type { Run } from "./types.js";

export type Item = number | string | boolean;

/** The right answer to a question, with no sentence around it. A table's row order counts only if it is `ordered`. */
export type Gold = Item | Item[] | (Rows & { ordered?: boolean }) | null;

export interface Question {
  id: string;
  /** The path of the table, ready to open. It is empty when the question has no table. */
  table: string;
  category: string;
  question: string;
  /** The gold. Null means that the agent must decline. */
  answer: Gold;
  /** Whether the gold counts a row that repeats an earlier one. */
  duplicates?: "kept" | "dropped";
  /** Anything else that your own agent or grader needs. */
  metadata?: Record<string, unknown>;
  /** Names from the table that an answer could give in place of the gold. */
  rivals?: string[];
  /** Set on a public benchmark's question, which is graded by that benchmark's own rule. */
  official?:
    | { format: "databench"; type: string; gold: string }
    | { format: "dabench"; gold: Record<string, string> }
    | { format: "wtq"; gold: string[]; canonical: string[] };
}

/** A question as the agent gets it: with no gold, and no category, since "abstention" would give the gold away. */
export type Posed<Q = Question> = Omit<Q, "answer" | "category" | "rivals" | "official">;

export function posed({ answer, category, rivals, official, ...question }: Question): Posed {
  return question;
}

export const GRADES = ["correct", "wrong", "declined", "error"] as const;
export type Grade = (typeof GRADES)[number];

export interface Verdict {
  grade: Grade;
  why: string;
}

/** Graders for what a bare value cannot settle. `grade` works with neither. */
export interface GradeHooks {
  /** Grades a public benchmark's question by that benchmark's own rule. */
  official?(rule: NonNullable<Question["official"]>): Verdict;
  /** Grades a reply whose final line may be missing, or hold a sentence. */
  prose?(question: Asked, run: Gradable, line: Reading): Verdict;
}

/** The parts of a question, and of a run or an answer, that grading reads. */
export type Asked = Pick<Question, "question" | "answer" | "rivals" | "official">;
export type Gradable = Pick<Run, "answer" | "stop"> & Partial<Answer>;

const YEAR_AND_MONTH = /^\d{4}-(0[1-9]|1[0-2])$/;

export function grade(question: Asked, run: Gradable, hooks: GradeHooks = {}): Verdict {
  if (isOutage(run)) return { grade: "error", why: `The run was cut short (${run.failure?.kind ?? run.stop}).` };
  if (question.official && hooks.official) return hooks.official(question.official);
  if (run.inferred === false || isTable(run.value)) return gradeValue(question, run);

  // Another agent's run has only its text. An inferred value is only a guess, so its reply is graded too.
  const reply = run.inferred && run.answer !== "" ? (run.steps?.at(-1)?.text ?? run.answer) : run.answer;
  const line = readValue(splitReply(reply).written, resultsOf(run).at(-1));
  return hooks.prose?.(question, { ...run, answer: reply }, line) ?? gradeValue(question, line);
}

/** Whether the model never got to answer. A reply that the server rejected is the model's own mistake. */
export function isOutage({ stop, failure }: Pick<Run, "stop" | "failure">): boolean {
  return stop === "model_error" ? failure?.kind !== "bad_generation" : stop === "deadline" || stop === "aborted";
}

/** Grades a value as `correct`, `wrong` or `declined` (an answerable question). */
export function gradeValue({ question, answer: gold }: Asked, reading: Partial<Reading>): Verdict {
  const { value = null, declined, written } = reading;
  if (declined) {
    return gold === null
      ? { grade: "correct", why: "It declined, and the table cannot answer this." }
      : { grade: "declined", why: "It declined an answerable question." };
  }
  if (value === null) return { grade: "wrong", why: "It gave no answer." };
  if (gold === null) return { grade: "wrong", why: "It answered a question that the table cannot answer." };

  // Only the written form shows that 21.3 is a percentage, or that "12 Quay" is a name. The value may be the same figure, unrounded.
  let forms = [value];
  if (typeof value === "number" && written) forms = bareNumber(written)?.value === value ? [written] : [written, value];
  if (forms.some((form) => matches(form, gold, question))) return { grade: "correct", why: "It gives the gold." };
  const instead = isTable(gold) ? "which differs from the gold table" : `not ${describe(gold)}`;
  return { grade: "wrong", why: `It gives ${describe(value)}, ${instead}.` };
}

function matches(value: AnswerValue, gold: NonNullable<Gold>, question: string): boolean {
  if (isTable(gold)) {
    const rows = isTable(value) ? value.rows : [value].flat().map((cell) => [cell]);
    const tests = gold.rows.map((row) =>
      row.map((cell, column) => testFor(cell, isOnlyYear(cell, columnOf(gold.rows, column)))),
    );
    const layouts = isTable(value) && rows.length === 1 ? [rows, rowPerLabel(value, gold.rows, tests)] : [rows];
    return layouts.some((layout) => sameTable(layout, tests, gold.ordered));
  }
  // A list is a table of one column, and a single value is a list of one item.
  const wanted = [gold].flat();
  const isLooseList = typeof value === "string" && wanted.length > 1;
  const items = isTable(value)
    ? onlyColumn(wanted.length > 1 ? asColumn(value.rows, typeof wanted[0]) : value.rows, typeof wanted[0])
    : isLooseList
      ? itemsIn(value)
      : [value].flat();
  const tests = wanted.map((item) => [testFor(item, question.includes(String(item).slice(0, 4)))]);
  const rows = items.map((item) => [item]);
  return sameTable(rows, tests);
}

function testFor(gold: Cell, isYearKnown: boolean): Test {
  if (gold === null) return (cell) => cell === null;
  if (typeof gold === "number") return (cell) => showsNumber(cell, gold);
  const spellings = [gold];
  if (typeof gold === "string" && YEAR_AND_MONTH.test(gold)) {
    spellings.push(`${gold}-01`, ...(isYearKnown ? withoutYear(gold) : []));
  }
  const keys = spellings.map(keyOf);
  return (cell) => cell !== null && keys.includes(keyOf(cell));
}

/** "March" can stand for 2025-03 only if no other label is a March too. */
function isOnlyYear(label: Cell, labels: Cell[]): boolean {
  return labels.every((other) => other === label || String(other).slice(5) !== String(label).slice(5));
}

function keyOf(cell: string | number | boolean): string {
  return nameKey(String(cell))
    .replace(/^true$/, "yes")
    .replace(/^false$/, "no");
}

/** Whether the cell is the gold, rounded as shown. A gold that is a whole number must match exactly. */
function showsNumber(cell: Cell, gold: number): boolean {
  const shown =
    typeof cell === "number" ? { value: cell, decimals: decimalsOf(cell), percent: false } : bareNumber(String(cell));
  if (!shown) return false;
  const targets = shown.percent && Math.abs(gold) < 1 ? [gold, Number((100 * gold).toPrecision(15))] : [gold];
  return targets.some((target) => {
    const places = decimalsOf(target);
    if (places === 0) return isRounded(target, { ...shown, decimals: Number.POSITIVE_INFINITY });
    // A gold of 33.33 has itself been rounded, so 33.3333 is right too.
    return (
      isRounded(target, shown) ||
      (places >= 2 && shown.decimals > places && Math.abs(shown.value - target) <= 0.5 * 10 ** -places)
    );
  });
}

function describe(value: AnswerValue): string {
  if (isTable(value)) return `a table of ${counted(value.rows.length, "row")}`;
  return typeof value === "boolean" ? keyOf(value) : [value].flat().join(", ");
}
