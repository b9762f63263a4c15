// The queries that the recorded model wrote. A lab runs them on a reader's table, so it needs no model.

import { fewShot } from "../../dist/course.js";
import {
  loadQuestions,
  type QueryResult,
  type Question,
  query,
  type Rows,
  solver,
  stage3Analyst,
  stage4Analyst,
  type Table,
} from "../../dist/index.js";
import { readValue } from "../../dist/lib/answer.js";
import { gradeValue } from "../../dist/lib/grade.js";
import { resultsOf } from "../../dist/lib/result.js";
import { inData, recordedModel } from "../support/recorded.js";
import { thrownText } from "./check.js";

export interface RecordedQuery {
  question: Question;
  result: QueryResult;
}

/** The last query of each run of one stage's agent on a file of questions. */
export async function recordedQueries(file: string, stage: 3 | 4): Promise<RecordedQuery[]> {
  const model = await recordedModel();
  const analyst = stage === 3 ? stage3Analyst : stage4Analyst;
  const solve = solver((table) => fewShot(analyst(model, table), { checks: stage === 4 }), { asIs: stage === 3 });
  const queries: RecordedQuery[] = [];
  for (const question of await loadQuestions(inData(file))) {
    const run = await solve(question);
    if (run.stop === "model_error") throw new Error(run.reason);
    const result = resultsOf(run).at(-1);
    if (result) queries.push({ question, result });
  }
  return queries;
}

export function isGold(question: Question, result: Rows): boolean {
  return gradeValue(question, readValue("table", result)).grade === "correct";
}

/** Says why a query does not give its question's gold on a table, or gives undefined if it does. */
export async function queryFault(question: Question, sql: string, table: Table): Promise<string | undefined> {
  try {
    const { grade, why } = gradeValue(question, readValue("table", await query(table, sql)));
    return grade === "correct" ? undefined : `${sql}\n  ${why}`;
  } catch (error) {
    return `${sql}\n  The query fails: ${thrownText(error)}`;
  }
}
