import { type Command, InvalidArgumentError } from "commander";
import type { LoadOptions } from "../../engine/table/types.js";

export type RowFlags = Pick<LoadOptions, "keepRows" | "skipRows" | "columns" | "latestYear">;

const LONGEST_RANGE = 1_000_000;

export function addRowFlags(command: Command): Command {
  return command
    .option("--keep-rows <rows>", "rows that only look like totals or remarks: 7,12-14 or all", keptRows)
    .option("--skip-rows <rows>", "rows of the file to leave out, such as 2,40-45", addRows)
    .option("--columns <columns>", "the only columns of the file to read, such as 4-6", addRows)
    .option("--latest-year <year>", "the last year that an unclear two-digit year can mean", Number);
}

export function rowOptions({ keepRows, skipRows, columns, latestYear }: RowFlags): RowFlags {
  return { keepRows, skipRows, columns, latestYear };
}

function keptRows(text: string, earlier: RowFlags["keepRows"]): RowFlags["keepRows"] {
  return text === "all" || earlier === "all" ? "all" : addRows(text, earlier);
}

function addRows(text: string, earlier: number[] = []): number[] {
  const rows = text.split(",").flatMap((part) => {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(part.trim()) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!(Number(first) >= 1 && length >= 1 && length <= LONGEST_RANGE))
      throw new InvalidArgumentError(
        "Give column or row numbers from 1, or ranges of up to a million, such as 7,12-14.",
      );
    return Array.from({ length }, (_, index) => Number(first) + index);
  });
  return [...earlier, ...rows];
}
