export { chooseModel, type ModelChoice } from "./choose.js";
export { type HostedSpec, hostedModel } from "./hosted.js";
export type { ChatRequest } from "./in-process.js";
export { createModel, type Endpoint, type Fetch, type OnStatus } from "./model.js";
export { type Script, type ScriptedCall, type ScriptedReply, scriptedModel } from "./scripted.js";
