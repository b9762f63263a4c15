// What the notebooks need beyond the library: their model, their displays, and a look at some inner parts.

export { metricsText, runText } from "./addons/cli/show-view.js";
export { baseModel, courseModel, showModel } from "./addons/course/model.js";
export { scoreOwnQuestions } from "./addons/course/own-questions.js";
export { saveRows } from "./addons/course/results.js";
export * from "./addons/display/index.js";
export { pairedText } from "./addons/evaluation/compare.js";
export type { TokenLog } from "./addons/models/embedded/generation.js";
export type { EmbeddedFields } from "./addons/models/embedded/index.js";
export { parseReply, renderPrompt } from "./addons/models/embedded/protocol.js";
export { messagesFor, prepare } from "./lib/run.js";
export { wilson } from "./lib/scores.js";
export { basicTools } from "./lib/table-tools.js";
