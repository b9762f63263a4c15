import { type Cell, numbersIn } from "../../engine/table/index.js";
import { bareNumber, isRounded } from "../../engine/written-values.js";
import { type AnswerValue, type Claim, isTable, type ResultTable, readValue, splitReply } from "../../lib/answer.js";
import { cellText, type Finding } from "../../lib/finding.js";
import type { Run } from "../../lib/types.js";
import { readReply } from "../prose/infer.js";
import { findingsOf } from "./evidence.js";

export interface Conclusion {
  /** The bare number, name, yes or no, list or table that the answer gives. Null when it gives none. */
  value: AnswerValue;
  declined: boolean;
  /** True when the reply had no readable final line, so that `value` and `declined` were inferred from its prose. */
  inferred: boolean;
  /** Text to show a user. It has no final line. */
  answer: string;
  /** What to know before trusting the answer. */
  notes: string[];
}

const ROWS_SHOWN = 20;

/** What a finished run comes to. */
export function conclude(run: Pick<Run, "question" | "answer" | "steps">): Conclusion {
  const last = findingsOf(run).at(-1);
  const result = last && inLabelOrder(last);
  const { inferred, ...read } = readReply(run.answer, { question: run.question, result });
  const claim = result && retypes(read, result) ? readValue("table", result) : read;
  const { value, declined } = claim;
  const notes = run.answer === "" || declined ? [] : notesOn(claim, inferred, result);
  return { value, declined, inferred, answer: answerText(run.answer, claim, result), notes };
}

/** Months, years and ratings are read in order, so groups with such labels are sorted if the query left the order open. */
function inLabelOrder(finding: Finding): Finding {
  const { sql, rows } = finding;
  // The text is read because a query that ran on DuckDB has no `facts`.
  const isUnordered = /\bgroup\s+by\b/i.test(sql) && !/\border\s+by\b/i.test(sql);
  // An ISO date or month, with its hyphens left out, is a number that sorts as it does.
  const rank = ([label]: Cell[]): number =>
    label === null ? Number.MAX_VALUE : Number(String(label).replace(/\b-/g, ""));
  if (!isUnordered || rows.map(rank).some(Number.isNaN)) return finding;
  return { ...finding, rows: rows.toSorted((a, b) => rank(a) - rank(b)) };
}

/** A final line that spells out every label and figure of the last result means that result. */
function retypes({ written }: Claim, { columns, rows }: ResultTable): boolean {
  if (written === undefined || columns.length < 2 || rows.length < 2) return false;
  const isWhole = rows.flat().every((cell) => states(written, typeof cell === "number" ? cell : cellText(cell)));
  return isWhole && keepsPairs(written, rows);
}

/** Whether the figures come in the order of their labels. "Oban 7, Uig 12" does not retype Oban's 12 and Uig's 7. */
function keepsPairs(written: string, rows: Cell[][]): boolean {
  const text = written.toLowerCase();
  const labelAt = ([label]: Cell[]): number => (typeof label === "string" ? text.indexOf(label.toLowerCase()) : -1);
  const places = rows.map(labelAt);
  // Labels that repeat, or that hold one another, show no order.
  if (places.includes(-1) || new Set(places).size < rows.length) return true;
  const figures = numbersIn(written).map((number) => number.text);
  return rows
    .toSorted((a, b) => labelAt(a) - labelAt(b))
    .every((row) => {
      const figure = row.findLast((cell) => typeof cell === "number");
      return (
        figure === undefined || figures.splice(0, 1 + figures.findIndex((each) => states(each, figure))).length > 0
      );
    });
}

function answerText(reply: string, claim: Claim, result?: Finding): string {
  const { prose, written } = splitReply(reply);
  // A small model may write only what belongs after the label.
  if (written === undefined) return /^(table|cannot answer)\W*$/i.test(reply) ? claimText(claim, result) : reply;
  const text = claimText({ ...claim, written }, result);
  if (prose === "") return text;
  // "I added up the fares." would be no answer once the line is taken away.
  const isOnlyInLine = [claim.value]
    .flat()
    .some((item) => (typeof item === "number" || typeof item === "string") && !states(prose, item));
  return isOnlyInLine ? `${prose}\n\n${text}` : prose;
}

function states(prose: string, value: string | number): boolean {
  if (typeof value === "string") return prose.toLowerCase().includes(value.toLowerCase());
  return numbersIn(prose).some((number) => isRounded(Math.abs(value), { ...number, value: Math.abs(number.value) }));
}

function claimText({ value, declined, written = "" }: Claim, result?: Finding): string {
  if (declined) return /^(\S+ \S+)?$/.test(written) ? "I can't answer that from this table." : `${written}.`;
  if (value === null) return "There is no result to show.";
  if (typeof value === "boolean") return value ? "Yes." : "No.";
  if (isTable(value)) return markdownTable(value, result?.total ?? value.rows.length);
  if (Array.isArray(value)) return value.map(cellText).join(", ") || "None.";
  return typeof value === "string" ? value : bareNumber(written) ? written : cellText(value);
}

function markdownTable({ columns, rows }: ResultTable, total: number): string {
  if (total === 0) return "No rows match.";
  const lines = [columns, columns.map(() => "---"), ...rows.slice(0, ROWS_SHOWN)].map(
    (row) => `| ${row.map((cell) => cellText(cell ?? "").replace(/[\\|<[]/g, "\\$&")).join(" | ")} |`,
  );
  return [...lines, ...(total > ROWS_SHOWN ? ["", `These are the first ${ROWS_SHOWN} of ${total} rows.`] : [])].join(
    "\n",
  );
}

function notesOn({ value, written = "" }: Claim, inferred: boolean, result?: Finding): string[] {
  if (value === null) {
    return inferred
      ? []
      : ["The model gave a query's result as its answer, but there is no such result or it is empty."];
  }
  if (isTable(value) && result && result.total > value.rows.length) {
    return [`The answer holds only the first ${value.rows.length} of the result's ${result.total} rows.`];
  }
  // "How far did sales fall?" is rightly answered without the sign, so it is pointed out and never copied.
  const cells = result?.rows.flat().filter((cell) => typeof cell === "number") ?? [];
  return [value].flat().flatMap((item) => {
    if (typeof item !== "number" || item <= 0 || cells.includes(item)) return [];
    const shown = bareNumber(written) ?? bareNumber(String(item));
    const negative = shown && cells.find((cell) => isRounded(-cell, shown));
    return negative
      ? [`The query returned ${cellText(negative)}, but the answer gives it without the minus sign.`]
      : [];
  });
}
