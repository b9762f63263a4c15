// Between a value and the words for it.
import { numbersIn } from "../../engine/table/index.js";
import type { Cell, QueryResult, Rows } from "../../engine/table/types.js";
import { bareNumber, isRounded } from "../../engine/written-values.js";
import { isTable, type Reading, readValue } from "../../lib/answer.js";
import { cellText, ROWS_SHOWN } from "../../lib/result.js";

/** The reply without its final line, and with the value in words unless the rest has already given it. */
export function answerText(reading: Reading, prose: string, line?: string, result?: QueryResult): string {
  // A small model may write only what belongs after the label.
  if (line === undefined) return /^(table|cannot answer)\W*$/i.test(prose) ? valueText(reading, result) : prose;
  const text = valueText({ ...reading, written: line }, result);
  if (prose === "") return text;
  // "I added up the fares." would be no answer once the line is taken away.
  return isLeftUnsaid(reading, prose) ? `${prose}\n\n${text}` : prose;
}

/** Only a closing sentence counts. A value that is further up, or in a table or a list, may be one among many. */
function isLeftUnsaid({ value, declined }: Reading, prose: string): boolean {
  const lastLine = prose.slice(prose.lastIndexOf("\n") + 1);
  const closing = /^\s*(\||[-*+] |\d+[.)] )/.test(lastLine) ? "" : lastLine;
  if (declined) return !/\b(cannot|can['’]t) answer\b/i.test(closing);
  if (typeof value === "boolean") return !(value ? /^\W*yes\b/i : /^\W*no[*_]*[,.!:]/i).test(closing);
  return [value]
    .flat()
    .some((item) => (typeof item === "number" || typeof item === "string") && !states(closing, item));
}

function states(prose: string, value: string | number): boolean {
  if (typeof value === "string") return prose.toLowerCase().includes(value.toLowerCase());
  return numbersIn(prose).some((number) => isRounded(Math.abs(value), { ...number, value: Math.abs(number.value) }));
}

function valueText({ value, declined, written = "" }: Reading, result?: QueryResult): string {
  if (declined) return /^(\S+ \S+)?$/.test(written) ? "I can't answer that from this table." : `${written}.`;
  if (value === null) return "There is no result to show.";
  if (typeof value === "boolean") return value ? "Yes." : "No.";
  if (isTable(value)) return markdownTable(value, result?.total ?? value.rows.length);
  if (Array.isArray(value)) return value.map(cellText).join(", ") || "None.";
  return typeof value === "string" ? value : bareNumber(written) ? written : cellText(value);
}

function markdownTable({ columns, rows }: Rows, total: number): string {
  if (total === 0) return "No rows match.";
  const lines = [columns, columns.map(() => "---"), ...rows.slice(0, ROWS_SHOWN)].map(
    (row) => `| ${row.map((cell) => cellText(cell ?? "").replace(/[\\|<[]/g, "\\$&")).join(" | ")} |`,
  );
  return [...lines, ...(total > ROWS_SHOWN ? ["", `These are the first ${ROWS_SHOWN} of ${total} rows.`] : [])].join(
    "\n",
  );
}

/** A final line that spells out every label and figure of the last result means that result. */
export function orRetyped(reading: Reading, result?: Rows): Reading {
  const { written, inferred } = reading;
  if (written === undefined || !result || result.columns.length < 2 || result.rows.length < 2) return reading;
  const isWhole = result.rows.flat().every((cell) => states(written, typeof cell === "number" ? cell : cellText(cell)));
  return isWhole && keepsPairs(written, result.rows) ? { ...readValue("table", result), inferred } : reading;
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
