import type { ColumnTable } from "arquero";

/** Dates are ISO text, so they sort correctly and mean the same in every time zone. A missing value is null. */
export type Cell = string | number | boolean | null;

export type ColumnType = "number" | "text" | "date" | "boolean";

export interface Column {
  /** The header, as people and queries write it. Unique within a table. */
  name: string;
  /** The header that it shares with another column, when it had to be renamed for that reason. */
  repeats?: string;
  /** Its name inside `Table.data`. Arquero cannot handle headers such as `__proto__`, so it is never given them. */
  key: string;
  type: ColumnType;
  missing: number;
  /** Different values, not counting missing values. */
  distinct: number;
  /** Set when the column can be read in several ways. A query that uses the column fails with this message. */
  ambiguity?: string;
  /** Set on text whose alphabetical order would mislead. A query that sorts or ranks by it fails with this message. */
  unsortable?: string;
  /** The currency sign, percent sign or unit that its numbers carry in the file. */
  unit?: string;
  /** For each value that the file spells in several ways, those spellings as written. */
  spellings?: Map<string, string[]>;
}

export type NoteKind =
  // About a file:
  | "encoding"
  | "layout"
  | "total_rows"
  | "converted"
  | "ambiguous"
  | "text_order"
  | "gaps"
  | "spellings"
  | "negatives"
  | "duplicates"
  | "short_group"
  // About a query:
  | "no_rows"
  | "respelled"
  | "absent_value"
  | "verbatim"
  | "division_by_zero"
  | "tie"
  | "equals_null"
  | "calendar_names"
  | "day_and_month"
  | "midnight"
  | "repeated_by_join"
  | "unmatched_by_join"
  | "not_in_missing"
  | "unfloored_bands"
  | "missing_in_else"
  | "iso_week"
  | "boundaries_crossed"
  | "times_as_days"
  | "percent_scale"
  // A tool's doubt that the query asks what the question asks:
  | "check"
  // About an answer:
  | "no_result"
  | "cut_short"
  | "dropped_sign"
  | "ungrounded"
  // From a file that was stored before notes had kinds:
  | "unknown";

/** Something that a reader of the numbers should know: about a file, a query or an answer. */
export interface Note {
  kind: NoteKind;
  text: string;
  /** Names of the columns it is about; none when it is about the whole file. Only a table's own notes have this. */
  columns?: string[];
  /** The rows of `Table.data` it is about; absent when it is about all of them. */
  rows?: number[];
  /** Set if it only says how the file was read. It is for the user: a model could do nothing about it. */
  isBackground?: boolean;
}

export interface Table {
  /** Every record of the file, in order, duplicates included. Its columns are not arrays: read them with `at(row)`. */
  data: ColumnTable;
  /** The records that queries see, under their real column names, ready for Arquero's verbs. Built on first use. */
  readonly frame: ColumnTable;
  columns: Column[];
  /** The number of records that queries see. */
  rows: number;
  /** Rows of `data` that repeat an earlier row, and whether queries leave them out. */
  duplicates: { rows: number[]; dropped: boolean };
  notes: Note[];
  /** Set on a table that was read with no cleaning. A query must then match its spellings exactly. */
  asIs?: boolean;
  /** Set by `loadDatabase`: the tables that a query can read beside this one. */
  database?: Database;
  /** Set when `data` and `frame` hold only the first rows. `rows`, the columns' counts and queries cover them all. */
  isSample?: boolean;
}

export interface Database {
  /** The tables beside `data`. */
  tables: { name: string; table: Table }[];
  /** Set to run ordinary queries on DuckDB too. */
  engine?: "duckdb";
}

export interface Rows {
  columns: string[];
  rows: Cell[][];
}

export interface QueryResult extends Rows {
  sql: string;
  /** The number of rows in the whole result. In a run, `rows` may hold only the first of them. */
  total: number;
  /** Whether it has a GROUP BY, and an ORDER BY, in any part. Both are absent for syntax that ran as written. */
  isGrouped?: boolean;
  isOrdered?: boolean;
  /** The text of each of the remarks. */
  notes: string[];
  /** What bears on this result, each with its kind. */
  remarks: Note[];
  /** Arquero's verbs that made the result, in order. Absent if DuckDB made it. */
  verbs?: string[];
  used: {
    /** The table's columns that the query reads, in the table's order. */
    columns: string[];
    /** Records that passed a filter on the table, each counted once however many subqueries read it. */
    rows: number;
    /** Of those, the ones that an aggregate left out for a missing value. */
    skipped: number;
    /** Set when neither was counted, as in a file that DuckDB reads directly. Both are then 0. */
    uncounted?: boolean;
  };
}

export interface LoadOptions {
  /** A workbook's sheet, by name or by number from 1. */
  sheet?: string | number;
  /** Settles decimal marks and day order, such as `en-US` or `de`. */
  locale?: string;
  /** The header's row, counted from 1; 0 when the file has no header. */
  headerRow?: number;
  /** Rows that are records even if they look like totals or remarks, by their number in the file from 1. */
  keepRows?: number[] | "all";
  /** Rows to leave out, by their number in the file from 1. In a list of objects, the first object is row 1. */
  skipRows?: number[];
  /** The only columns to read, by their number in the file from 1. For tables that stand side by side. */
  columns?: number[];
  /** Two-digit years of an unclear century lie in the hundred years that end with this one. */
  latestYear?: number;
  encoding?: string;
  /** Types by column name, in place of the ones found. */
  types?: Record<string, ColumnType>;
  dropDuplicates?: boolean;
  /** Turns off cleaning and notes. A column is read as numbers if all are plain, and otherwise as text. */
  asIs?: boolean;
  onProgress?: (fraction: number) => void;
}

export interface ValueCount {
  value: Exclude<Cell, null>;
  count: number;
  /** The spellings merged into this value, as written; empty when the file has only one. */
  spellings: string[];
}
