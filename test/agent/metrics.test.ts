import { expect, test } from "vitest";
import { metricsText, runText } from "../../addons/cli/show-view.js";
import { metrics, runAgent } from "../../addons/production/index.js";
import { agentOf, sum, toolOf } from "./helpers.js";

async function fourRuns() {
  const scripts = [
    [{ tool: "plus" }, sum(1, 2), "3"],
    [{ tool: "plus" }, "I give up."],
    [sum(1, 2), sum(1, 2), "3"],
    [{ tool: "add" }, sum(1, 2)],
  ];
  const runs = await Promise.all(scripts.map((script) => runAgent(agentOf(script), "Go")));
  return runs.map((run, index) => ({ ...run, cost: index / 100 }));
}

test("sums up a set of runs", async () => {
  expect(metrics(await fourRuns())).toMatchObject({
    runs: 4,
    successRate: 0.75,
    averageSteps: 2.5,
    costPerTask: expect.closeTo(0.015, 10),
    stops: { answered: 3, model_error: 1 },
    toolErrors: {
      unknown_tool: { count: 2, recovered: 1 },
      repeat_call: { count: 1, recovered: 1 },
      invalid_arguments: { count: 1, recovered: 0 },
    },
  });
});

test("the caller can judge success", async () => {
  expect(metrics(await fourRuns(), ({ answer }) => answer === "3").successRate).toBe(0.5);
});

test("one unknown price makes the cost unknown, and no runs make no figures", async () => {
  const [first, ...rest] = await fourRuns();
  expect(metricsText(metrics([{ ...first, cost: null }, ...rest]))).toContain("Cost a run     unknown price");
  expect(metrics([])).toMatchObject({ runs: 0, successRate: null, costPerTask: null });
  expect(metricsText(metrics([]))).toBe("No runs.");
});

test("metrics read as text", async () => {
  const text = metricsText(metrics(await fourRuns()));
  for (const part of ["75.0%", "$0.015", "answered 3, model_error 1", "unknown_tool: recovered from 1 of 2"])
    expect(text).toContain(part);
});

test("a run's text shortens long results, and a model's text cannot drive the terminal or forge a line", async () => {
  const tools = [toolOf("rows", () => "row\n".repeat(19))];
  const script = [[{ tool: "rows" }, { tool: "\u001b[2J", args: { a: "\u009b2J" } }], "Hi\u001b[31m\nStop      forged"];
  const text = runText(await runAgent(agentOf(script, { tools }), "Go"));
  expect(text).toContain("... and 8 more lines");
  expect(text).not.toMatch(/[^\P{Cc}\n]/u);
  expect(text.match(/^Stop.*/gm)).toEqual(["Stop      answered: The model answered."]);
});
