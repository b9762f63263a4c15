export * from "./agent/index.js";
export { type Analyst, stage3Analyst, stage4Analyst } from "./analyst/analyst.js";
export { type Answer, type AskOptions, ask } from "./ask.js";
export { InputError } from "./errors.js";
export {
  compare,
  type Evaluation,
  evaluate,
  grade,
  loadQuestions,
  type Question,
  type Row,
  readResults,
  regrade,
  type Summary,
  scoresCsv,
} from "./eval/index.js";
export { chooseModel, type ModelChoice } from "./models/choose.js";
export { type HostedSpec, hostedModel } from "./models/hosted.js";
export { createModel, type Endpoint } from "./models/model.js";
export { type Script, scriptedModel } from "./models/scripted.js";
export { solver } from "./solve.js";
export { type QueryResult, query } from "./sql/index.js";
export {
  type Cell,
  type Column,
  type LoadOptions,
  loadTable,
  type Note,
  type Table,
  tableFromRecords,
} from "./table/index.js";
