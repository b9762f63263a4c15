import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that lasts for one test, holding the given files. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "plainloop-eval-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const jsonLines = (...lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

export function runOf(answer, changes = {}) {
  const usage = { inputTokens: 100, outputTokens: 10 };
  const steps = [{ text: answer, calls: [], usage, ms: 1500 }];
  return { version: 1, answer, stop: "answered", reason: "", steps, usage, model: "test", settings: {}, ...changes };
}

export const failedRun = (kind, retryAfterMs = 1) =>
  runOf("", { stop: "model_error", reason: `It failed: ${kind}.`, failure: { kind, retryAfterMs }, steps: [] });
