import type { Run } from "../../lib/types.js";
import { checkQuestion } from "../analyst/ask.js";
import { saveRun } from "../production/index.js";
import { loadRunIfPresent } from "../production/run-file.js";
import { askAndPrint } from "./answer-view.js";
import type { ModelFlags, TableFlags } from "./flags.js";
import { analystFor } from "./open-analyst.js";
import { openModel } from "./open-model.js";
import { interruption } from "./output.js";
import { openTable } from "./tables.js";

export async function askCommand(
  file: string,
  question: string,
  flags: TableFlags & ModelFlags & { save?: string; csv?: boolean },
): Promise<void> {
  checkQuestion(question);
  const { save: path } = flags;
  // Only a run may be saved over: anything else there, such as the table itself, is refused by the reading.
  if (path !== undefined) await loadRunIfPresent(path);
  const table = await openTable(file, flags);
  const analyst = analystFor(await openModel(flags), table, flags);
  const save = path === undefined ? undefined : (run: Run): Promise<void> => saveRun(path, { ...run, question });
  await askAndPrint(analyst, question, { signal: interruption(), save }, flags);
}
