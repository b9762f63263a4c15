import stringWidth from "string-width";
import type { Cell } from "../../engine/table/types.js";
import { oneLine } from "../../engine/text.js";

/** For each column, whether it holds only numbers and missing values. */
export function numericColumns(header: readonly string[], rows: Cell[][]): boolean[] {
  return header.map((_, i) => rows.every((row) => typeof (row[i] ?? 0) === "number"));
}

/** Rows as aligned text under a ruled header. Numeric columns align to the right, and a missing value is blank. */
export function textTable(header: string[], rows: Cell[][], numeric = numericColumns(header, rows)): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => oneLine(String(cell ?? ""))));
  const widths = header.map((_, i) => lines.reduce((widest, line) => Math.max(widest, stringWidth(line[i] ?? "")), 0));
  const pad = (text: string, i: number): string => {
    const space = " ".repeat((widths[i] ?? 0) - stringWidth(text));
    return numeric[i] ? space + text : text + space;
  };
  const rule = widths.map((width) => "-".repeat(width));
  return lines
    .toSpliced(1, 0, rule)
    .map((line) => line.map(pad).join("  ").trimEnd())
    .join("\n");
}

/** As much of a text as fits in `width` columns, and then an ellipsis if any was cut. */
export function fitted(text: string, width: number): string {
  const characters = [...text];
  const kept = characters.slice(0, Math.max(0, width));
  while (kept.length > 0 && stringWidth(kept.join("")) > width) kept.pop();
  return kept.join("") + (kept.length < characters.length ? "…" : "");
}
