import { compile } from "vega-lite";
import { expect, vi } from "vitest";
import {
  ablationChart,
  barChart,
  categoryChart,
  gradeChart,
  scoreChart,
  waterfallChart,
} from "../../addons/display/index.js";

/** One chart of each kind, over invented figures. */
export const charts = {
  score: scoreChart([
    { label: "Dev", correct: 15, total: 15, low: 0.8, high: 1 },
    { label: "Held-out", correct: 17, total: 24, low: 0.51, high: 0.85 },
    { label: "Dirty, with the stage 3 agent", correct: 0, total: 30, low: 0, high: 0.11 },
  ]),
  category: categoryChart([
    { series: "before", category: "lookup", correct: 2, total: 5 },
    { series: "after", category: "lookup", correct: 5, total: 5 },
    { series: "before", category: "arithmetic", correct: 0, total: 6 },
    { series: "after", category: "arithmetic", correct: 4, total: 6 },
    { series: "after", category: "name collision", correct: 3, total: 4 },
  ]),
  grade: gradeChart([
    { label: "Stage 3", correct: 11, wrong: 14, declined: 4, errors: 1 },
    { label: "Stage 4", correct: 23, wrong: 5, declined: 2, errors: 0 },
  ]),
  bar: barChart(
    [
      { label: "tool design", value: 3 },
      { label: "model", value: 1 },
      { label: "infrastructure", value: 0 },
    ],
    { title: "Failures by cause", unit: "questions" },
  ),
  waterfall: waterfallChart([
    { name: "model", kind: "model", startMs: 0, endMs: 4200 },
    { name: "query_data", kind: "tool", startMs: 4200, endMs: 4203 },
    { name: "model", kind: "model", startMs: 4203, endMs: 6900 },
  ]),
  ablation: ablationChart([
    { label: "Five tools", correct: 11, wrong: 14, total: 30, tokens: 1820.4, seconds: 9.31 },
    { label: "+ cleaning", correct: 19, wrong: 8, total: 30, tokens: 1905, seconds: 8.2 },
    { label: "+ four tools", correct: 30, wrong: 0, total: 30, tokens: 2410, seconds: 12.75 },
  ]),
};

/** The texts that Vega draws for a chart, which must raise no warning. */
export async function textsOf(spec: object) {
  const vega = await import("vega");
  const logger = vega.logger(vega.Warn);
  const warn = vi.spyOn(logger, "warn");
  const compiled = compile(structuredClone(spec) as Parameters<typeof compile>[0], { logger });
  const svg = await new vega.View(vega.parse(compiled.spec), { renderer: "none", logger }).toSVG();
  expect(warn.mock.calls).toEqual([]);
  return [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);
}
