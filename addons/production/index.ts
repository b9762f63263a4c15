export { approve, type ResumeOptions, reject, resume } from "./approvals.js";
export { converse, type MemoryOptions, recall } from "./converse.js";
export { type Metrics, metrics } from "./metrics.js";
export { type Extracted, extract, route, workflow } from "./patterns.js";
export { type PendingAction, type PendingOptions, pendingActions } from "./pending.js";
export { retrieve } from "./retrieve.js";
export { type RunOptions, runAgent } from "./run-agent.js";
export { loadRun, saveRun } from "./run-file.js";
