import type { Column, Note, QueryResult } from "../../table/types.js";
import type { Verbatim } from "../duckdb/verbatim.js";
import { literal, type NamedTable } from "../tree.js";
import { duplicateNotes } from "./duplicates.js";
import { type Evidence, probe, remarkOn } from "./evidence.js";
import { gapNotes } from "./gaps.js";
import { joinNotes } from "./joins.js";
import { pitfallNotes } from "./pitfalls.js";
import { readingsOf } from "./reading.js";
import { tableNotes } from "./table-notes.js";

type Noted = Pick<QueryResult, "remarks" | "used">;

const NO_ROWS: Note = { kind: "no_rows", text: "no rows matched" };
const UNCOUNTED = { rows: 0, skipped: 0, uncounted: true };

/** All that bears on a result. `found` is what came up while the query was read and run. */
export async function notesOn(evidence: Evidence, found: Note[]): Promise<Noted> {
  const { tables } = evidence;
  const readings = await readingsOf(evidence);
  const gaps = await gapNotes(evidence);
  const empty = await emptyNotes(evidence);
  const all = [
    // These come first, because a small model may take their figure for the answer if it is next to the result.
    ...(await duplicateNotes(evidence, readings)),
    ...empty,
    ...found,
    ...(await pitfallNotes(evidence)),
    ...(await joinNotes(evidence)),
    ...gaps.remarks,
    ...readings.flatMap((reading) => tableNotes(reading, evidence)),
  ];
  const remarks = tables[0]?.table.asIs ? empty : [...new Map(all.map((each) => [each.text, each])).values()];
  const [columns, rows] = [namesOf(readings), readings.reduce((sum, { count }) => sum + count, 0)];
  const isCounted = !readings.some(({ table }) => table.isSample);
  return { remarks, used: { columns, ...(isCounted ? { rows, skipped: gaps.skipped } : UNCOUNTED) } };
}

/** A COUNT of 0 or a SUM of NULL over no rows could be misread. */
async function emptyNotes(evidence: Evidence): Promise<Note[]> {
  if (evidence.rows.length === 0) return [NO_ROWS];
  for (const select of evidence.separable.toReversed()) {
    const isTop = select === evidence.select;
    // A result with groups has rows behind it.
    if (!select.groupBy || select.isImplied || (isTop && select.groupBy.length > 0)) continue;
    if (await evidence.finds(probe(select, select.where, literal(1)))) continue;
    return [isTop ? NO_ROWS : { ...NO_ROWS, text: "no rows matched in one part of the query" }];
  }
  return [];
}

function namesOf(read: { columns: Column[] }[]): string[] {
  return [...new Set(read.flatMap(({ columns }) => columns.map(({ name }) => name)))];
}

/** Of a query that ran as written, only the columns are known, so the tables' notes are chosen by those. */
export function notesOnVerbatim({ read, rows, remarks: found }: Verbatim, tables: NamedTable[]): Noted {
  const text =
    "This syntax ran as written, so it was not checked for mistakes, and a sum may be off in its last digits.";
  const remarks = [...(rows.length === 0 ? [NO_ROWS] : []), ...found];
  if (read.length > 0) remarks.push({ kind: "verbatim", text });
  for (const each of read) {
    const bearing = each.table.notes.filter(
      ({ columns = [] }) => columns.length === 0 || each.columns.some(({ name }) => name === columns[0]),
    );
    remarks.push(...bearing.map((note) => remarkOn(each, tables, note)));
  }
  return { remarks, used: { columns: namesOf(read), ...UNCOUNTED } };
}
