// Scores a reader's questions about their own file, in a folder that no other run uses.
import { join, resolve } from "node:path";
import { InputError } from "../../engine/errors.js";
import { stage4Analyst } from "../../lib/analyst.js";
import type { Question } from "../../lib/grade.js";
import type { Model } from "../../lib/types.js";
import { progress, showCode, showTable } from "../display/index.js";
import { hashesOf, sha256 } from "../evaluation/folder.js";
import { evaluate, solver } from "../evaluation/index.js";
import { writeReport } from "../report/index.js";
import { shown } from "./results.js";
import { ownFolder } from "./settings.js";

export async function scoreOwnQuestions(
  model: Model,
  file: string,
  given: Pick<Question, "question" | "answer">[],
): Promise<void> {
  const questions = given.map((each, at) => ({ id: `q${at + 1}`, category: "mine", table: resolve(file), ...each }));
  const name = sha256(JSON.stringify(await hashesOf(questions))).slice(0, 8);
  const out = join(ownFolder(model.name), `my_questions-${name}`);
  const bar = progress("Questions", questions.length);
  const { rows, stopped } = await evaluate({
    questions,
    solve: solver((table) => stage4Analyst(model, table)),
    about: { model: model.name, settings: model.settings, agent: "stage 4" },
    out,
    // An earlier run of the same questions is moved aside, and kept.
    resume: false,
    onProgress: () => bar.tick(),
  });
  if (stopped) throw new InputError(stopped.kind, stopped.reason);

  showTable(rows.map(({ question, answer, gold, grade, why }) => ({ question, answer, gold, grade, why })));
  await writeReport(join(out, "report.html"), out);
  showCode(`The report is ${shown(join(out, "report.html"))}.`, "text");
}
