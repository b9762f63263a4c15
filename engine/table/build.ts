import { InputError } from "../errors.js";
import { readAsIs, readColumns } from "./column-types.js";
import { duplicateNotes, missingNotes, missingRows, negativeNotes, repeatedHeaderNotes } from "./findings.js";
import { tableOf } from "./frame.js";
import type { Grid } from "./grid.js";
import { checkTexts } from "./limits.js";
import { conventionsOf } from "./locale.js";
import { findColumn, uniqueNames } from "./names.js";
import { withoutUnit } from "./number-column.js";
import { ColumnDraft, type TypedColumn } from "./reading.js";
import { countDistinct, repeatedRows } from "./repeats.js";
import { mergedMeaning, withSheetFacts } from "./sheet-columns.js";
import { shortGroupNotes } from "./short-groups.js";
import { removeTotals } from "./totals.js";
import type { Column, ColumnType, LoadOptions, Note, Table } from "./types.js";
import { badOption, quote } from "./wording.js";

const TYPES: ColumnType[] = ["number", "text", "date", "boolean"];

/** Turns cells into a table: leaves out total rows, decides each column's type, and writes notes on the data. */
export async function buildTable(grid: Grid, options: LoadOptions): Promise<Table> {
  checkTexts(grid.columns);
  const used = grid.columns
    .map((raw, index) => ({ raw, header: grid.headers[index]?.trim() ?? "", shown: grid.sheetColumns?.[index] }))
    .filter(({ raw, header }) => header !== "" || new ColumnDraft(header, raw).sample(1).length > 0);
  if (!used[0]?.raw.length) throw new InputError("empty_table", "The table has no rows.");
  const names = uniqueNames(used.map(({ header }) => header));
  const forced = options.asIs ? new Map<string, ColumnType>() : forcedTypes(names, options.types ?? {});
  const merged = used.map(({ raw, shown }, index) => {
    if (!shown?.mergedRows.length) return undefined;
    const place = { isFirst: index === 0, isLast: index === used.length - 1 };
    const meaning = mergedMeaning(raw, shown, place, forced.get(names[index]?.name ?? ""));
    if (meaning !== "label") for (const row of shown.mergedRows) raw.clear(row);
    return meaning;
  });
  const written = used.map(({ raw }, index) => new ColumnDraft(names[index]?.name ?? "", raw));
  if (options.asIs) return assemble(written.map(readAsIs), names, [], options);

  const conventions = options.locale === undefined ? undefined : conventionsOf(options.locale);
  const withTotals = written.map((draft) => (forced.get(draft.name) === "text" ? draft : withoutUnit(draft)));
  const hints = { given: conventions?.mark, usual: grid.usualMark };
  const totals = removeTotals(withTotals, hints, grid.rowNumbers, options.keepRows);
  // A column with no header may have held nothing but a total's label.
  const drafts = totals.drafts.filter((draft, index) => used[index]?.header || draft.sample(1).length > 0);
  if (!drafts[0]?.raw.length) throw new InputError("empty_table", "The table has no rows but its totals.");
  const typed = await readColumns(drafts, { ...grid, forced, conventions, latestYear: options.latestYear });
  const readings = typed.map((column) => {
    const index = names.findIndex(({ name }) => name === column.name);
    const shown = used[index]?.shown;
    return shown ? withSheetFacts(column, shown, merged[index], forced.has(column.name)) : column;
  });
  return assemble(readings, names, [...grid.notes, ...totals.notes], options);
}

type Names = ReturnType<typeof uniqueNames>;

function forcedTypes(columns: Names, types: Record<string, ColumnType>): Map<string, ColumnType> {
  return new Map(
    Object.entries(types).map(([name, type]) => {
      if (TYPES.includes(type)) return [findColumn({ columns }, name).name, type];
      throw badOption(`Unknown type ${quote(type)}: --type takes ${TYPES.join(", ")}.`);
    }),
  );
}

function assemble(readings: TypedColumn[], names: Names, fileNotes: Note[], options: LoadOptions): Promise<Table> {
  const { dropDuplicates = false, asIs } = options;
  const length = readings[0]?.store.length ?? 0;
  const missingByColumn = readings.map(({ store }) => missingRows(store));
  const distinct = readings.map(({ store }, index) => countDistinct(store, missingByColumn[index]?.length !== 0));
  const duplicates = distinct.includes(length) ? [] : repeatedRows(readings.map(({ store }) => store));
  const dropped = new Set(dropDuplicates ? duplicates : []);

  const columns: Column[] = [];
  const notes: Note[] = [];
  for (const [index, reading] of readings.entries()) {
    const { store: _store, notes: found, ...facts } = reading;
    const rows = missingByColumn[index] ?? [];
    const missing = dropped.size === 0 ? rows.length : rows.filter((row) => !dropped.has(row)).length;
    const named = names.find(({ name }) => name === reading.name);
    const column = { ...named, ...facts, key: `c${index}`, missing, distinct: distinct[index] ?? 0 };
    columns.push(column);
    notes.push(...found, ...missingNotes(column, rows), ...negativeNotes(reading, column, dropped));
  }
  const cells = new Map(readings.map(({ store }, index) => [`c${index}`, store]));
  const facts = { columns, rows: length - dropped.size, duplicates: { rows: duplicates, dropped: dropDuplicates } };
  if (asIs) return tableOf(cells, { ...facts, notes: [], asIs });
  notes.push(...duplicateNotes(duplicates, dropDuplicates), ...shortGroupNotes(readings, distinct));
  return tableOf(cells, { ...facts, notes: [...fileNotes, ...repeatedHeaderNotes(columns), ...notes] });
}
