import type { Cell, Note } from "../../table/types.js";
import { counted, readable } from "../../text.js";
import { clip } from "../mistakes.js";
import { type Evidence, remarkOn, rowsText } from "./evidence.js";
import type { Reading } from "./reading.js";

const ROWS_SHOWN = 3;

/** Tells how the result would differ with a table's duplicate rows treated the other way; nothing if it would not. */
export async function duplicateNotes(evidence: Evidence, readings: Reading[]): Promise<Note[]> {
  const remarks: Note[] = [];
  for (const reading of readings) {
    const { rows, dropped } = reading.table.duplicates;
    const selected = rows.filter((row) => reading.selected[row]);
    if (selected.length === 0) continue;
    const [are, them] = selected.length === 1 ? ["is", "it"] : ["are", "them"];
    const state = `${counted(selected.length, "duplicate row")} ${rowsText(selected)} ${are} ${dropped ? "left out" : "included"}`;
    const otherRows = await evidence.rowsOf(evidence.select, {
      dropsDuplicates: (table) => table.duplicates.dropped !== (table === reading.table),
    });
    const difference = otherRows && describeDifference(evidence.rows, otherRows);
    const text = otherRows ? `${state}; ${dropped ? "with" : "without"} ${them}: ${difference}.` : `${state}.`;
    if (difference !== "") remarks.push(remarkOn(reading, evidence.tables, { kind: "duplicates", text }));
  }
  return remarks;
}

function describeDifference(rows: Cell[][], otherRows: Cell[][]): string {
  if (rows.length !== otherRows.length) return counted(otherRows.length, "row");
  const changed = otherRows.filter((row, i) => row.some((cell, j) => cell !== rows[i]?.[j]));
  const short = (cell: Cell): Cell => (typeof cell === "number" ? readable(cell) : (cell ?? "NULL"));
  const shown = changed.slice(0, ROWS_SHOWN).map((row) => clip(row.map(short).join(", "), 100));
  if (changed.length > ROWS_SHOWN) shown.push(`and ${changed.length - ROWS_SHOWN} more`);
  return shown.join("; ");
}
