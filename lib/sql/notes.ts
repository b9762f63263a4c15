import { spellingKey } from "../table/index.js";
import type { Cell, Note, NoteKind, Table } from "../table/types.js";
import type { QueryFacts } from "./facts.js";
import { quoteName } from "./quote.js";
import type { Trace } from "./trace.js";

/** What is known of a query once it has run. */
export interface Evidence {
  table: Table;
  facts: QueryFacts;
  trace: Trace;
  rows: Cell[][];
}

const never = (): boolean => false;

/** When each kind of note on the table bears on a query. */
const BEARS: Record<NoteKind, (note: Note, evidence: Evidence) => boolean> = {
  encoding: (_, { rows }) =>
    rows.some((row) => row.some((cell) => typeof cell === "string" && /\P{ASCII}/u.test(cell))),
  layout: touches,
  total_rows: (_, { facts }) => facts.aggregates.length > 0,
  converted: touches,
  ambiguous: touches,
  spellings: touches,
  negatives: touches,
  short_group: shortGroupBears,
  // These two are counted afresh for the rows that the query selects.
  gaps: never,
  duplicates: never,
};

export function notesFor(evidence: Evidence): string[] {
  const { table, trace } = evidence;
  const gaps = (step: keyof Trace["gaps"], fate: string): string[] =>
    [...trace.gaps[step]].map(
      ([name, { size }]) =>
        `${countOf(size, "row")} with no ${quoteName(name)} ${size === 1 ? "was" : "were"} ${fate}.`,
    );
  return [
    ...trace.remarks,
    ...gaps("aggregate", "skipped"),
    ...gaps("filter", "left out by the filter"),
    ...table.notes.filter((note) => BEARS[note.kind](note, evidence)).map((note) => note.text),
  ];
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Whether the query reads one of the note's columns, in one of its rows. */
function touches({ columns, rows }: Note, { trace }: Evidence): boolean {
  const reads = [...trace.columns].some((column) => columns.includes(column.name));
  return reads && (rows?.some((row) => trace.selected.has(row)) ?? trace.selected.size > 0);
}

/** The note's first column holds the groups, and the others the periods. */
function shortGroupBears(
  { columns: [group = "", ...periods], rows = [] }: Note,
  { table, facts, trace }: Evidence,
): boolean {
  const reader = (name: string): ((row: number) => string) => {
    const cells = table.data.column(table.columns.find((column) => column.name === name)?.key ?? "");
    return (row) => String(cells?.at(row));
  };
  const asked = new Map<string, string[]>();
  for (const { column, operator, values, negated } of facts.comparisons) {
    if (/^(=|IN)$/.test(operator) && !negated) asked.set(column, [...(asked.get(column) ?? []), ...values.map(String)]);
  }
  /** Those of `among` that hold one of the values asked of a column. */
  const holding = (among: number[], column: string, values = asked.get(column)): number[] => {
    if (!values) return among;
    const [read, keys] = [reader(column), new Set(values.map(spellingKey))];
    const matching = new Set([...new Set(among.map(read))].filter((value) => keys.has(spellingKey(value))));
    return among.filter((row) => matching.has(read(row)));
  };

  const selected = rows.some((row) => trace.selected.has(row));
  const others = [...asked.keys()].filter((column) => !periods.includes(column));
  const inReach = others.reduce((among, column) => holding(among, column), rows).length > 0;
  if (!inReach && !selected) return false;

  const inAskedPeriods = periods.reduce((among, column) => holding(among, column), rows);
  const lacks = (column: string): boolean =>
    (asked.get(column) ?? []).some((value) => holding(inAskedPeriods, column, [value]).length === 0);
  if (periods.some(lacks)) return true;
  if (periods.every((column) => asked.has(column))) return false;
  if (asked.has(group) && inReach) return true;

  if (periods.some((column) => facts.columns.where.includes(column) || facts.groupBy.includes(column))) {
    const readers = periods.map(reader);
    const periodOf = (row: number): string => readers.map((read) => read(row)).join();
    const present = new Set(rows.map(periodOf));
    return trace.selected.some((row) => !present.has(periodOf(row)));
  }
  return (
    selected && facts.aggregates.length > 0 && (facts.groupBy.includes(group) || facts.columns.where.includes(group))
  );
}
