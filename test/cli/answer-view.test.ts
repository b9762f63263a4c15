import { expect, onTestFinished, test, vi } from "vitest";
import { askAndPrint } from "../../addons/cli/answer-view.js";
import { showStatus } from "../../addons/cli/output.js";
import { loadTable } from "../../engine/table/index.js";
import { stage4Analyst } from "../../lib/analyst.js";
import { ends, streams } from "../providers/server.js";
import { setUp } from "../providers/setup.js";

test("on a terminal, the progress line is cleared before the first streamed text", async () => {
  const { model } = await setUp([streams("No such column.", "\nFinal answer: cannot answer", ends())]);
  const analyst = stage4Analyst(model, await loadTable("data/hires.csv"));
  const { isTTY } = process.stderr;
  onTestFinished(() => {
    process.stderr.isTTY = isTTY;
    vi.restoreAllMocks();
  });
  process.stderr.isTTY = true;
  const screen = [];
  for (const stream of [process.stdout, process.stderr])
    vi.spyOn(stream, "write").mockImplementation((text) => screen.push(text) > 0);

  showStatus("Reading the file", 0.99);
  await askAndPrint(analyst, "Why?", {}, {});
  expect(screen.join("")).toContain("99%\x1b[K\r\x1b[KNo such column.\n\nI can't answer");
});
