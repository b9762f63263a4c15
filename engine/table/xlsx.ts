// We read the XML ourselves. read-excel-file, ExcelJS, SheetJS and xlsx-convert each misread a workbook in
// test/table/fixtures/exports: a chart sheet, 1904 or ISO dates, or parts that were moved.
import { InputError } from "../errors.js";
import { type Grid, toGrid } from "./grid.js";
import { filledCells } from "./header.js";
import { checkLimit } from "./limits.js";
import type { RawCell } from "./raw-column.js";
import type { SheetColumn } from "./sheet-columns.js";
import { rowsWhere } from "./stores.js";
import type { LoadOptions } from "./types.js";
import { badFile, badOption, layoutNote, list, quote } from "./wording.js";
import { type CellReader, cellReader } from "./xlsx-cells.js";
import { Parts, type XmlElement } from "./xlsx-parts.js";

/** Empty rows and cells are holes in these arrays. */
interface Cells {
  rows: RawCell[][];
  /** By column and then by row: the units that formats name, and the numbers that come from a merged cell above. */
  units: string[][];
  merged: boolean[][];
}

interface Sheet extends Cells {
  name: string;
  hidden: boolean;
  /** The attributes of the largest range that was formatted as a table. */
  table?: XmlElement["attributes"];
}

const CLEAR_STRAY_CELLS = "Clear any stray cell far from the table, or save the sheet as CSV.";
const COVER = /^(?:about|cover(?: sheet)?|read ?me|notes|info|contents|metadata|instructions)$/i;

export function readWorkbook(bytes: Buffer, options: LoadOptions): Grid {
  let sheets: Sheet[];
  try {
    sheets = readSheets(new Parts(bytes), options.sheet).filter(({ rows }) => rows.length > 0);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw badFile("The file is damaged, or a zip that is no xlsx workbook: save it as xlsx or CSV.");
  }
  const visible = sheets.filter(({ hidden }) => !hidden);
  const tables = visible.filter(({ rows }) => rows.filter((row) => filledCells(row) > 1).length > 1);
  const chosen = tables.find(({ name }) => !COVER.test(name)) ?? tables[0] ?? visible[0] ?? sheets[0];
  if (!chosen) throw new InputError("empty_table", "The sheet is empty.");
  const grid = sheetToGrid(chosen, options);
  const others = names(sheets.filter((sheet) => sheet !== chosen));
  if (others) grid.notes.unshift(layoutNote(`Sheet ${quote(chosen.name)} is read; --sheet picks another: ${others}.`));
  return { ...grid, usualMark: "." };
}

function names(sheets: Pick<Sheet, "name" | "hidden">[]): string {
  const quoted = sheets.map(({ name, hidden }) => quote(name) + (hidden ? " (hidden)" : ""));
  return list(quoted, 12);
}

/** The wanted sheet, or else all that have cells, which a chart sheet does not. */
function readSheets(parts: Parts, wanted: LoadOptions["sheet"]): Sheet[] {
  const workbook = parts.links("/", "officeDocument")[0]?.path ?? "/xl/workbook.xml";
  const elements = [...parts.elements(workbook, "sheet", "workbookPr")];
  const links = parts.links(workbook, "worksheet");
  const sheets = elements.flatMap(({ attributes: { name = "", state = "visible", ...rest } }) => {
    const id = Object.entries(rest).find(([key]) => key.endsWith(":id"))?.[1];
    return links.filter((link) => link.id === id).map(({ path }) => ({ name, hidden: state !== "visible", path }));
  });
  if (sheets.length === 0) throw new Error("No worksheet.");
  const named = sheets.find(({ name }) => name.trim().toLowerCase() === String(wanted).trim().toLowerCase());
  const picked = named ?? sheets[Number(wanted) - 1];
  if (wanted !== undefined && !picked) throw badOption(`No sheet ${quote(String(wanted))}. Sheets: ${names(sheets)}.`);

  const from1904 = elements.some(({ attributes: { date1904 } }) => date1904 === "1" || date1904 === "true");
  const readCell = cellReader(parts, workbook, from1904);
  return (picked && wanted !== undefined ? [picked] : sheets).map(({ path, ...sheet }) => {
    const tables = parts.links(path, "table").flatMap((link) => [...parts.elements(link.path, "table")]);
    const height = ({ attributes: { ref } }: XmlElement): number => rangeOf(ref).bottom - rangeOf(ref).top;
    const [table] = tables.sort((a, b) => height(b) - height(a));
    return { ...sheet, ...readCells(parts.elements(path, "row", "mergeCell"), readCell), table: table?.attributes };
  });
}

