import type { Remark } from "../../table/types.js";
import { counted } from "../../text.js";
import { causesOfNull } from "../nulls.js";
import { quoteName } from "../quote.js";
import { type Expr, type NamedTable, type Select, test } from "../tree.js";
import { aggregatesIn, outputsOf } from "../walk.js";
import { type Evidence, inOrder, remarkOn, rowsText } from "./evidence.js";

/** The rows that a missing value kept out of an aggregate or a filter, counted for this query's selection. */
export async function gapNotes(evidence: Evidence): Promise<{ remarks: Remark[]; skipped: number }> {
  const [skipped, unjudged] = [new Gaps(evidence), new Gaps(evidence)];
  for (const select of evidence.separable) {
    if (select.where) await unjudged.add(select, [select.where]);
    for (const { args, filter, isImplied, over } of aggregatesIn(outputsOf(select)))
      if (!isImplied && !select.isImplied && !(over && select.groupBy))
        await skipped.add(select, args, select.where, filter);
  }
  return {
    remarks: [...skipped.remarks("skipped"), ...unjudged.remarks("left out by the filter")],
    skipped: skipped.count(),
  };
}

class Gaps {
  private readonly byColumn = new Map<string, { owner: NamedTable; column: string; rows: number[] }>();

  constructor(private readonly evidence: Evidence) {}

  /** Adds the rows in which one of the values is NULL for want of a cell. Each row goes to the first column that it lacks. */
  async add(select: Select, values: Expr[], ...conditions: (Expr | undefined)[]): Promise<void> {
    const blamed = new Set<string>();
    for (const value of values) {
      for (const { field, condition } of causesOfNull(value)) {
        const { name, rowid } = field.gaps;
        const found = await this.evidence.records(select, rowid, [condition, ...conditions, test("is null", value)]);
        const rows = found.filter((row) => !blamed.has(`${name} ${row}`));
        for (const row of rows) blamed.add(`${name} ${row}`);
        const before = this.byColumn.get(`${name} ${field.name}`)?.rows ?? [];
        if (rows.length > 0)
          this.byColumn.set(`${name} ${field.name}`, {
            owner: field.gaps,
            column: field.name,
            rows: inOrder([...before, ...rows]),
          });
      }
    }
  }

  remarks(fate: string): Remark[] {
    return [...this.byColumn.values()].map(({ owner, column, rows }) => {
      const which = `${counted(rows.length, "row")} with no ${quoteName(column)} ${rowsText(rows)}`;
      return remarkOn(owner, this.evidence.tables, {
        kind: "gaps",
        text: `${which} ${rows.length === 1 ? "was" : "were"} ${fate}.`,
      });
    });
  }

  count(): number {
    return new Set([...this.byColumn.values()].flatMap(({ owner, rows }) => rows.map((row) => `${owner.name} ${row}`)))
      .size;
  }
}
