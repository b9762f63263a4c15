import { desc, escape as escaped } from "arquero";
import { z } from "zod";
import { quoteName, quoteValue } from "../engine/sql/index.js";
import { type Column, findColumn, labels, nearest, spellingKey, type Table } from "../engine/table/index.js";
import { clip, find, findingText } from "./finding.js";
import { whereClause } from "./table-tools.js";
import { defineTool } from "./tool.js";
import type { Tool } from "./types.js";

const MATCHES_SHOWN = 10;

/** Stage 4's four further tools, for questions about the data itself. */
export function qualityTools(table: Table): Tool[] {
  /** A model that sends a whole SELECT where a condition belongs has still said what it wants. */
  const select = (what: string, where: string): string =>
    /^\s*select\b/i.test(where) ? where : `SELECT ${what} FROM data${whereClause(where)}`;

  const filterRows = defineTool({
    name: "filter_rows",
    description: "Show the rows that meet a SQL condition.",
    parameters: z.object({ where: z.string() }),
    run: ({ where }, { signal }) => find(table, select("*", where), signal),
    toText: findingText,
  });

  const countCondition = defineTool({
    name: "count_condition",
    description: "Count the rows that meet a SQL condition.",
    parameters: z.object({ where: z.string() }),
    run: ({ where }, { signal }) => find(table, select("COUNT(*)", where), signal),
    toText: findingText,
  });

  const columnHealth = defineTool({
    name: "column_health",
    description: "Report missing values, spellings and duplicate rows in a column, or in *.",
    parameters: z.object({ column: z.string() }),
    run({ column: name }) {
      const isWholeTable = ["*", "data"].includes(name) && !table.columns.some((column) => column.name === name);
      if (isWholeTable)
        return [`Duplicate rows: ${table.duplicates.rows.length}.`, ...table.notes.map(({ text }) => text)].join("\n");
      const column = findColumn(table, name);
      const notes = table.notes.filter(({ columns }) => columns.includes(column.name)).map(({ text }) => text);
      return [`${column.name}: ${column.missing} missing, ${column.distinct} different values.`, ...notes].join("\n");
    },
  });

  const findValues = defineTool({
    name: "find_values",
    description: "Find how a name is spelled in the table.",
    parameters: z.object({ text: z.string().min(1) }),
    run({ text }) {
      const matches = table.columns
        .filter(({ type }) => type === "text")
        .flatMap((column) => valuesLike(table, column, text));
      if (matches.length === 0)
        return `Nothing in the table is like ${quoteValue(text)}. Try a shorter text, or say that you cannot answer.`;
      const more = matches.length > MATCHES_SHOWN ? [`and ${matches.length - MATCHES_SHOWN} more`] : [];
      return [...matches.slice(0, MATCHES_SHOWN), ...more].join("\n");
    },
  });

  return [filterRows, countCondition, columnHealth, findValues];
}

/** The values that contain the text or, failing that, the nearest one, each with its number of rows. */
function valuesLike(table: Table, column: Column, text: string): string[] {
  const all = labels(table, column).map(String);
  const containing = all.filter((value) => spellingKey(value).includes(spellingKey(text)));
  const wanted = new Set(containing.length > 0 ? containing : [nearest(text, all)]);
  const counts = table.frame
    .select({ [column.name]: "value" })
    .filter(escaped((row: { value: string }) => wanted.has(row.value)))
    .groupby("value")
    .count()
    .orderby(desc("count"))
    .objects() as { value: string; count: number }[];
  return counts.map(({ value, count }) => {
    const spellings = column.spellings?.get(value)?.map(quoteValue) ?? [];
    const written = spellings.length > 1 ? `, spelled ${spellings.length} ways: ${spellings.join(", ")}` : "";
    const where = table.isSample ? `${count} of the first rows` : `${count} rows`;
    return `${quoteName(column.name)} = ${quoteValue(clip(value, 80))} in ${where}${written}`;
  });
}
