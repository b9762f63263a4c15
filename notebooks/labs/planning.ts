// The planning lesson's lab: the published plans, with the reader's tool in place of the analyst.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../dist/addons/storage/revision.js";
import { loadTable, query, readResults } from "../../dist/index.js";
import type { Case, Lab } from "./check.js";

/** Gives the SQL for a step, or undefined if the step is not one that it can answer. */
export type TotalQuery = (step: string, figures: string[], values: Record<string, string[]>) => string | undefined;

const ARITHMETIC = /^[\d\s.+*/()#-]+$/;

const OTHER_STEPS = [
  "Total cost?",
  "Total cost of North?",
  "Total items returned of Orchard Park?",
  "Total cost of Kingsway in May?",
  "Total cost of Atlantis?",
  "Total region?",
];

/** The steps of each plan that the planner wrote in the published run, by question. */
export const PLANS: Record<string, string[]> = JSON.parse(
  readFileSync(join(ROOT, "notebooks/labs/plans.json"), "utf8"),
);

const isClose = (a: unknown, b: number): boolean => typeof a === "number" && Math.abs(a - b) < 1e-4;

export async function totalsLab(): Promise<Lab<TotalQuery>> {
  const sales = await loadTable(join(ROOT, "data", "branch_sales.csv"));
  const rows = await readResults(join(ROOT, "results", "planning", "planner.csv"));
  const cellsOf = async (sql: string): Promise<unknown[]> => (await query(sales, sql)).rows.flat();

  const figures = sales.columns.filter(({ type }) => type !== "text").map(({ name }) => name);
  const values: Record<string, string[]> = {};
  // Every step that the lab's text describes, with its right answer.
  const totals = new Map<string, number>();
  for (const { name } of sales.columns.filter(({ type }) => type === "text")) {
    values[name] = (await cellsOf(`SELECT DISTINCT ${name} FROM data`)).map(String);
  }
  for (const figure of figures) {
    const start = `Total ${figure.replaceAll("_", " ")}`;
    totals.set(`${start}?`, Number(await cellsOf(`SELECT SUM(${figure}) FROM data`)));
    for (const column of Object.keys(values)) {
      const groups = await query(sales, `SELECT ${column}, SUM(${figure}) FROM data GROUP BY ${column}`);
      for (const [value, total] of groups.rows) totals.set(`${start} of ${value}?`, Number(total));
    }
  }

  async function answerBy(solution: TotalQuery, step: string): Promise<unknown> {
    const sql = solution(step, [...figures], structuredClone(values));
    return sql === undefined ? undefined : (await cellsOf(sql))[0];
  }

  /** The plan's last result, or undefined if a step has no answer. */
  async function run(plan: string[], answer: (step: string) => unknown): Promise<unknown> {
    const results: unknown[] = [];
    for (const step of plan) {
      const sum = step.replace(/#(\d)/g, (_, n) => String(results[n - 1] ?? "NULL"));
      const result = ARITHMETIC.test(step) ? (await cellsOf(`SELECT ${sum}`))[0] : await answer(step);
      if (result === undefined) return undefined;
      results.push(result);
    }
    return results.at(-1);
  }

  const cases: Case<TotalQuery>[] = [];
  for (const row of rows) {
    const [plan, gold] = [PLANS[row.id] ?? [], Number(row.gold)];
    if (!isClose(await run(plan, (step) => totals.get(step)), gold)) continue;
    cases.push({
      name: `${row.question}\n  Plan: ${plan.join(" | ")}`,
      async fault(solution) {
        const result = await run(plan, (step) => answerBy(solution, step));
        if (result !== undefined) return isClose(result, gold) ? undefined : `Expected ${gold}, but got ${result}.`;
        return row.grade === "correct" ? undefined : `Your code left it to the analyst, which gave ${row.answer}.`;
      },
    });
  }

  const steps = new Set([...OTHER_STEPS, ...Object.values(PLANS).flat()]);
  const rules = [...steps].map(
    (step): Case<TotalQuery> => ({
      name: `The step "${step}"`,
      async fault(solution) {
        const total = totals.get(step);
        if (total === undefined) {
          const isLeft = solution(step, [...figures], structuredClone(values)) === undefined;
          return isLeft ? undefined : "It has neither of the two forms, so return undefined.";
        }
        const result = await answerBy(solution, step);
        return isClose(result, total) ? undefined : `Expected a query that gives ${total}, but got ${result}.`;
      },
    }),
  );

  const measure = `Right answers from the ${cases.length} plans, of ${rows.length}, that correct totals can complete`;
  return { measure, starter: () => undefined, cases, rules };
}
