// The package's entry point: lib/, with the add-ons wired in. Nothing that is not listed here is public.
export { type AskOptions, ask } from "./addons/analyst/index.js";
export * from "./addons/evaluation/index.js";
export * from "./addons/mcp/index.js";
export * from "./addons/models/index.js";
export * from "./addons/production/index.js";
export { type ReportOptions, writeReport } from "./addons/report/index.js";
export { InputError } from "./engine/errors.js";
export { type DatabaseOptions, loadDatabase } from "./engine/sql/duckdb/open.js";
export { query } from "./engine/sql/index.js";
export { loadTable, type NamedValue, tableFromRecords } from "./engine/table/index.js";
export type { Cell, Column, ColumnType, LoadOptions, Note, QueryResult, Rows, Table } from "./engine/table/types.js";
export { stage3Analyst, stage4Analyst } from "./lib/analyst.js";
export type { Answer, AnswerValue } from "./lib/answer.js";
export { DEFAULT_LIMITS, PRICES } from "./lib/budget.js";
export { dispatch, MAX_RESULT_CHARACTERS, resultMessage } from "./lib/dispatch.js";
export { exampleTurns } from "./lib/run.js";
export { defineTool, type ToolDefinition, toolSchema } from "./lib/tool.js";
export * from "./lib/types.js";
