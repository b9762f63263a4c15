// Which of a table's own notes bear on a query.
import type { Note } from "../../table/types.js";
import { storedIn } from "../tree.js";
import { aggregatesIn, expressionsOf, within } from "../walk.js";
import { orderedValues } from "./doubt.js";
import { type Evidence, remarkOn, rowsText } from "./evidence.js";
import type { Reading } from "./reading.js";
import { isShortGroupRelevant } from "./short-groups.js";

export function tableNotes(reading: Reading, evidence: Evidence): Note[] {
  const relevant = reading.table.notes.filter((note) => isRelevant(note, reading, evidence));
  return relevant.map(({ kind, text, rows = [] }) => {
    const located =
      kind === "negatives" ? `${text.slice(0, -1)} ${rowsText(rows.filter((row) => reading.selected[row]))}.` : text;
    return remarkOn(reading, evidence.tables, { kind, text: located });
  });
}

function isRelevant(note: Note, reading: Reading, evidence: Evidence): boolean {
  const { selects, rows } = evidence;
  const { columns = [] } = note;
  const hasRow = note.rows?.some((row) => reading.selected[row]);
  const touches =
    reading.columns.some(({ name }) => columns.includes(name)) && (hasRow ?? reading.selected.includes(1));
  switch (note.kind) {
    case "encoding":
      return rows.some((row) => row.some((cell) => typeof cell === "string" && /\P{ASCII}/u.test(cell)));
    case "layout":
      // A note on the whole file, such as which sheet was read, says what the table holds.
      return columns.length === 0 || touches;
    case "total_rows":
      // A total that was left out would have changed a figure or a ranking.
      return (
        hasRow ?? selects.some((select) => select.orderBy.length > 0 || aggregatesIn(expressionsOf(select)).length > 0)
      );
    case "text_order":
      return (
        touches && within(...selects.flatMap(orderedValues)).some((each) => storedIn(each)?.column.name === columns[0])
      );
    case "short_group":
      return isShortGroupRelevant(note, reading, selects);
    // These two are counted afresh for the rows that the query selects.
    case "gaps":
    case "duplicates":
      return false;
    default:
      return touches;
  }
}
