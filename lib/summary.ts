import { quoteName, quoteValue } from "../engine/sql/index.js";
import { type Cell, type Column, labels, plainName, type Table } from "../engine/table/index.js";
import { cellText, clip } from "./result.js";

/** A column with this many different values or fewer has them all listed. Twelve is enough for the months. */
const FEW = 12;
const FEW_NUMBERS = 6;
const VALUE_CHARACTERS = 40;
const MOST_NAMES = 60;

const SQL_TYPES = { number: "NUMERIC", text: "TEXT", date: "DATE", boolean: "BOOLEAN" };

/** What the model knows of the table before its first call. Models are used to seeing a table as a CREATE TABLE statement. */
export function describeTable(table: Table, columns: Column[] = table.columns, name = "data"): string {
  const left = table.columns.length - columns.length;
  const lines = columns.map((column) => describeColumn(table, column));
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

function describeColumn(table: Table, column: Column): string {
  const values = column.type === "boolean" ? [] : labels(table, column);
  const hasTimes = column.type === "date" && values.some((value) => String(value).includes("T"));
  const comment = [column.unit === "%" ? "percent" : column.unit, valuesText(table, column, values)].filter(Boolean);
  const definition = `${shownName(table, column)} ${hasTimes ? "TIMESTAMP" : SQL_TYPES[column.type]},`;
  return comment.length > 0 ? `${definition} -- ${comment.join(", ")}` : definition;
}

/** Every token is read before the first answer, so a column says only what a query could get wrong without it. */
function valuesText(table: Table, { type, unit }: Column, values: Cell[]): string | undefined {
  const [first] = values;
  if (first === undefined) return undefined;
  // The first rows of a large file do not show a column's range, or all of its values.
  if (table.isSample || (type === "text" && values.length > FEW)) return `${valueText(first)}, ...`;
  if (type === "text") return values.map(valueText).join(", ");

  const least = values.reduce((a, b) => ((b ?? 0) < (a ?? 0) ? b : a));
  const most = values.reduce((a, b) => ((b ?? 0) > (a ?? 0) ? b : a));
  if (type === "date") return `${String(least).slice(0, 10)} to ${String(most).slice(0, 10)}`;
  const range = `${cellText(least)} to ${cellText(most)}`;
  const isUnbroken = values.every(Number.isInteger) && Number(most) - Number(least) + 1 === values.length;
  if (isUnbroken && values.length > 2) return range;
  if (values.length <= FEW_NUMBERS)
    return values
      .toSorted((a, b) => Number(a) - Number(b))
      .map(cellText)
      .join(", ");
  // The range shows whether a half is written 50 or 0.5.
  return unit === "%" || (Number(least) >= 0 && Number(most) <= 1) ? range : undefined;
}

function valueText(value: Cell): string {
  return typeof value === "string" ? quoteValue(clip(value, VALUE_CHARACTERS)) : cellText(value);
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
