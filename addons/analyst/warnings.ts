// Reasons to doubt an answer. They are pointed out, and the model never sees them.
import { type NumberInText, numbersIn } from "../../engine/table/index.js";
import type { Note, QueryResult } from "../../engine/table/types.js";
import { bareNumber, isRounded } from "../../engine/written-values.js";
import { isTable, type Reading } from "../../lib/answer.js";
import { cellText, resultsOf } from "../../lib/result.js";
import { callsOf } from "../../lib/run.js";
import type { Run } from "../../lib/types.js";
import { historyOf } from "../production/memory.js";

const NO_RESULT = "The model gave a query's result as its answer, but there is no such result or it is empty.";

/** A numbered list's own numbers, and a quoted query with its `GROUP BY 1` or `LIMIT 5`. */
const CLAIMS_NOTHING = /^\s*\d+[.)]\s|```(sql\b|\s*SELECT\b)[^`]*```|`SELECT\b[^`\n]*`/gim;

export function warningsOn(run: Run, reading: Reading, result?: QueryResult): Note[] {
  return [...(reading.declined ? [] : doubtsAbout(reading, result)), ...ungroundedNumbers(run)];
}

function doubtsAbout({ value, inferred, written = "" }: Reading, result?: QueryResult): Note[] {
  if (value === null) return inferred ? [] : [{ kind: "no_result", text: NO_RESULT }];
  if (isTable(value) && result && result.total > value.rows.length) {
    const text = `The answer holds only the first ${value.rows.length} of the result's ${result.total} rows.`;
    return [{ kind: "cut_short", text }];
  }
  // "How far did sales fall?" is rightly answered without the sign, so it is pointed out and never copied.
  const cells = result?.rows.flat().filter((cell) => typeof cell === "number") ?? [];
  return [value].flat().flatMap((item): Note[] => {
    if (typeof item !== "number" || item <= 0 || cells.includes(item)) return [];
    const shown = bareNumber(written) ?? bareNumber(String(item));
    const negative = shown && cells.find((cell) => isRounded(-cell, shown));
    if (!negative) return [];
    const text = `The query returned ${cellText(negative)}, but the answer gives it without the minus sign.`;
    return [{ kind: "dropped_sign", text }];
  });
}

/** Numbers in the reply that are in nothing that the user or a tool gave the model. */
function ungroundedNumbers(run: Run): Note[] {
  const earlier = historyOf(run).flatMap(({ role, content }) => (role === "assistant" ? [] : String(content)));
  const given = [run.question, ...earlier, ...callsOf(run).map(({ result }) => result ?? "")].flatMap(numbersIn);
  const cells = resultsOf(run).flatMap(({ rows }) => rows.flat().filter((cell) => typeof cell === "number"));
  const known = [...given.map(({ value }) => value), ...cells];
  return numbersIn(run.answer.replace(CLAIMS_NOTHING, ""))
    .filter((number) => !known.some((each) => shows(number, each) || (number.percent && shows(number, 100 * each))))
    .map(({ text }) => ({ kind: "ungrounded", text: `No tool returned ${text}: the model wrote it by itself.` }));
}

/** Whether the number is `exact`, rounded as far as it is shown. Words may carry the sign: "fell by 12". */
function shows({ value, decimals }: NumberInText, exact: number): boolean {
  return Math.abs(Math.abs(exact) - Math.abs(value)) <= 0.5000001 * 10 ** -decimals;
}
