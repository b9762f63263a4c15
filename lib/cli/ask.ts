import { type Run, saveRun } from "../agent/index.js";
import { loadRunIfPresent } from "../agent/run-file.js";
import { stage4Analyst } from "../analyst/analyst.js";
import { ask, checkQuestion } from "../ask.js";
import { printAnswer } from "./answer-view.js";
import type { ModelFlags, TableFlags } from "./flags.js";
import { budgets, openModel } from "./open-model.js";
import { interruption } from "./output.js";
import { openTable } from "./tables.js";

export async function askCommand(
  file: string,
  question: string,
  flags: TableFlags & ModelFlags & { save?: string },
): Promise<void> {
  checkQuestion(question);
  const { save: path } = flags;
  // Only a run may be saved over: anything else there, such as the table itself, is refused by the reading.
  if (path !== undefined) await loadRunIfPresent(path);
  const table = await openTable(file, flags);
  const analyst = { ...stage4Analyst(await openModel(flags), table), ...budgets(flags) };
  const save = path === undefined ? undefined : (run: Run): Promise<void> => saveRun(path, { ...run, question });
  printAnswer(await ask(analyst, question, { signal: interruption(), save }), flags);
}
