export { type ChartSpec, chartPng, showChart } from "./chart.js";
export { ablationChart, barChart, waterfallChart } from "./cost-charts.js";
export { type Progress, progress } from "./progress.js";
export { categoryChart, gradeChart, scoreChart } from "./score-charts.js";
export { costs, pairedGrades, pairedText } from "./scores.js";
export { showTable } from "./table.js";
export { showCode, showMarkdown } from "./text.js";
export { showMessages, showRun } from "./trace.js";
