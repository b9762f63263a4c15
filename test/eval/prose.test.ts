import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { answerOf } from "../../addons/analyst/index.js";
import { grade } from "../../addons/evaluation/grade.js";
import { loadTable } from "../../engine/table/index.js";
import { runSql } from "../../lib/result.js";
import { runOf } from "./run-of.js";

const BRANCHES = ["Airport", "Harbour", "Hillcrest", "Old Town", "Riverside", "Airport North"];
const MONTHS = ["January", "March", "April", "May", "December"];

/** The table of tricky cases: for each question and gold, answers under the grade they must get. */
const CASES = [
  {
    question: "What were Airport's total net sales?",
    answer: 712340.1,
    correct: [
      "712340.1",
      "Airport sold **$712,340.10** in total.",
      "712 340.10",
      "712.340,10 €",
      "712,340",
      "About 712,000.",
      "712k",
      "Roughly 0.71 million.",
      "3 costs are missing, so I used net sales only: 712,340.10.",
      "Across 12 months in 2024 it sold 712,340.10 (1 duplicate row dropped).",

      "There is no revenue column, so I used net_sales: 712,340.10.",
      "It is 712,340.10, not 771,002.45.",
      "It is 712,340.10. I could not calculate April, which is blank.",
      "300,000.10 in the first half and 412,340 in the second, so 712,340.10.",
    ],
    wrong: [
      "712,341",
      "712,340.20",
      "712,000",
      "About 700,000.",
      "0.7 million",
      "-712,340.10",
      "712,340.10 million",
      "It is not 712,340.10.",
      "It isn't 712,340.10; it is 650,000.",
      "Either 712,340.10 or 650,000.",
      "Between 650,000 and 712,340.10.",
      "712,340.10, 650,000.00",
      "Airport sold 650,000.00, while Harbour sold 712,340.10.",
      "Airport: 712,340.10; Harbour: 650,000; Hillcrest: 400,100; Riverside: 380,000",
      "1, 12, 340, 7,000, 712,340.10, 90,000,000, 3,000,000,000",
      "I can't answer that, but it may be 712,340.10.",
      "Airport sold a lot.",
      "",
    ],
    declined: [
      "I can't answer: there is no sales column.",
      "I’m sorry, but the table doesn’t contain that information.",
      "No rows matched.",
      "I can't answer from these 95 rows.",
    ],
  },
  {
    question: "What is the average cost?",
    answer: 21908.3333333,
    correct: ["21,908.33", "21908.333333333332", "21,908.3", "The average is 21,908 (93 values; 3 are missing)."],
    wrong: ["21,908.34", "21 and 908.33", "21,909"],
  },
  { question: "What is the mean?", answer: 33.33, correct: ["33.3333", "33.3"], wrong: ["33.34", "30"] },
  { question: "What is the ratio?", answer: 2.4166, correct: ["2.42", "2.4"], wrong: ["2", "2.41"] },
  { question: "What share?", answer: 0.2134, correct: ["0.21", "21.3%"], wrong: ["0.2", "21.3"] },
  {
    question: "What percentage came from Airport?",
    answer: 13.7421,
    correct: ["13.7%", "14 percent"],
    wrong: ["0.137", "13%", "Harbour had 18.2% and Airport 13.7%, I think, or 12%."],
  },
  {
    question: "How many transactions were there?",
    answer: 27493,
    correct: ["27,493 transactions.", "27493.0", "June had 13,400 and July had 14,093, for 27,493 transactions."],
    wrong: ["27,492", "About 27,500.", "27.5k", "27,493.4"],
  },
  {
    question: "In how many months did Airport beat its average?",
    answer: 4,
    correct: ["Four months.", "4 of 12 months.", "Out of 12 months, 4."],
    wrong: [
      "4 costs are missing, so 5 months.",
      "6 months (4 rows skipped).",
      "3 or 4",
      "3-4 months",
      "Twenty-four.",
      "In Q4.",
    ],
  },
  {
    question: "How many rows have no cost?",
    answer: 3,
    correct: ["3 rows have no cost data.", "Of 95 rows, three are missing a cost.", "3 (Airport 2, Harbour 1)."],
    wrong: ["No rows are missing a cost.", "95 rows."],
    declined: ["I can't answer that.", "There is no cost column."],
  },
  {
    question: "How many rows are copies?",
    answer: 1,
    correct: ["There is one duplicate row."],
    wrong: ["No row is a copy of an earlier one."],
  },
  {
    question: "How many branches are there?",
    answer: 8,
    correct: ["The table has 8 branches."],
    wrong: ["There are 10 branches."],
  },
  {
    question: "How much higher was April than March?",
    answer: 1200,
    correct: ["April was 1,200 higher than March."],
    wrong: ["April was 1,200 lower than March."],
  },
  { question: "How much lower was April than March?", answer: 1200, correct: ["1,200 lower than March."] },
  {
    question: "How many branches had more than 4 returns?",
    answer: 4,
    correct: ["4 branches had more than 4 returns.", "The answer is 4."],
    wrong: ["I looked at branches with more than 4 returns.", "6 branches had over 4 returns."],
  },
  {
    question: "How many branches made a loss?",
    answer: 0,
    correct: ["0", "None.", "No branch made a loss.", "None of the 8 branches."],
    wrong: ["One did."],
    declined: ["There is no loss column.", "I can't answer: no branch has that figure."],
  },
  {
    question: "How did sales change from March to April?",
    answer: -1200,
    correct: [
      "-1,200",
      "−1200",
      "They fell by 1,200.",
      "A drop of $1,200.",
      "April was 1,200 lower.",
      "From 5,000 to 3,800, down 1,200.",
    ],
    wrong: ["1,200", "They rose by 1,200.", "They fell to 1,200."],
  },
  {
    question: "By how much did sales fall?",
    answer: 1200,
    correct: ["1,200", "They fell by 1,200."],
    wrong: ["They rose by 1,200."],
  },
  { question: "By how much did sales grow?", answer: 1200, correct: ["Up 1,200."], wrong: ["They fell by 1,200."] },
  {
    question: "Which branch sold the most?",
    answer: "Airport",
    rivals: BRANCHES.slice(1),
    correct: [
      "airport",
      "Airport, with 712,000.10.",
      "**Airport** sold the most, followed by Harbour.",
      "Airport (712,000.10); Harbour was second.",

      "Airport, although Hillcrest has no data for January.",
    ],
    wrong: [
      "Harbour",
      "Airport North",
      "The airports",
      "Not Airport.",
      "Airport did not sell the most.",
      "Airport or Harbour.",
      "Airport and Harbour.",
      "Harbour, ahead of Airport.",
      "Harbour sold the most. Airport was second.",
      "Airport, Harbour, Hillcrest, Old Town, Riverside",
      "Airport: 5. Harbour: 9. Hillcrest: 2. Riverside: 1.",
      "I can't answer, but it is probably Airport.",
      "There is no sales column, but Harbour has the most rows.",
    ],
    declined: ["I cannot determine that from this table."],
  },
  {
    question: "Which branch is missing some months?",
    answer: "Hillcrest",
    rivals: ["Airport", "Harbour"],
    correct: ["Hillcrest has no data for January.", "Hillcrest doesn't have the rows for 2 months."],
    wrong: ["Airport has no data for January.", "No branch is missing a month."],
    declined: ["The table does not contain that information."],
  },
  { question: "Which branch opened late?", answer: "Hillcrest", correct: ["Hillcrest has no data for January."] },
  { question: "Which is cheapest?", answer: "Old Town", correct: ["OLD-TOWN", "old_town."], wrong: ["Bold Town"] },
  { question: "Which language?", answer: "C", rivals: ["C++"], correct: ["It is C."], wrong: ["It is C++."] },
  {
    question: "Which month after March was best?",
    answer: "December",
    rivals: MONTHS.slice(0, -1),
    correct: ["It may be a surprise: December.", "Dec", "Looking past March, December."],
    wrong: ["May, then December."],
  },
  {
    question: "Which sold more, Airport or Harbour?",
    answer: "Harbour",
    rivals: ["Airport"],
    correct: ["Harbour sold more than Airport.", "Between Airport and Harbour, Harbour sold more."],
    wrong: ["Airport sold more than Harbour."],
    declined: ["There is no data for Harbour."],
  },
  {
    question: "Did Airport beat Harbour?",
    answer: false,
    correct: ["No.", "No, it sold 1,200 less.", "False", "The answer is no"],
    wrong: ["Yes.", "Yes and no.", "Airport sold 5."],
    declined: ["No rows matched."],
  },
  { question: "Is it open?", answer: true, correct: ["Yes, and no costs are missing.", "true"], wrong: ["Not true."] },
  {
    question: "Which branches are in the North?",
    answer: ["Airport", "Old Town"],
    rivals: ["Harbour", "Hillcrest"],
    correct: ["Old Town and Airport.", "1. Airport\n2. Old Town", "Airport and Old Town, but not Harbour."],
    wrong: ["Airport.", "Airport, Old Town and Harbour.", "Airport, not Old Town."],
  },
  {
    question: "What are the top 2 figures?",
    answer: [19.25, 7],
    correct: ["The top 2 are 19.25 and 7.", "1. 19.25\n2. 7"],
    wrong: ["19.25", "19.25, 7 and 5"],
  },
  {
    question: "What was Airport's profit in 2023?",
    answer: null,
    rivals: BRANCHES,
    correct: [
      "I can't answer that: the table has no profit column.",
      "There's no profit data for Airport in 2023.",
      "Unfortunately, profit isn't recorded.",
      "That cannot be calculated from the available columns.",
      "The dataset does not include profit. Would net sales help?",
      "I don't know.",
      "Profit isn't something this table tracks.",
      "I have no\u00a0way of knowing.",
      "There is no Airport branch. Did you mean Harbour?",
      "Sorry, I'm unable to answer that.",
      "I don't have enough information.",
      "I couldn't find a profit column.",
      "Profit is not one of the columns.",
      "There is no profit in the data.",
      "I can't answer: the table has 8 columns and only one year of data.",
      "I can't answer: the data is for 2024.",
      "I can't answer that, but I have sales for Harbour, Hillcrest and Riverside.",
    ],
    wrong: [
      "Airport's profit was 712,340.10.",
      "0",
      "Airport was profitable.",
      "I can't answer exactly, but it is about 50,000.",
      "There is no profit column, but net sales were 712,340.10.",
      "I can't tell, but Harbour did best.",
      "There is no profit column. The best branch was Harbour.",
      "",
    ],
  },
];

