import type { Cell } from "../table/types.js";

/** The words that PostgreSQL's grammar never takes as a column's name. */
export const RESERVED: ReadonlySet<string> = new Set(
  `all analyse analyze and any array as asc asymmetric authorization binary both case cast check collate collation column
  concurrently constraint create cross current_catalog current_date current_role current_schema current_time
  current_timestamp current_user default deferrable desc distinct do else end except false fetch for foreign freeze from
  full grant group having ilike in initially inner intersect into is isnull join lateral leading left like limit
  localtime localtimestamp natural not notnull null offset on only or order outer overlaps placing primary references
  returning right select session_user similar some symmetric system_user table tablesample then to trailing true union
  unique user using variadic verbose when where window with`.split(/\s+/),
);

/** A column's name as a query must write it: `net_sales`, but `"Net sales"` and `"order"`. */
export function quoteName(name: string): string {
  const plain = /^[a-z_]\w*$/i.test(name) && !RESERVED.has(name.toLowerCase());
  return plain ? name : `"${name.replaceAll('"', '""')}"`;
}

/** A value as a query must write it: `12.5`, `'O''Neil'`, `TRUE`, `NULL`. */
export function quoteValue(value: Cell): string {
  if (typeof value === "string") return `'${value.replaceAll("'", "''")}'`;
  return typeof value === "number" ? String(value) : String(value).toUpperCase();
}
