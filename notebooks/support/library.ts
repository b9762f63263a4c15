// The library's version of the agent that stage 2 builds.
import { fewShot } from "../../dist/course.js";
import type { Agent, Model, Question, Row, Table } from "../../dist/index.js";
import { evaluate, solver, stage3Analyst } from "../../dist/index.js";

/** The library's loop and five tools, with stage 2's prompt and limit of four steps. */
export function libraryAnalyst(model: Model, table: Table): Agent {
  return fewShot(stage3Analyst(model, table));
}

/** The questions, answered by the library's loop and graded by its grader. */
export async function libraryRows(model: Model, questions: Question[]): Promise<Row[]> {
  const solve = solver((table) => libraryAnalyst(model, table), { asIs: true });
  const { rows, stopped } = await evaluate({
    questions,
    solve,
    about: { agent: "stage 3", model: model.name, settings: model.settings },
  });
  if (stopped) throw new Error(stopped.reason);
  return rows;
}
