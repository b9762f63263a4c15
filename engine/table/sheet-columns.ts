import { isYear } from "./header.js";
import type { RawColumn } from "./raw-column.js";
import type { TypedColumn } from "./reading.js";
import type { ColumnType } from "./types.js";
import { mixedUnits, typeFlag } from "./wording.js";

/** What a sheet shows of a column, beyond the values that it stores. */
export interface SheetColumn {
  /** The currencies and units that its cells' formats name. */
  units: string[];
  /** The records that have their number from a merged cell above. */
  mergedRows: number[];
}

/** The unit of a number that a sheet shows as 41% and stores as 0.41. */
export const FRACTION = "fraction";

type MergedMeaning = "label" | "amount" | "unclear";

/** A merged number is a label, which belongs to each of its rows, or an amount, which must be counted once. */
export function mergedMeaning(
  raw: RawColumn,
  { units, mergedRows }: SheetColumn,
  place: { isFirst: boolean; isLast: boolean },
  forced?: ColumnType,
): MergedMeaning {
  if (forced) return forced === "number" ? "amount" : "label";
  const numbers = mergedRows.map((row) => raw.text(row));
  if (units.length > 0 || numbers.some((number) => number.includes("."))) return "amount";
  return place.isFirst || numbers.every(isYear) ? "label" : place.isLast ? "amount" : "unclear";
}

/** The column with its formats' unit and a note on its merged numbers, or refused if either leaves it open. */
export function withSheetFacts(
  column: TypedColumn,
  { units: shown }: SheetColumn,
  merged: MergedMeaning | undefined,
  isForced: boolean,
): TypedColumn {
  if (column.type !== "number") return column;
  const { name } = column;
  const units = [...new Set([...shown, ...(column.unit ? [column.unit] : [])])];
  const [each, once] = [`${typeFlag(name, "text")} gives it to each row`, `${typeFlag(name, "number")} counts it once`];
  const refused = (ambiguity: string): TypedColumn => ({
    ...column,
    ambiguity,
    notes: [{ kind: "ambiguous", text: ambiguity, columns: [name] }],
  });
  if (units.length > 1 && !isForced) return refused(mixedUnits(name, units));
  if (merged === "unclear")
    return refused(`In ${name}, a number merged over several rows may be an amount or a label: ${once}, and ${each}.`);
  const texts = [
    units[0] === FRACTION && `${name} is shown as percentages and holds fractions (41% is 0.41).`,
    merged === "amount" && `In ${name}, a number merged over several rows is counted once; ${each}.`,
    merged === "label" && `In ${name}, a number merged over several rows belongs to each; ${once}.`,
  ];
  const notes = texts.flatMap((text) => (text ? [{ kind: "converted" as const, text, columns: [name] }] : []));
  return { ...column, ...(units.length === 1 && { unit: units[0] }), notes: [...column.notes, ...notes] };
}
