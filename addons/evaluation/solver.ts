import { basename } from "node:path";
import { InputError } from "../../engine/errors.js";
import { type LoadOptions, loadTable, type Table } from "../../engine/table/index.js";
import type { Answer } from "../../lib/answer.js";
import type { Posed } from "../../lib/grade.js";
import { prepare } from "../../lib/run.js";
import type { Agent } from "../../lib/types.js";
import { ask } from "../analyst/index.js";

export interface Solver {
  (question: Posed): Promise<Answer>;
  /** The instructions that the analyst gets for a question. `evaluate` checks them before it reuses a saved answer. */
  instructions?(question: Posed): Promise<string>;
}

/**
 * Makes the `solve` that `evaluate` takes. Each table is read once, and duplicates are treated as the question's gold
 * treats them, unless the reading is naive or says otherwise.
 */
export function solver(makeAnalyst: (table: Table) => Agent, reading: LoadOptions = {}, signal?: AbortSignal): Solver {
  const tables = new Map<string, Promise<Table>>();

  async function analystFor({ id, table: path, duplicates }: Posed): Promise<Agent> {
    if (!path) throw new InputError("bad_questions", `Question ${id} has no table, and the analyst needs one.`);
    const dropDuplicates = reading.dropDuplicates ?? (duplicates === "dropped" && !reading.asIs);
    const key = `${dropDuplicates} ${path}`;
    const table = tables.get(key) ?? loadTable(path, { ...reading, dropDuplicates });
    tables.set(key, table);
    return makeAnalyst(await table.catch((error) => refuseTable(error, id, path)));
  }

  const solve: Solver = async (question) => ask(await analystFor(question), question.question, { signal });
  solve.instructions = async (question) => {
    const analyst = await analystFor(question);
    const { instructions } = prepare(analyst, question.question).agent;
    // The user's own instructions follow the table's summary, and are not in the system message.
    return analyst.prompt && analyst.instructions ? `${instructions}\n${analyst.instructions}` : instructions;
  };
  return solve;
}

function refuseTable(error: unknown, id: string, path: string): never {
  if (!(error instanceof InputError)) throw error;
  throw new InputError(error.kind, `The table of question ${id}, ${basename(path)}, cannot be read. ${error.message}`);
}
