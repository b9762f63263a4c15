import { expect, onTestFinished, test, vi } from "vitest";
import { toolStatus } from "../../addons/cli/tool-status.js";

const calls = [
  { id: "1", tool: "query_data" },
  { id: "2", tool: "\x1b[2Jfetch" },
];

function written(isTTY) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const lines = [];
  const { onEvent } = toolStatus({ isTTY, columns: 28, write: (text) => lines.push(text) });
  onEvent({ type: "model_call", step: { calls } });
  onEvent({ type: "tool_call", call: calls[1] });
  vi.advanceTimersByTime(1000);
  onEvent({ type: "tool_call", call: calls[0] });
  onEvent({ type: "model_call", step: { calls: [] } });
  vi.advanceTimersByTime(5000);
  return lines;
}

test("a terminal gets one line that names the running tools, and is then cleared", () => {
  const lines = ["Running query_data, \ufffd[2Jfet", "Running query_data", "Running query_data (1 s)", ""];
  expect(written(true)).toEqual(lines.map((line) => `\r${line}\x1b[K`));
});

test("a log gets nothing", () => {
  expect(written(false)).toEqual([]);
});
