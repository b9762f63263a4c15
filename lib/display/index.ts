export { type Progress, progress } from "./progress.js";
export { showTable } from "./table.js";
export { showCode, showMarkdown } from "./text.js";
export { showMessages, showRun } from "./trace.js";
