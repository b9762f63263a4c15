import { quoteName, quoteValue } from "../sql/index.js";
import { type Column, distinctValues, type Table } from "../table/index.js";
import { clip } from "./finding.js";

const SAMPLES = 3;
const SAMPLE_CHARACTERS = 30;
const MOST_NAMES = 40;

/** All that the model knows of the table before its first call. */
export function describeTable(table: Table, columns: Column[] = table.columns): string {
  const scope =
    columns.length < table.columns.length ? ` and ${table.columns.length} columns, among them` : " and these columns";
  return [
    `The table data has ${table.rows} rows${scope}:`,
    ...columns.map((column) => describeColumn(table, column)),
  ].join("\n");
}

function describeColumn(table: Table, column: Column): string {
  const heading = `${quoteName(column.name)} (${column.type})`;
  if (column.type === "boolean" || (column.type === "number" && column.distinct > 2)) return heading;
  const samples = distinctValues(table, column)
    .slice(0, SAMPLES)
    .map(({ value }) => quoteValue(typeof value === "string" ? clip(value, SAMPLE_CHARACTERS) : value));
  return `${heading}: ${[...samples, ...(column.distinct > SAMPLES ? ["..."] : [])].join(", ")}`;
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
