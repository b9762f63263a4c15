import { DIALECT } from "../../engine/sql/index.js";
import { counted } from "../../engine/text.js";
import { describeOtherTables, describeTable } from "../../lib/summary.js";
import { basicTools, qualityTools } from "../../lib/table-tools.js";
import { serveTools } from "../mcp/index.js";
import { packageVersion } from "../storage/revision.js";
import type { TableFlags } from "./flags.js";
import { openTable } from "./tables.js";

const COLUMNS_SHOWN = 60;

export async function mcpCommand(file: string, flags: TableFlags): Promise<void> {
  const table = await openTable(file, flags);
  const instructions = [
    `These tools answer questions about a table of ${counted(table.rows, "row")}. Get every figure from a tool.`,
    "A result may have notes about the data. Pass on any note that affects the answer.",
    DIALECT,
    describeTable(table, table.columns.slice(0, COLUMNS_SHOWN)),
    ...describeOtherTables(table),
  ].join("\n");
  const tools = [...basicTools(table), ...qualityTools(table)];
  await serveTools(tools, { name: "plainloop", version: packageVersion(), instructions });
}