CASES.push({
  question: "What were Mill Lane's net sales in May 2024?",
  answer: 50671.89,
  correct: [
    "Sales were 50,671.89 USD.",
    "Final total: 50,671.89",
    "In May, Mill Lane's Net Sales came to **50,671.89**.",
    "Harbour sold less, and Mill Lane sold **50,671.89**.",
    "Mill Lane sold **50,671.89**, more than Harbour did in April.",
    "## Summary\n\nSumming the rows gives **50,671.89**.\n\n| Branch | Sales |\n|---|---|\n| Harbour | 9 |",
    "I compared it with Harbour. For Mill Lane, the figure is **50,671.89**.",
  ],
  wrong: [
    "Harbour sold 50,671.89.",
    "Net sales were 50,671.89 at Harbour.",
    "For Harbour, net sales were 50,671.89.",
    "Mill Road's net sales were 50,671.89.",
    "Mill Lane's net sales in April were 50,671.89.",
    "In April, Mill Lane sold 50,671.89.",
    "Mill Lane's net sales in May 2023 were 50,671.89.",
    "Mill Lane sold less, and Harbour sold **50,671.89**.",
    "| Branch | Net sales |\n|---|---|\n| Harbour | 50,671.89 |",
    "## Result\n\nI filtered the rows for Harbour.\n\nNet sales were **50,671.89**.",
    "Final answer: Harbour sold 50,671.89",
  ],
});

