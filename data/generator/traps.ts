import { matches, type Wanted } from "./arithmetic.js";

/** Where a table's faults go. Lines are picked by their clean cells. */
export interface Traps<Line> {
  absent: Wanted<Line>;
  overwritten: [lines: Wanted<Line>, cells: Partial<Line>][];
  /** The column of decimals that gets thousands separators. */
  separated: keyof Line;
  duplicated: Wanted<Line>;
}

/** The same year as a careless export would give it. */
export function withTraps<Line extends Record<keyof Line, string>>(lines: Line[], traps: Traps<Line>): Line[] {
  return lines.flatMap((clean): Line[] => {
    if (matches(clean, traps.absent)) return [];
    const line: Line = { ...clean };
    for (const [wanted, cells] of traps.overwritten) if (matches(clean, wanted)) Object.assign(line, cells);
    Object.assign(line, { [traps.separated]: thousandsSeparators(line[traps.separated]) });
    return matches(clean, traps.duplicated) ? [line, line] : [line];
  });
}

function thousandsSeparators(decimal: string): string {
  return decimal.replace(/(?<=\d)(?=(\d{3})+\.)/g, ",");
}
