// The analyst's nine tools. Those that take a SQL condition build a SELECT, so that their results carry the data's notes.

import { z } from "zod";
import { InputError } from "../engine/errors.js";
import { quoteName, quoteValue } from "../engine/sql/index.js";
import type { Column } from "../engine/table/index.js";
import { findColumn, labels, nearest, spellingKey, type Table } from "../engine/table/index.js";
import { clip, resultText, runSql } from "./result.js";
import { columnNames, describeTable } from "./summary.js";
import { defineTool } from "./tool.js";
import type { Tool } from "./types.js";

/** Stage 2's five tools. Each that computes takes its own filter, so no state passes between calls. */
export function basicTools(table: Table): Tool[] {
  const queryData = defineTool({
    name: "query_data",
    description: "Run one SQL SELECT on the table `data`.",
    parameters: z.object({ sql: z.string() }),
    run: ({ sql }, { signal }) => runSql(table, sql, signal),
    toText: resultText,
  });

  const groupAggregate = defineTool({
    name: "group_aggregate",
    description: "Aggregate a column, with an optional SQL condition.",
    parameters: z.object({
      operation: z.enum(["sum", "avg", "median", "min", "max", "count"]),
      column: z.string(),
      by: z.string().optional(),
      where: z.string().optional(),
    }),
    run({ operation, column, by, where }, { signal }) {
      const figure = `${operation.toUpperCase()}(${column === "*" ? column : nameInSql(table, column)})`;
      if (!by) return runSql(table, `SELECT ${figure} FROM data${whereClause(where)}`, signal);
      const group = nameInSql(table, by);
      return runSql(
        table,
        `SELECT ${group}, ${figure} FROM data${whereClause(where)} GROUP BY ${group} ORDER BY 2 DESC`,
        signal,
      );
    },
    toText: resultText,
  });

  const checkColumns = defineTool({
    name: "check_columns",
    description: "Check that the table records these things.",
    parameters: z.object({ names: z.array(z.string()).min(1) }),
    run({ names }) {
      const all = allColumns(table);
      const verdicts = names.map((name) => {
        const closest = nearest(
          name,
          all.map(({ column }) => column.name),
        );
        const found = all.find(({ column }) => column.name === closest);
        return found ? `Use the column ${found.sqlName}.` : `No column is called ${name}.`;
      });
      return `${verdicts.join(" ")} Columns: ${columnNames(table)}.`;
    },
  });

  const inspectData = defineTool({
    name: "inspect_data",
    description: "Show the columns and first rows.",
    parameters: z.object({}),
    run: async () =>
      `${table.rows} rows.\n${describeTable(table)}\n${resultText(await runSql(table, "SELECT * FROM data LIMIT 3"))}`,
  });

  const calculator = defineTool({
    name: "calculator",
    description: "Do arithmetic on numbers.",
    parameters: z.object({ expression: z.string() }),
    run({ expression }) {
      // To SQL, 57,689.21 is two numbers.
      if (/\d,\d{3}/.test(expression))
        throw new InputError("invalid_query", "Write numbers without thousands separators.");
      return runSql(table, `SELECT ${expression}`);
    },
    toText: resultText,
  });

  return [queryData, groupAggregate, checkColumns, inspectData, calculator].map(readOnly);
}

const MATCHES_SHOWN = 10;

/** Stage 4's four further tools, for questions about the data itself. */
export function qualityTools(table: Table): Tool[] {
  /** Models sometimes send a whole SELECT in place of a condition. Its meaning is clear, so it is run. */
  const select = (what: string, where: string): string =>
    /^\s*select\b/i.test(where) ? where : `SELECT ${what} FROM data${whereClause(where)}`;

  const filterRows = defineTool({
    name: "filter_rows",
    description: "Show the rows that meet a SQL condition.",
    parameters: z.object({ where: z.string() }),
    run: ({ where }, { signal }) => runSql(table, select("*", where), signal),
    toText: resultText,
  });

  const countCondition = defineTool({
    name: "count_condition",
    description: "Count the rows that meet a SQL condition.",
    parameters: z.object({ where: z.string() }),
    run: ({ where }, { signal }) => runSql(table, select("COUNT(*)", where), signal),
    toText: resultText,
  });

  const columnHealth = defineTool({
    name: "column_health",
    description: "Report missing values, spellings and duplicate rows in a column, or in *.",
    parameters: z.object({ column: z.string() }),
    run({ column: name }) {
      const isWholeTable = ["*", "data"].includes(name) && !table.columns.some((column) => column.name === name);
      const duplicates = table.isSample ? "not checked" : table.duplicates.rows.length;
      if (isWholeTable) return [`Duplicate rows: ${duplicates}.`, ...table.notes.map(({ text }) => text)].join("\n");
      const column = findColumn(table, name);
      const notes = table.notes.filter(({ columns }) => columns?.includes(column.name)).map(({ text }) => text);
      return [`${column.name}: ${column.missing} missing, ${column.distinct} different values.`, ...notes].join("\n");
    },
  });

  const findValues = defineTool({
    name: "find_values",
    description: "Find how a name is spelled in the table.",
    parameters: z.object({ text: z.string().min(1) }),
    async run({ text }) {
      const searched = allColumns(table).filter(({ column }) => column.type === "text");
      const matches = (await Promise.all(searched.map((located) => valuesLike(located, text)))).flat();
      if (matches.length === 0) return `Nothing in the table is like ${quoteValue(text)}.`;
      const more = matches.length > MATCHES_SHOWN ? [`and ${matches.length - MATCHES_SHOWN} more`] : [];
      return [...matches.slice(0, MATCHES_SHOWN), ...more].join("\n");
    },
  });

  return [filterRows, countCondition, columnHealth, findValues].map(readOnly);
}

function readOnly(tool: Tool): Tool {
  return { ...tool, readOnly: true };
}

interface LocatedColumn {
  table: Table;
  column: Column;
  sqlName: string;
}

/** The columns of `data`, and of any tables beside it. */
function allColumns(data: Table): LocatedColumn[] {
  return [{ name: "", table: data }, ...(data.database?.tables ?? [])].flatMap(({ name, table }) =>
    table.columns.map((column) => ({
      table,
      column,
      sqlName: (name && `${quoteName(name)}.`) + quoteName(column.name),
    })),
  );
}

/** The values that contain the text or, failing that, the nearest one, each with its number of rows. */
async function valuesLike({ table, column, sqlName }: LocatedColumn, text: string): Promise<string[]> {
  // Loaded here, so that a program which only runs the loop does not wait for it.
  const { desc, escape: escaped } = await import("arquero");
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
    return `${sqlName} = ${quoteValue(clip(value, 80))} in ${where}${written}`;
  });
}

function nameInSql(table: Table, name: string): string {
  return quoteName(findColumn(table, name).name);
}

/** Models send a condition with or without its WHERE. */
function whereClause(condition: string | undefined): string {
  return condition?.trim() ? ` WHERE ${condition.trim().replace(/^where\b\s*/i, "")}` : "";
}