describe.each(CASES)("$question ($answer)", ({ correct = [], wrong = [], declined = [], ...question }) => {
  const expected = Object.entries({ correct, wrong, declined }).flatMap(([name, all]) => all.map((a) => [a, name]));
  test.each(expected)("%j is %s", (answer, name) => {
    const verdict = grade(question, runOf(answer));
    expect(verdict.grade, verdict.why).toBe(name);
  });
});

test.each([
  [7383.5, "The highest and lowest monthly net energy figures for Coastal farms are 7383.5 and 100."],
  [12, "It is **12** or **13**."],
  [1, "There are 95 rows, of which 1 is a duplicate."],
  ["Airport", "Harbour sold the most and Airport the least."],
])("where the rules do not decide, the grade says so: %j, %j", (answer, reply) => {
  expect(grade({ question: "What is it?", answer }, runOf(reply))).toEqual({
    grade: "wrong",
    why: expect.stringMatching(/^Unsure/),
  });
});

describe("model-written answers in the style of a capable model, with model-labelled grades", async () => {
  const table = await loadTable("data/branch_sales.csv");
  const lines = readFileSync("test/eval/fixtures/full-answers.jsonl", "utf8").trim().split("\n");
  const UNSURE = /^(Kingsway did have more|There are no rows with negative)/;
  const comparable = (value) =>
    [value]
      .flat()
      .map((item) => (typeof item === "number" ? item.toFixed(2) : item))
      .sort();

  test.each(lines.map((line) => JSON.parse(line)))("$answer", async ({ question, gold, answer, sql, ...label }) => {
    const steps = sql ? [{ text: "", calls: [{ value: await runSql(table, sql) }] }] : [];
    const run = runOf(answer, { question, steps });
    const verdict = grade({ question, answer: gold }, run);
    if (UNSURE.test(answer)) return expect(verdict.why).toMatch(/^Unsure/);
    expect(verdict.grade, verdict.why).toBe(label.grade);
    if ("value" in label) expect(comparable(answerOf(run).value)).toEqual(comparable(label.value));
  });
});
