// The package's entry point: lib/, with the add-ons wired in. Nothing that is not listed here is public.
export { type Answer, type AskOptions, ask } from "./addons/analyst/ask.js";
export type { Conclusion } from "./addons/analyst/conclusion.js";
export { type Analyst, stage3Analyst, stage4Analyst } from "./addons/analyst/stages.js";
export * from "./addons/evaluation/index.js";
export * from "./addons/mcp/index.js";
export * from "./addons/models/index.js";
export * from "./addons/production/index.js";
export { type ReportOptions, type ReportSubject, writeReport } from "./addons/report/index.js";
export { InputError } from "./engine/errors.js";
export type { JsonSchema } from "./engine/schema/plain-schema.js";
export { type DatabaseOptions, loadDatabase } from "./engine/sql/duckdb/open.js";
export { type QueryResult, query } from "./engine/sql/index.js";
export type { NamedValue } from "./engine/table/index.js";
export {
  type Cell,
  type Column,
  type ColumnType,
  type LoadOptions,
  loadTable,
  type Note,
  type NoteKind,
  type Table,
  tableFromRecords,
} from "./engine/table/index.js";
export type { Database, Remark, SqlResult } from "./engine/table/types.js";
export type { AnswerValue, ResultTable } from "./lib/answer.js";
export { DEFAULT_LIMITS, PRICES } from "./lib/budget.js";
export { dispatch, MAX_RESULT_CHARACTERS, resultMessage } from "./lib/dispatch.js";
export { exampleTurns, type WorkedCall, type WorkedExample } from "./lib/examples.js";
export type { Finding } from "./lib/finding.js";
export { defineTool, type ToolDefinition, toolSchema } from "./lib/tool.js";
export * from "./lib/types.js";
