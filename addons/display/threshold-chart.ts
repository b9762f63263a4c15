import type { ChartSpec } from "./chart.js";
import { COLOURS, card, checkNumbers } from "./chart-style.js";

/** Wrong answers against declined ones, with a point for each confidence threshold. */
export function thresholdChart(
  points: readonly { threshold: number; wrong: number; overRefused: number }[],
): ChartSpec {
  checkNumbers(points, ["threshold", "wrong", "overRefused"]);
  const lines = points.map(
    ({ threshold, wrong, overRefused }) => `${threshold}: ${wrong} wrong, ${overRefused} declined`,
  );
  return card(
    { title: "What each threshold costs", subtitle: "Each point is labelled with its threshold.", lines },
    {
      width: 520,
      height: 280,
      data: { values: points },
      encoding: {
        x: { field: "overRefused", type: "quantitative", title: "answerable questions declined" },
        y: { field: "wrong", type: "quantitative", title: "wrong answers" },
      },
      layer: [
        {
          mark: { type: "line", color: COLOURS.blue, point: { color: COLOURS.blue, size: 60 } },
          encoding: { order: { field: "threshold" } },
        },
        { mark: { type: "text", align: "left", dx: 7, dy: -8 }, encoding: { text: { field: "threshold" } } },
      ],
    },
  );
}
