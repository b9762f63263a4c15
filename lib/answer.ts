// The model is asked to end with "Final answer: ...". This file reads that line as a value.
import type { Cell, Note, Rows } from "../engine/table/types.js";
import { bareNumber, CLOSING_MARKS, isRounded, nameKey } from "../engine/written-values.js";
import type { Run } from "./types.js";

/** What an answer commits to: a number, a name, yes or no, a list or a table. Null when it gives none. */
export type AnswerValue = Cell | Cell[] | Rows;

/** A run, and what its last reply comes to. `answer` is now the text to show a user, which has no final line. */
export interface Answer extends Run {
  value: AnswerValue;
  declined: boolean;
  /** True when the reply had no readable final line, so that the value could only be inferred from its prose. */
  inferred: boolean;
  /** The value as the model wrote it, which shows how far a number was rounded and whether it is a percentage. */
  written?: string;
  /** What the model said apart from its value. */
  prose: string;
  /** What to know before trusting the answer: first the reasons to doubt it, then the notes on its queries. */
  remarks: Note[];
  /** The text of all the remarks, and of only the reasons to doubt. */
  notes: string[];
  warnings: string[];
  /** From 0 to 1, for a model that reports the probabilities of its tokens. */
  confidence?: number;
  /** True when it declined only because its confidence was below the threshold. */
  unsure: boolean;
}

/** The part of an answer that the final line gives. */
export type Reading = Pick<Answer, "value" | "declined" | "inferred" | "written">;

/** The label, with any Markdown around it. Then a list, the rest of the line, or the reply's last line. */
const FINAL_LINE =
  /(?:^|(?<=[.!?] ))[ \t>#*_`-]*final answer[*_` ]*:[*_` \t]*(\s*\[[^[\]]*\n[^[\]]*\]|\S.*|\s+.+(?=\s*(?![\s\S])))/gim;

/** Separates the text of the last final line, if there is one, from the rest of the reply. */
export function splitReply(reply: string): { prose: string; written?: string } {
  const [line = "", text = ""] = [...reply.matchAll(FINAL_LINE)].at(-1) ?? [];
  // A single asterisk is kept, because the grade A* is not the grade A.
  const mark = `[${CLOSING_MARKS}${/^[^*]*\*[^*]*$/.test(line) ? "" : "*"}]`;
  const written = text
    .replace(/<\/?(b|strong|i|em|code)>/g, "")
    .replace(/^(\s+- )?[\s*_`]*/, "")
    .replace(new RegExp(`(?<=.)(?<!${mark})${mark}+$|^\\.+$`, "u"), "");
  if (!written) return { prose: reply };
  const prose = reply.replace(FINAL_LINE, "").trim();
  // A code fence or a horizontal rule that only set the line apart is removed too.
  return { prose: prose.replace(/(^|\n)(```\w*\s+```|-{3,})$/, "").trim(), written };
}

/** Reads the text of a final line, if there is one. `result` is the last query's result. */
export function readValue(written: string | undefined, result?: Rows): Reading {
  if (written === undefined) return { value: null, declined: false, inferred: true };
  const declined = /^(I )?(cannot|can['’]?t|can not) answer\b(?!.*\bbut\b)/i.test(written);
  return { value: declined ? null : valueIn(written, result), declined, inferred: false, written };
}

function valueIn(text: string, result?: Rows): AnswerValue {
  const cells = result?.rows.flat() ?? [];
  if (/^(yes|no|true|false)$/i.test(text)) return /^(yes|true)$/i.test(text);
  if (text === "table" || (/^(see )?(the )?table( above)?$/i.test(text) && !cells.includes(text))) {
    if (!result) return null;
    return cells.length === 1 ? (cells[0] ?? null) : { columns: result.columns, rows: result.rows };
  }
  const single = readCell(text, cells);
  if (typeof single === "number" || cells.includes(single)) return single;

  const list = itemsIn(text).map((item) => (typeof item === "string" ? readCell(item, cells) : item));
  // Without brackets, a comma may be part of a name. It makes a list only of the result's own cells.
  return /^\[.*\]$/s.test(text) || (list.length > 1 && list.every((item) => cells.includes(item))) ? list : single;
}

/** The items of a JSON list, or of one that is written loosely: "Oban, Uig and Tiree". */
export function itemsIn(text: string): Cell[] {
  try {
    const items: unknown[] = JSON.parse(text);
    return items.map((item) =>
      item === null || typeof item === "boolean" ? item : typeof item === "string" ? item : JSON.stringify(item),
    );
  } catch {
    const separator = text.startsWith("[") ? /,/ : /,? and (?!.*,)|,(?!\d{3}\b)/;
    return text
      .replace(/^\[|\]$/g, "")
      .split(separator)
      .map((item) => item.trim());
  }
}

/** A name or a number. Where it quotes one of `cells`, it is that cell, unrounded. A missing minus sign is never added. */
export function readCell(written: string, cells: Cell[]): Cell {
  const text = cells.includes(written) ? written : written.replace(/^["'“](.*)["'”]$/, "$1");
  if (cells.includes(text)) return text;
  const key = /^-?[\d,.]+$/.test(text) ? undefined : nameKey(text);
  const name = key ? cells.find((cell) => typeof cell === "string" && nameKey(cell) === key) : undefined;
  const number = bareNumber(text);
  if (name !== undefined || !number) return name ?? text;

  // A small whole number may be a count that only happens to be near one of many figures.
  const mayBeCount = number.decimals === 0 && Math.abs(number.value) < 100 && cells.length > 1;
  const [cell, other] = new Set(cells.filter((cell) => typeof cell === "number" && isRounded(cell, number)));
  return cell === undefined || other !== undefined || mayBeCount ? number.value : cell;
}

export function isTable(value: unknown): value is Rows {
  return typeof value === "object" && value !== null && "rows" in value;
}
