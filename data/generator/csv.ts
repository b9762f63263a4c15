// Writes a table and reads it back. It shares no code with lib/, so a fault there cannot reach the golds.

export function toCsv<Column extends string>(columns: readonly Column[], lines: Record<Column, string>[]): string {
  const quoted = (cell: string): string => (cell.includes(",") ? `"${cell}"` : cell);
  const rows: (readonly string[])[] = [columns, ...lines.map((line) => columns.map((column) => quoted(line[column])))];
  return rows.map((cells) => `${cells.join(",")}\n`).join("");
}

const COMMA_OUTSIDE_QUOTES = /,(?=(?:[^"]*"[^"]*")*[^"]*$)/;

/** The cells of each line under the header, and whether the whole line repeats an earlier one. */
export function splitCsv(csv: string): { cells: string[]; repeat: boolean }[] {
  const lines = csv.trimEnd().split("\n").slice(1);
  return lines.map((line, index) => ({ cells: line.split(COMMA_OUTSIDE_QUOTES), repeat: lines.indexOf(line) < index }));
}

/** A number that may be quoted and have thousands separators. */
export function plainNumber(cell: string): number {
  return Number(cell.replace(/[",]/g, ""));
}

/** One spelling for names that differ only in case and separators. */
export function plainName(cell: string): string {
  const words = cell.replace(/[-_]/g, " ").toLowerCase();
  return words.replace(/\b\w/g, (letter) => letter.toUpperCase());
}
