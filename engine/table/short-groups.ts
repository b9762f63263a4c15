import { counted } from "../text.js";
import { findPeriods, type Periods } from "./periods.js";
import type { TypedColumn } from "./reading.js";
import { CodedStore, rowsWhere } from "./stores.js";
import type { Note } from "./types.js";
import { list, NOTED_ONE_BY_ONE, shorten } from "./wording.js";

const MOST_PAIRS = 40;
const MOST_CELLS = 1_000_000;
/** A group with this many rows per period has an empty period by chance only once in 20,000 times. */
const BUSY = 10;

interface Group {
  code: number;
  /** Its number of rows in each period. */
  cells: Int32Array;
  present: number;
}

/** Groups that lack periods which most groups have, such as a branch that opened in March. */
export function shortGroupNotes(readings: readonly TypedColumn[], distinct: readonly number[]): Note[] {
  const periods = findPeriods(readings, distinct);
  const timeColumns = new Set(periods.flatMap(({ columns }) => columns));
  return readings
    .filter(({ name, type, ambiguity }) => type === "text" && !ambiguity && !timeColumns.has(name))
    .flatMap((entity) => periods.map((period) => ({ entity, period })))
    .filter(({ entity, period }) => couldBePanel(entity, period))
    .slice(0, MOST_PAIRS)
    .flatMap(({ entity, period }) => notesFor(entity.name, entity.store as CodedStore, period));
}

function couldBePanel({ store }: TypedColumn, periods: Periods): boolean {
  const groups = store instanceof CodedStore ? store.dictionary.length - 1 : 0;
  const length = periods.store.dictionary.length - 1;
  return groups >= 2 && length >= 3 && groups * length <= Math.min(MOST_CELLS, store.length * 2);
}

function tally(entity: CodedStore, periods: CodedStore): Group[] {
  const width = periods.dictionary.length;
  const grid = new Int32Array(entity.dictionary.length * width);
  for (let row = 0; row < entity.length; row++) {
    (grid[(entity.codes[row] as number) * width + (periods.codes[row] as number)] as number)++;
  }
  return entity.dictionary.slice(1).map((_, index) => {
    const cells = grid.subarray((index + 1) * width + 1, (index + 2) * width);
    return { code: index + 1, cells, present: cells.filter(Boolean).length };
  });
}

/** Whether a group has the same number of rows in nearly all its periods, as in a report but not in a log of events. */
function isRegular({ cells, present }: Group): boolean {
  const usual = cells.filter(Boolean).sort()[present >> 1];
  return cells.filter((rows) => rows === usual).length >= present * 0.75;
}

function shortGroups(groups: Group[], length: number): Group[] {
  const complete = groups.filter(({ present }) => present === length);
  if (complete.length * 2 < groups.length) return [];
  const rowsIn = ({ cells }: Group): number => cells.reduce((sum, rows) => sum + rows, 0);
  // In a report, each group has the same number of rows in every period. A label such as a status does not.
  const sizes = complete.map(({ cells }) => cells.toSorted()[length >> 1]);
  const isReport = complete.filter(isRegular).length >= complete.length * 0.75 && (sizes.length > 1 || sizes[0] === 1);
  return groups.filter(
    (group) => group.present > 0 && group.present < length && (isReport || rowsIn(group) >= group.present * BUSY),
  );
}

function notesFor(name: string, entity: CodedStore, { columns, unit, store }: Periods): Note[] {
  const labels = store.dictionary.slice(1).map((label) => shorten(String(label)));
  const short = shortGroups(tally(entity, store), labels.length);
  const note = (text: string, groups: Group[]): Note => {
    const codes = new Set(groups.map(({ code }) => code));
    const rows = rowsWhere(entity.length, (row) => codes.has(entity.codes[row] as number));
    return { kind: "short_group", text, columns: [name, ...columns], rows };
  };
  const nameOf = ({ code }: Group): string => shorten(String(entity.dictionary[code]));
  const all = counted(labels.length, unit);
  if (short.length > NOTED_ONE_BY_ONE) {
    return [note(`In ${name}, ${list(short.map(nameOf), 3)} have rows for fewer than all ${all}.`, short)];
  }
  return short.map((group) => {
    const lacking = labels.filter((_, period) => group.cells[period] === 0);
    const absent = list(/^\d{4}/.test(labels[0] ?? "") ? lacking.sort() : lacking);
    return note(`${nameOf(group)} has no rows for ${absent} (${group.present} of ${all}).`, [group]);
  });
}
