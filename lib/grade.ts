// The grader compares the value that an answer commits to with the gold. It never reads prose.

import type { Cell } from "../engine/table/index.js";
import { counted, words } from "../engine/text.js";
import { bareNumber, decimalsOf, isRounded, nameKey, withoutYear } from "../engine/written-values.js";
import type { ResultTable } from "./answer.js";
import { type AnswerValue, type Claim, isTable, itemsIn } from "./answer.js";
import type { Run } from "./types.js";

export type Item = number | string | boolean;

/** The right answer to a question, with no sentence around it. A table's row order counts only if it is `ordered`. */
export type Gold = Item | Item[] | (ResultTable & { ordered?: boolean }) | null;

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

/** A run, with what it concluded if the agent says so. `inferred` is true when the reply had no final line. */
export type Attempt = Run & { value?: AnswerValue; declined?: boolean; inferred?: boolean };

export const GRADES = ["correct", "wrong", "declined", "error"] as const;
export type Grade = (typeof GRADES)[number];

export interface Verdict {
  grade: Grade;
  why: string;
}

/** Says whether a cell of the answer is one particular cell of the gold. */
type Test = (cell: Cell) => boolean;

const YEAR_AND_MONTH = /^\d{4}-(0[1-9]|1[0-2])$/;

/** Whether the model never got to answer, which is graded `error`. A reply that the server rejected is the model's own mistake. */
export function isOutage({ stop, failure }: Pick<Run, "stop" | "failure">): boolean {
  return stop === "model_error" ? failure?.kind !== "bad_generation" : stop === "deadline" || stop === "aborted";
}

/** Grades a claim as `correct`, `wrong` or `declined` (an answerable question). */
export function gradeClaim({ question, answer: gold }: Pick<Question, "question" | "answer">, claim: Claim): Verdict {
  const { value, declined, written } = claim;
  if (declined) {
    return gold === null
      ? { grade: "correct", why: "It declined, and the table cannot answer this." }
      : { grade: "declined", why: "It declined an answerable question." };
  }
  if (value === null) return { grade: "wrong", why: "It gave no answer." };
  if (gold === null) return { grade: "wrong", why: "It answered a question that the table cannot answer." };

  // Only the written form shows that 21.3 is a percentage, or that "12 Quay" is a name. The value may be the same figure, unrounded.
  const forms =
    typeof value !== "number" || !written
      ? [value]
      : bareNumber(written)?.value === value
        ? [written]
        : [written, value];
  return forms.some((form) => matches(form, gold, question))
    ? { grade: "correct", why: "It gives the gold." }
    : {
        grade: "wrong",
        why: `It gives ${describe(value)}, ${isTable(gold) ? "which differs from the gold table" : `not ${describe(gold)}`}.`,
      };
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
  return sameTable(
    items.map((item) => [item]),
    tests,
  );
}

/** Figures that stand side by side in one row, each moved to the row of the gold's label that its heading names. */
function rowPerLabel({ columns, rows: [row = []] }: ResultTable, gold: Cell[][], tests: Test[][]): Cell[][] {
  const moved = new Map<number, Cell[]>();
  for (const [column, cell] of row.entries()) {
    const heading = typeof row[column - 1] === "string" ? row[column - 1] : columns[column];
    // The longest mention decides: north_east_sales is not about the North.
    const mentions = tests.map(([isLabel]) => phrasesOf(String(heading ?? "")).find((text) => isLabel?.(text))?.length);
    const longest = Math.max(1, ...mentions.map((length) => length ?? 0));
    const at = mentions.indexOf(longest);
    if (typeof cell !== "number" || at < 0 || at !== mentions.lastIndexOf(longest)) continue;
    moved.set(at, [...(moved.get(at) ?? [gold[at]?.[0] ?? null]), cell]);
  }
  return [...moved.values()];
}

/** Every short run of a heading's words, longest first, as written and without a plural's "s". */
function phrasesOf(heading: string): string[] {
  const all = words(heading.replace(/['’](?=s\b)/g, ""));
  return all
    .flatMap((_, start) => [1, 2, 3, 4, 5].map((count) => all.slice(start, start + count).join(" ")))
    .flatMap((phrase) => [phrase, phrase.replace(/s$/, "")])
    .sort((a, b) => b.length - a.length);
}

/** A list may lie along a table's one row. */
function asColumn(rows: Cell[][], type: string): Cell[][] {
  return rows.length === 1 ? rows.flat().flatMap((cell) => (typeof cell === type ? [[cell]] : [])) : rows;
}

/** A table's one column, or its one column of the gold's type. Among several figures, the grader does not choose. */
function onlyColumn(rows: Cell[][], type: string): Cell[] {
  const columns = (rows[0] ?? []).map((_, index) => columnOf(rows, index));
  const fitting =
    columns.length === 1 ? columns : columns.filter((cells) => cells.some((cell) => typeof cell === type));
  return fitting.length === 1 ? fitting.flat() : [];
}

/** Tries each unused column for the gold's next column, for as long as the rows still pair up. */
function sameTable(rows: Cell[][], gold: Test[][], ordered = false, chosen: number[] = []): boolean {
  const fits = (row: Cell[], tests: Test[]): boolean => chosen.every((column, i) => tests[i]?.(row[column] ?? null));
  const unpaired = [...rows];
  for (const tests of gold) {
    const index = unpaired.findIndex((row) => fits(row, tests));
    if (index < 0 || (ordered && index > 0)) return false;
    unpaired.splice(index, 1);
  }
  if (unpaired.length > 0) return false;
  if (chosen.length === (gold[0]?.length ?? 0)) return true;
  return (rows[0] ?? []).some((_, next) => !chosen.includes(next) && sameTable(rows, gold, ordered, [...chosen, next]));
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

function columnOf(rows: Cell[][], index: number): Cell[] {
  return rows.map((row) => row[index] ?? null);
}

function describe(value: AnswerValue): string {
  if (isTable(value)) return `a table of ${counted(value.rows.length, "row")}`;
  return typeof value === "boolean" ? keyOf(value) : [value].flat().join(", ");
}
