export { approve, type ResumeOptions, reject, resume } from "./approvals.js";
export { type MemoryOptions, recall } from "./memory.js";
export { type Metrics, metrics } from "./metrics.js";
export { type Extracted, extract, route, workflow } from "./patterns.js";
export { type PendingAction, type PendingOptions, pendingActions } from "./pending.js";
export { retrieve } from "./retrieve.js";
export { converse, type RunOptions, runAgent } from "./run-agent.js";
export { loadRun, saveRun } from "./run-file.js";
