import { quoteName, quoteValue } from "../engine/sql/index.js";
import { type Column, distinctValues, labels, plainName, type Table } from "../engine/table/index.js";
import { clip } from "./finding.js";

const SAMPLES = 2;
const SAMPLE_CHARACTERS = 30;
const MANY_ROWS = 50_000;
const MOST_NAMES = 40;

const SQL_TYPES = { number: "NUMERIC", text: "TEXT", date: "DATE", boolean: "BOOLEAN" };

/** What the model knows of the table before its first call. Models are used to seeing a table as a CREATE TABLE statement. */
export function describeTable(table: Table, columns: Column[] = table.columns, name = "data"): string {
  const left = table.columns.length - columns.length;
  const lines = columns.map(
    (column) => `${shownName(table, column)} ${SQL_TYPES[column.type]},${samples(table, column)}`,
  );
  return [
    `CREATE TABLE ${quoteName(name)} (`,
    ...lines,
    ...(left > 0 ? [`-- and ${left} more columns`] : []),
    ")",
  ].join("\n");
}

/** The summaries of any tables beside `data`. */
export function describeOtherTables({ database }: Table): string[] {
  return database?.tables.map(({ name, table }) => describeTable(table, table.columns, name)) ?? [];
}

/** A small model forgets to quote "Length (m)", so it is shown `Length_m`, which a query may use as well. */
export function shownName({ columns }: Table, { name }: Column): string {
  const plain = plainName(name);
  const isUnique = columns.filter((other) => plainName(other.name).toLowerCase() === plain.toLowerCase()).length === 1;
  return isUnique && quoteName(plain) === plain && quoteName(name) !== name ? plain : quoteName(name);
}

/** Sample numbers would tell the model little, unless they are codes such as 0 and 1. */
function samples(table: Table, column: Column): string {
  if (column.type === "boolean" || column.distinct === 0 || (column.type === "number" && column.distinct > 2))
    return "";
  // The commonest values are the best samples, but counting them in a large table would delay the first request.
  const all = table.rows > MANY_ROWS ? labels(table, column) : distinctValues(table, column).map(({ value }) => value);
  const shown = all
    .slice(0, SAMPLES)
    .map((value) => quoteValue(typeof value === "string" ? clip(value, SAMPLE_CHARACTERS) : value));
  return ` -- ${[...shown, ...(column.distinct > SAMPLES ? ["..."] : [])].join(", ")}`;
}

export function columnNames(table: Table): string {
  const { columns } = table;
  const more = columns.length > MOST_NAMES ? ` and ${columns.length - MOST_NAMES} more` : "";
  return (
    columns
      .slice(0, MOST_NAMES)
      .map((column) => shownName(table, column))
      .join(", ") + more
  );
}
