import { z } from "zod";
import { InputError } from "../engine/errors.js";
import { quoteName } from "../engine/sql/index.js";
import { findColumn, nearest, type Table } from "../engine/table/index.js";
import { find, findingText } from "./finding.js";
import { columnNames, describeTable } from "./summary.js";
import { defineTool } from "./tool.js";
import type { Tool } from "./types.js";

/** Stage 2's five tools. Each that computes takes its own filter, so no state passes between calls. */
export function basicTools(table: Table): Tool[] {
  const queryData = defineTool({
    name: "query_data",
    description: "Run one SQL SELECT on the table `data`.",
    parameters: z.object({ sql: z.string() }),
    run: ({ sql }, { signal }) => find(table, sql, signal),
    toText: findingText,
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
      const figure = `${operation.toUpperCase()}(${column === "*" ? column : sqlName(table, column)})`;
      if (!by) return find(table, `SELECT ${figure} FROM data${whereClause(where)}`, signal);
      const group = sqlName(table, by);
      return find(
        table,
        `SELECT ${group}, ${figure} FROM data${whereClause(where)} GROUP BY ${group} ORDER BY 2 DESC`,
        signal,
      );
    },
    toText: findingText,
  });

  const checkColumns = defineTool({
    name: "check_columns",
    description: "Check that the table records these things.",
    parameters: z.object({ names: z.array(z.string()).min(1) }),
    run({ names }) {
      const known = table.columns.map(({ name }) => name);
      const verdicts = names.map((name) => {
        const found = nearest(name, known);
        return found ? `Use the column ${quoteName(found)}.` : `No column is called ${name}.`;
      });
      return `${verdicts.join(" ")} Columns: ${columnNames(table)}.`;
    },
  });

  const inspectData = defineTool({
    name: "inspect_data",
    description: "Show the columns and first rows.",
    parameters: z.object({}),
    run: async () =>
      `${table.rows} rows.\n${describeTable(table)}\n${findingText(await find(table, "SELECT * FROM data LIMIT 3"))}`,
  });

  const calculator = defineTool({
    name: "calculator",
    description: "Do arithmetic on numbers.",
    parameters: z.object({ expression: z.string() }),
    run({ expression }) {
      // To SQL, 57,689.21 is two numbers.
      if (/\d,\d{3}/.test(expression))
        throw new InputError("invalid_query", "Write numbers without thousands separators.");
      return find(table, `SELECT ${expression}`);
    },
    toText: findingText,
  });

  return [queryData, groupAggregate, checkColumns, inspectData, calculator];
}

export function sqlName(table: Table, name: string): string {
  return quoteName(findColumn(table, name).name);
}

/** Models send a condition with or without its WHERE. */
export function whereClause(condition: string | undefined): string {
  return condition?.trim() ? ` WHERE ${condition.trim().replace(/^where\b\s*/i, "")}` : "";
}
