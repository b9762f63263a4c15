// The ablation's lab: which of the cleaner's steps do the recorded queries need?
import { loadTable, type Question } from "../../dist/index.js";
import { asTable, type Cleaned } from "../support/cleaned-table.js";
import { inData } from "../support/recorded.js";
import type { Case, Lab } from "./check.js";
import { queryFault, recordedQueries } from "./recorded-queries.js";

export type Step = (table: Cleaned, question: Question) => Cleaned;

export interface SmallestCleaner extends Lab<Step[]> {
  /** How many of the recorded queries give the gold on the table that these steps make. */
  score(steps: Step[]): Promise<number>;
}

export async function smallestCleaner(): Promise<SmallestCleaner> {
  const { frame } = await loadTable(inData("branch_sales_dirty.csv"), { asIs: true });
  const cases: Case<Step[]>[] = [];
  for (const { question, result } of await recordedQueries("dirty_30.jsonl", 4)) {
    const fullyCleaned = await loadTable(question.table, { dropDuplicates: question.duplicates === "dropped" });
    // No cleaner can help a query that is itself wrong.
    if (await queryFault(question, result.sql, fullyCleaned)) continue;
    const tableFrom = (steps: Step[]): Cleaned =>
      steps.reduce<Cleaned>((table, step) => step(table, question), { frame });
    cases.push({
      name: question.question,
      fault: (steps) => queryFault(question, result.sql, asTable(tableFrom(steps))),
    });
  }

  const measure = "Recorded queries that give the gold";
  async function score(steps: Step[]): Promise<number> {
    let right = 0;
    for (const { fault } of cases) if ((await fault(steps)) === undefined) right++;
    return right;
  }
  async function needlessStep(steps: Step[]): Promise<string | undefined> {
    const withAll = await score(steps);
    for (const at of steps.keys()) {
      const others = steps.filter((_, index) => index !== at);
      if ((await score(others)) >= withAll) return "At least one of your steps can go without lowering the score.";
    }
    return undefined;
  }
  return { measure, starter: [], cases, rules: [{ name: "Every step is needed", fault: needlessStep }], score };
}
