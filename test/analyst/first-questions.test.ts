import { expect, test } from "vitest";
import { answerText } from "../../addons/cli/answer-view.js";
import { ask, scriptedModel, stage4Analyst, tableFromRecords } from "../../index.js";

const table = await tableFromRecords([
  { day: "2025-06-09", species: "Rabbit", rating: 10, "Fee (€)": 30, is_insured: "yes" },
  { day: "2024-12-01", species: "Cat", rating: -1, "Fee (€)": 50, is_insured: "no" },
  { day: null, species: "Dog", rating: 2, "Fee (€)": 5, is_insured: "no" },
  { day: "2025-01-31", species: "Dog", rating: 2, "Fee (€)": 20, is_insured: "yes" },
]);
const LONG_REPLY = "## Summary\n\nI grouped the invoices, and **added up** the fees.\n\n**Final answer:** table";
const asking = (question, sql, reply = LONG_REPLY) =>
  ask(stage4Analyst(scriptedModel([{ tool: "query_data", args: { sql } }, reply]), table), question);

test.each([
  ["strftime('%Y-%m', day)", "", ["2024-12", "2025-01", "2025-06", null]],
  ["day", "", ["2024-12-01", "2025-01-31", "2025-06-09", null]],
  ["rating", "", [-1, 2, 10]],
  ["rating", " order by 2 desc", [-1, 10, 2]],
  ["species", "", ["Rabbit", "Cat", "Dog"]],
])("the groups of %s%s come in the order %j", async (label, order, labels) => {
  const { value } = await asking("Fees?", `SELECT ${label}, SUM(Fee) FROM data GROUP BY 1${order}`);
  expect(value.rows.map(([first]) => first)).toEqual(labels);
});

test("the terminal shows months in order, each with its own figure", async () => {
  const run = await asking("Fees by month?", "SELECT strftime('%Y-%m', day), SUM(Fee) FROM data GROUP BY 1");
  expect(answerText(run)).toMatch(/2024-12 +50 .*\n2025-01 +20 .*\n2025-06 +30 /);
});

test("rows that are not groups keep the file's order", async () => {
  const { value } = await asking("Ratings and fees?", "SELECT rating, Fee FROM data");
  expect(value.rows.map(([first]) => first)).toEqual([10, -1, 2, 2]);
});

test.each(["cannot answer", "Cannot answer.", "Final answer: cannot answer"])(
  "%j is shown as a sentence",
  async (reply) => {
    const { answer, declined } = await asking("Profit?", "SELECT SUM(Fee) FROM data", reply);
    expect([answer, declined]).toEqual(["I can't answer that from this table.", true]);
  },
);
