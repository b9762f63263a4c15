import { expect, onTestFinished, test, vi } from "vitest";
import { toolStatus } from "../../addons/cli/tool-status.js";

const calls = [
  { id: "1", tool: "query_data" },
  { id: "2", tool: "\x1b[2Jfetch_every_page" },
];

function written(isTTY) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const lines = [];
  const { onEvent } = toolStatus({ isTTY, columns: 38, write: (text) => lines.push(text) });
  for (const call of calls) onEvent({ type: "tool_start", call });
  onEvent({ type: "tool_call", call: calls[1] });
  onEvent({ type: "tool_progress", call: calls[0], progress: { done: 1, total: 4 } });
  vi.advanceTimersByTime(1000);
  onEvent({ type: "tool_call", call: calls[0] });
  onEvent({ type: "model_call", step: { calls: [] } });
  vi.advanceTimersByTime(5000);
  return lines;
}

test("a terminal gets one line that names the running tools, and is then cleared", () => {
  const lines = [
    "Running: query_data",
    "Running: query_data, \ufffd[2Jfetch_every…",
    "Running: query_data",
    "Running: query_data (1 of 4)",
    "Running for 1 s: query_data (1 of 4)",
    "",
  ];
  expect(written(true)).toEqual(lines.map((line) => `\r${line}\x1b[K`));
});

test("a log gets nothing", () => {
  expect(written(false)).toEqual([]);
});
