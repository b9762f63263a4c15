import { quoteName, quoteValue } from "../sql/index.js";
import { type Column, distinctValues, type Table } from "../table/index.js";
import { clip } from "./finding.js";

const SAMPLES = 2;
const SAMPLE_CHARACTERS = 30;
const MOST_NAMES = 40;

const SQL_TYPES = { number: "NUMERIC", text: "TEXT", date: "DATE", boolean: "BOOLEAN" };

/** All that the model knows of the table before its first call, in the form that it met SQL tables in training. */
export function describeTable(table: Table, columns: Column[] = table.columns): string {
  const left = table.columns.length - columns.length;
  const lines = columns.map(
    (column) => `${quoteName(column.name)} ${SQL_TYPES[column.type]},${samples(table, column)}`,
  );
  return ["CREATE TABLE data (", ...lines, ...(left > 0 ? [`-- and ${left} more columns`] : []), ")"].join("\n");
}

/** Sample numbers would tell the model little, unless they are codes such as 0 and 1. */
function samples(table: Table, column: Column): string {
  if (column.type === "boolean" || column.distinct === 0 || (column.type === "number" && column.distinct > 2))
    return "";
  const shown = distinctValues(table, column)
    .slice(0, SAMPLES)
    .map(({ value }) => quoteValue(typeof value === "string" ? clip(value, SAMPLE_CHARACTERS) : value));
  return ` -- ${[...shown, ...(column.distinct > SAMPLES ? ["..."] : [])].join(", ")}`;
}

export function columnNames({ columns }: Table): string {
  const more = columns.length > MOST_NAMES ? ` and ${columns.length - MOST_NAMES} more` : "";
  return (
    columns
      .slice(0, MOST_NAMES)
      .map(({ name }) => quoteName(name))
      .join(", ") + more
  );
}