function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = column * 26 + address.charCodeAt(at) - 64;
  return column - 1;
}

/** A range such as "A4:C8", counted from 0. As with `slice`, `bottom` and `right` are just outside it. */
function rangeOf(range = ""): Record<"top" | "left" | "bottom" | "right", number> {
  const [first = "", last = first] = range.split(":");
  const rowOf = (address: string): number => Number(address.replace(/\D/g, ""));
  return { top: rowOf(first) - 1, left: columnOf(first), bottom: rowOf(last), right: columnOf(last) + 1 };
}

function put<Value>(columns: Value[][], column: number, row: number, value: Value): void {
  columns[column] ??= [];
  columns[column][row] = value;
}

function readCells(elements: Iterable<XmlElement>, reader: CellReader): Cells {
  const cells: Cells = { rows: [], units: [], merged: [] };
  const { rows } = cells;
  let number = 0;
  for (const { name, attributes, children } of elements) {
    if (name === "mergeCell") {
      fillMergedCells(cells, attributes.ref);
      continue;
    }
    // A row or cell without an address follows the one before it.
    number = Number(attributes.r ?? number + 1);
    const row: RawCell[] = [];
    let column = -1;
    for (const cell of children) {
      column = cell.attributes.r ? columnOf(cell.attributes.r) : column + 1;
      const value = reader.value(cell);
      if (value !== "") row[column] = value;
      const unit = typeof value === "number" && value !== 0 && reader.unit(cell);
      if (unit) put(cells.units, column, number - 1, unit);
    }
    checkLimit("cells in a workbook", number * row.length, CLEAR_STRAY_CELLS);
    if (row.length > 0) rows[number - 1] = row;
  }
  return cells;
}

/** A merged cell belongs to each of its rows. What a writer left under it is not shown, and is dropped. */
function fillMergedCells({ rows, merged }: Cells, range?: string): void {
  const { top, left, bottom, right } = rangeOf(range);
  const value = rows[top]?.[left];
  const hasNumber = (row?: RawCell[]): boolean => row?.some((cell) => typeof cell === "number") ?? false;
  // Merged headers are left to the header's own rules, which expect blanks under them.
  const isWide = (row?: RawCell[]): boolean => filledCells(row ?? []) > 1;
  const isRecord =
    hasNumber(rows[top]) || (top > rows.findIndex(isWide) && !rows.slice(bottom, bottom + 3).some(hasNumber));
  for (const [down, row] of rows.slice(top, bottom).entries()) {
    if (!row || value === undefined) continue;
    row.fill("", left, right);
    if (down === 0 || isRecord) row[left] = value;
    if (down > 0 && typeof value === "number") put(merged, left, top + down, true);
  }
}

/** The sheet's declared table if it has one, unless `--header-row` says where the table is. */
function sheetToGrid({ rows, units, merged, table }: Sheet, options: LoadOptions): Grid {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  checkLimit("cells in a workbook", rows.length * width, CLEAR_STRAY_CELLS);
  const declared =
    (options.headerRow ?? options.columns) === undefined && table?.headerRowCount !== "0" ? table?.ref : undefined;
  const { top = 0, left = 0, bottom = rows.length, right = width } = declared ? rangeOf(declared) : {};
  const blank = new Array<RawCell>(Math.min(right, width)).fill("").slice(left);
  const cells = Array.from(rows.slice(0, bottom), (row) => (row ? blank.map((_, at) => row[left + at] ?? "") : blank));
  const grid = toGrid([cells], cells.length, declared ? { ...options, headerRow: top + 1 } : options);
  if (declared && (top > 0 || left > 0 || bottom < rows.length || right < width))
    grid.notes.unshift(
      layoutNote(`Only the table at ${declared} is read; --header-row reads the cells around it too.`),
    );
  const records = Array.from(grid.rowNumbers, (number) => number - 1);
  const sheetColumns = grid.columns.map(
    (_, at): SheetColumn => ({
      units: [...new Set(records.flatMap((row) => units[left + at]?.[row] ?? []))],
      mergedRows: rowsWhere(records.length, (record) => merged[left + at]?.[records[record] as number] === true),
    }),
  );
  return { ...grid, sheetColumns };
}
