import { basename } from "node:path";
import { InputError } from "../../engine/errors.js";
import { type LoadOptions, loadTable, type Table } from "../../engine/table/index.js";
import type { Question } from "../../lib/questions.js";
import { type Answer, ask } from "../analyst/ask.js";
import { type Analyst, deadlineOf } from "../analyst/stages.js";
import { pacedRun } from "../models/provider/paced-run.js";

/**
 * Makes the `solve` that `evaluate` takes. Each table is read once, and duplicates are treated as the question's gold
 * treats them, unless the reading is naive or says otherwise.
 */
export function solver(
  makeAnalyst: (table: Table) => Analyst,
  reading: LoadOptions = {},
  signal?: AbortSignal,
): (question: Question) => Promise<Answer> {
  const tables = new Map<string, Promise<Table>>();
  return async ({ id, table: path, question, duplicates }) => {
    const dropDuplicates = reading.dropDuplicates ?? (duplicates === "dropped" && !reading.asIs);
    const key = `${dropDuplicates} ${path}`;
    const table = tables.get(key) ?? loadTable(path, { ...reading, dropDuplicates });
    tables.set(key, table);
    const analyst = makeAnalyst(await table.catch((error) => refuseTable(error, id, path)));
    const within = (deadlineMs: number): Promise<Answer> =>
      ask({ ...analyst, limits: { ...analyst.limits, deadlineMs } }, question, { signal });
    return pacedRun(analyst.model, deadlineOf(analyst), within, signal);
  };
}

function refuseTable(error: unknown, id: string, path: string): never {
  if (!(error instanceof InputError)) throw error;
  throw new InputError(error.kind, `The table of question ${id}, ${basename(path)}, cannot be read. ${error.message}`);
}
