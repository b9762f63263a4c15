import stringWidth from "string-width";
import type { Cell } from "../../engine/table/types.js";
import { oneLine } from "./terminal.js";

/** Rows as aligned text under a ruled header. Columns of numbers align to the right; a gap is blank. */
export function textTable(header: string[], rows: Cell[][]): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => oneLine(String(cell ?? ""))));
  const widths = header.map((_, i) => lines.reduce((widest, line) => Math.max(widest, stringWidth(line[i] ?? "")), 0));
  const numeric = header.map((_, i) => rows.every((row) => typeof (row[i] ?? 0) === "number"));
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
