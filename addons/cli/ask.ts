import { basename } from "node:path";
import type { Table } from "../../engine/table/types.js";
import { stage4Analyst } from "../../lib/analyst.js";
import { checkQuestion } from "../../lib/ask.js";
import type { Agent, Run } from "../../lib/types.js";
import { chooseModel } from "../models/choose.js";
import { loadRunIfPresent, saveRun } from "../production/run-file.js";
import { checkPagePath, writeReport } from "../report/index.js";
import { askAndPrint } from "./answer-view.js";
import { type ModelFlags, type TableFlags, withFlags } from "./flags.js";
import { interruption, showStatus } from "./output.js";
import { openTable } from "./tables.js";

export async function askCommand(
  file: string,
  question: string,
  flags: TableFlags & ModelFlags & { save?: string; csv?: boolean; html?: string },
): Promise<void> {
  checkQuestion(question);
  const { save: path, html } = flags;
  if (html !== undefined) checkPagePath(html);
  // Only a run may be saved over: anything else there, such as the table itself, is refused by the reading.
  if (path !== undefined) await loadRunIfPresent(path);
  const analyst = await openAnalyst(file, flags);
  const save = path === undefined ? undefined : (run: Run): Promise<void> => saveRun(path, run);
  const answer = await askAndPrint(analyst, question, { signal: interruption(), save }, flags);
  if (html === undefined) return;
  await writeReport(html, answer, { title: basename(file) });
  showStatus(`The page is ${html}.`);
}

/** The table comes first, so that a fault in the file is reported before any in the model's settings. */
export async function openAnalyst(file: string, flags: TableFlags & ModelFlags): Promise<Agent & { table: Table }> {
  const table = await openTable(file, flags);
  const model = await chooseModel({ model: flags.model, baseURL: flags.baseUrl, onStatus: showStatus });
  return withFlags(stage4Analyst(model, table), flags);
}
