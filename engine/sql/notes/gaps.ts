import type { Note } from "../../table/types.js";
import { counted } from "../../text.js";
import { type Cause, causesOfNull } from "../nulls.js";
import { quoteName } from "../quote.js";
import { type Expr, type Select, test } from "../tree.js";
import { aggregatesIn, outputsOf } from "../walk.js";
import { type Evidence, remarkOn, rowsText } from "./evidence.js";

/** A record in which a field's missing value kept it out of an aggregate or a filter. */
interface Gap {
  field: Cause["field"];
  row: number;
}

const recordOf = ({ field, row }: Gap): string => `${field.gaps.name} ${row}`;
const columnOf = ({ field }: Gap): string => `${field.gaps.name} ${field.name}`;

/** The missing values that bear on a query, counted for its own selection. */
export async function gapNotes(evidence: Evidence): Promise<{ remarks: Note[]; skipped: number }> {
  const [skipped, unjudged]: [Gap[][], Gap[][]] = [[], []];
  for (const select of evidence.separable) {
    if (select.where) unjudged.push(await gapsIn(evidence, select, [select.where]));
    for (const { args, filter, isImplied, over } of aggregatesIn(outputsOf(select)))
      if (!isImplied && !select.isImplied && !(over && select.groupBy))
        skipped.push(await gapsIn(evidence, select, args, select.where, filter));
  }
  const remarks = [
    ...remarksOn(skipped.flat(), "skipped", evidence),
    ...remarksOn(unjudged.flat(), "left out by the filter", evidence),
  ];
  return { remarks, skipped: new Set(skipped.flat().map(recordOf)).size };
}

/** The records in which one of the values is NULL for want of a cell. Each goes to the first column that it lacks. */
async function gapsIn(
  evidence: Evidence,
  select: Select,
  values: Expr[],
  ...tests: (Expr | undefined)[]
): Promise<Gap[]> {
  const gaps = new Map<string, Gap>();
  for (const value of values) {
    for (const { field, condition } of causesOfNull(value)) {
      const rows = await evidence.records(select, field.gaps.rowid, [condition, ...tests, test("is null", value)]);
      for (const gap of rows.map((row) => ({ field, row }))) gaps.set(recordOf(gap), gaps.get(recordOf(gap)) ?? gap);
    }
  }
  return [...gaps.values()];
}

function remarksOn(gaps: Gap[], fate: string, { tables }: Evidence): Note[] {
  return [...new Map(gaps.map((gap) => [columnOf(gap), gap.field]))].map(([column, field]) => {
    const rows = [...new Set(gaps.filter((gap) => columnOf(gap) === column).map(({ row }) => row))].sort(
      (a, b) => a - b,
    );
    const which = `${counted(rows.length, "row")} with no ${quoteName(field.name)} ${rowsText(rows)}`;
    const text = `${which} ${rows.length === 1 ? "was" : "were"} ${fate}.`;
    return remarkOn(field.gaps, tables, { kind: "gaps", text });
  });
}
